"""Sample a long text, to estimate its properties in bounded time."""

_DEFAULT_SLICE_COUNT = 16
_SLICE_LENGTH = 1_200


def sample_text(text: str, slice_count: int = _DEFAULT_SLICE_COUNT) -> str:
    """Return `text` if it is short, or else evenly spaced slices of whole words."""
    if len(text) <= slice_count * _SLICE_LENGTH:
        return text
    starts = range(0, len(text) - _SLICE_LENGTH, len(text) // slice_count)
    return "\n\n".join(
        text[start : start + _SLICE_LENGTH].partition(" ")[2].rpartition(" ")[0] for start in starts
    )
