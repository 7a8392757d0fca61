"""The mathematics and the data. Nothing here imports Streamlit or Plotly."""
