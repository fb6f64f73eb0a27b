"""Attribute an exception to a damaged checkpoint or to the GPU."""

from collections.abc import Iterator
from contextlib import contextmanager

from motjuste.errors import MotjusteError


def is_gpu_fault(error: Exception, device: str | None = None) -> bool:
    """Return whether `error`, raised by a computation on `device`, may be the GPU's fault.

    cuBLAS and MPS have no error class. MPS raises anything from TypeError to NotImplementedError
    for an unsupported operation, so every unexpected error on that device counts.
    """
    if device == "mps":
        return not isinstance(error, MotjusteError)
    return isinstance(error, RuntimeError) and any(
        fragment in str(error) for fragment in ("out of memory", "CUDA error", "MPS")
    )


@contextmanager
def translate_load_errors(name: object) -> Iterator[None]:
    """Convert any error but a GPU fault to a MotjusteError about the model `name`."""
    try:
        yield
    # The readers raise anything from KeyError to a bare Exception on a damaged file.
    except Exception as error:
        if is_gpu_fault(error):
            raise
        is_missing = isinstance(error, KeyError)
        raise MotjusteError(
            "{name} cannot be loaded ({cause}). Copy or download the whole model again.",
            name=name,
            cause=f"{error} is missing" if is_missing else str(error).split("\n")[0][:200],
        ) from error
