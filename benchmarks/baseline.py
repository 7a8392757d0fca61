"""The plain Streamlit page that the stage is measured against.

It is the overfitting lesson as one would first write it: st.slider, a scikit-learn pipeline
and two st.plotly_chart, with Streamlit's default settings. The U-curve is cached, so a step
of the slider costs it one fit.
"""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.linear_model import Ridge
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import PolynomialFeatures

rng = np.random.default_rng(0)
x = rng.uniform(-1, 1, (60, 1))
y = np.sin(np.pi * x[:, 0]) + 0.3 * rng.standard_normal(60)
grid = np.linspace(-1, 1, 300)


def fit(degree: int) -> Pipeline:
    return make_pipeline(PolynomialFeatures(degree), Ridge(alpha=1e-6)).fit(x[:30], y[:30])


@st.cache_data
def test_errors() -> list[float]:
    return [float(np.mean((fit(degree).predict(x[30:]) - y[30:]) ** 2)) for degree in range(16)]


degree = st.slider("Degree", 0, 15, 0)
points = go.Scatter(x=x[:, 0], y=y, mode="markers")
curve = go.Scatter(x=grid, y=fit(degree).predict(grid[:, None]))
errors = go.Scatter(y=test_errors())
left, right = st.columns(2)
left.plotly_chart(go.Figure([points, curve]))
right.plotly_chart(go.Figure([errors, go.Scatter(x=[degree], y=[test_errors()[degree]])]))
