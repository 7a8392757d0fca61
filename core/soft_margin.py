"""The soft margin: minimize λ‖w‖² + (1/N) Σ max(0, 1 − y_n·f(x_n)). The symbols are core.margin's.

scikit-learn's SVC solves the same problem, but needs ever more steps as λ falls. An interior-point
method needs a few dozen at any λ, and does many λ at once.
"""

import numpy as np

from core.arrays import Floats, Ints


def hinge_path(x: Floats, y: Ints, lams: Floats) -> Floats:
    """θ (L, 1 + D) for each λ > 0. Every margin is 1 + spare − loss, with both kept above 0."""
    center, size = np.median(x, axis=0), np.ptp(x, axis=0).max() or 1.0
    a = y[:, None] * np.column_stack([np.ones(len(y)), (x - center) / size])  # margins = a @ θ
    eye, found = np.eye(a.shape[1]), np.full((len(lams), a.shape[1]), np.nan)  # NaN: never done
    busy, theta = np.arange(len(lams)), np.zeros_like(found)
    stiffness = np.outer(2 * len(y) * lams / size**2, 1 - eye[0])
    state = np.multiply.outer([30, 31, 0.5, 0.5], np.ones((len(lams), len(y))))
    for _ in range(150):
        gap = (state[:2] * state[2:]).sum(axis=(0, 2))  # the objective is within this of its least
        done = gap <= 1e-11 * ((stiffness * theta**2).sum(axis=1) / 2 + state[1].sum(axis=1))
        if done.any():
            found[busy[done]], state = theta[done], state[:, ~done]
            busy, theta, stiffness, gap = (each[~done] for each in (busy, theta, stiffness, gap))
        if not len(busy):
            break
        spare, loss, alpha, beta = state  # α and β = 1 − α are the multipliers of the first two
        aim = gap[:, None] / (20 * len(y))  # for α·spare and β·loss: a tenth of their mean
        to_spare, to_loss = aim / alpha - spare, aim / beta - loss
        give, take = spare / alpha, loss / beta
        weight = 1 / (give + take)
        curvature = (a.T * weight[:, None, :]) @ a + stiffness[:, None, :] * eye
        pull = (alpha + weight * (to_spare - to_loss)) @ a - stiffness * theta
        try:
            move = np.linalg.solve(curvature * (1 + 1e-15 * eye), pull[..., None])[..., 0]
        except np.linalg.LinAlgError:  # the samples' scales are too far apart for Newton's step
            break
        shift = weight * (to_spare - to_loss - move @ a.T)
        change = np.array([to_spare - give * shift, to_loss + take * shift, shift, -shift])
        step = 1 / np.maximum(1, -1.01 * (change / state).min(axis=(0, 2)))[:, None]
        theta, state = theta + step * move, state + step * change
    w = found[:, 1:] / size
    return np.column_stack([found[:, 0] - w @ center, w])
