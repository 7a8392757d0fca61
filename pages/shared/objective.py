"""λ·R + the mean loss: the objective that every lesson has an instance of."""

from ui.readouts import Readout
from ui.sliders import Slider, log_steps

NLL = r"-\frac{1}{N} \sum_n \log \, p(y_n | x_n)"
LAMBDAS = (0.0, *log_steps(1e-6, 100))
LAM = Slider("lam", "Penalty λ", 0.0, LAMBDAS, limits=(0, 1e12))


def regularized(penalty: float, loss: Readout) -> list[Readout | str]:
    total = Readout("objective", "", penalty + (loss.value or 0), formula=r"\text{objective}")
    return [Readout("penalty", "", penalty, formula=r"\lambda \, {‖w‖}^2"), "+", loss, "=", total]
