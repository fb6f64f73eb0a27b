"""Estimate a training run's energy use and CO2 emissions, as in Gabay et al. (2022)."""

from dataclasses import dataclass

# Default estimates. A GPU's figure includes its share of the host machine.
WATTS_PER_GPU = 400
WATTS_PER_THREAD = 15


@dataclass(frozen=True, slots=True)
class PowerProfile:
    """Power draw, power usage effectiveness and carbon intensity of a training site.

    The defaults are the paper's data centre and the French grid. `watts` is estimated if None.
    """

    watts: float | None = None
    pue: float = 1.58
    grams_per_kwh: float = 30


@dataclass(frozen=True, slots=True)
class EnergyFootprint:
    """The cumulative duration, energy and CO2 mass (`kilograms`) of a training run."""

    hours: float = 0
    kwh: float = 0
    kilograms: float = 0

    def add_usage(
        self, hours: float, watts: float, power_profile: PowerProfile
    ) -> "EnergyFootprint":
        """Return this footprint plus `hours` at `watts`. A run may resume on another machine."""
        kwh = power_profile.pue * hours * watts / 1000
        kilograms = kwh * power_profile.grams_per_kwh / 1000
        return EnergyFootprint(self.hours + hours, self.kwh + kwh, self.kilograms + kilograms)
