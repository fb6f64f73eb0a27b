"""The engine's user settings, and their validation."""

from dataclasses import dataclass

from motjuste.errors import MotjusteError, check_choice
from motjuste.substitution.ranking_method import RankingMethod

METHODS = ("hybrid", "zhou", "validation", "espasa")
DEVICES = ("auto", "cpu", "cuda", "mps")
PRECISIONS = ("auto", "float32")


@dataclass(frozen=True, slots=True)
class Settings:
    """The model, device and ranking method of an engine.

    `model` is "auto", "none", a hub name or a directory.
    `dropout`, `alpha` and `beta` are d, α and β of the published methods. With `precision`
    "auto", the encoder runs in 8-bit integers on an x86 processor and in half precision on a GPU.
    """

    model: str = "auto"
    device: str = "auto"
    method: str = "hybrid"
    dropout: float = 0.1
    alpha: float = 0.1
    beta: float = 0.6
    cache: bool = True
    precision: str = "auto"

    def __post_init__(self) -> None:
        check_choice("device", self.device, DEVICES)
        check_choice("method", self.method, METHODS)
        check_choice("precision", self.precision, PRECISIONS)
        for name in ("dropout", "alpha", "beta"):
            if not 0 <= getattr(self, name) <= 1:
                raise MotjusteError("{name} must be between 0 and 1.", name=name)

    @property
    def ranking_method(self) -> RankingMethod:
        """The `method`, with its parameters."""
        return RankingMethod(self.method, self.dropout, self.alpha, self.beta)
