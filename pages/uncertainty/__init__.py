"""Uncertainty: how sure should a model be?"""

from pages.uncertainty import bands, calibration, coin, ensemble, forecast
from ui.lesson import Lesson

UNCERTAINTY = Lesson("uncertainty", "casino", [bands.VIEW, ensemble.VIEW, forecast.VIEW, coin.VIEW, calibration.VIEW])
