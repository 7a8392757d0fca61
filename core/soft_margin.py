"""The soft margin: minimize λ‖w‖² + (1/N) Σ max(0, 1 − y_n·f(x_n)). The symbols are core.margin's.

scikit-learn's SVC solves the same problem, but needs ever more steps as λ falls. An interior-point
method needs a few dozen at any λ, and does many λ at once.
"""

import numpy as np

from core.arrays import Floats, Ints


def hinge_path(x: Floats, y: Ints, lams: Floats) -> Floats:
    """θ (L, 1 + D) for each λ > 0. Every margin is 1 + spare − loss, with both kept above 0."""
    center, size = x.mean(axis=0), np.ptp(x, axis=0).max() or 1.0
    a = y[:, None] * np.column_stack([np.ones(len(y)), (x - center) / size])  # margins = a @ θ
    eye, theta = np.eye(a.shape[1]), np.zeros((len(lams), a.shape[1]))
    stiffness = np.outer(2 * len(y) * lams / size**2, 1 - eye[0])
    state = np.ones((4, len(lams), len(y))) * np.array([1e3, 1e3 + 1, 0.5, 0.5])[:, None, None]
    for _ in range(150):
        spare, loss, alpha, beta = state  # α and β = 1 − α are the multipliers of the first two
        gap = (alpha * spare + beta * loss).sum(axis=1, keepdims=True)
        total = (stiffness * theta**2).sum(axis=1) / 2 + loss.sum(axis=1)
        busy = gap[:, 0] > 1e-11 * total
        if not busy.any():
            break
        aim = gap / (20 * len(y))  # Newton's step toward α·spare = β·loss = a tenth of their mean
        to_spare, to_loss = aim / alpha - spare, aim / beta - loss
        weight = 1 / (spare / alpha + loss / beta)
        curvature = (a.T * weight[:, None, :]) @ a + stiffness[:, None, :] * eye
        pull = (alpha + weight * (to_spare - to_loss)) @ a - stiffness * theta
        move = np.linalg.solve(curvature * (1 + 1e-14 * eye), pull[..., None])[..., 0]
        shift = weight * (to_spare - to_loss - move @ a.T)
        change = np.array(
            [to_spare - spare / alpha * shift, to_loss + loss / beta * shift, shift, -shift]
        )
        step = busy[:, None] / np.maximum(1, -1.01 * (change / state).min(axis=(0, 2)))[:, None]
        theta, state = theta + step * move, state + step * change
    w = np.where(busy[:, None], np.nan, theta[:, 1:] / size)  # NaN: it did not get there
    return np.column_stack([theta[:, 0] - w @ center, w])
