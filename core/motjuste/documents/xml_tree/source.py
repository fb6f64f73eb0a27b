"""The decoded source of an XML file, stored in chunks.

Python holds the GIL while it decodes, joins or copies a string, and a long novel has tens of
millions of characters of markup. So the source is never a single string.
"""

import io
from collections.abc import Iterable, Iterator
from operator import attrgetter

from motjuste.text.edits import Edit

CHUNK_LENGTH = 2**17


class XmlSource:
    """Chunked text that supports `len` and slicing."""

    def __init__(self, data: bytes, encoding: str) -> None:
        self.chunks: list[str] = []
        with io.TextIOWrapper(io.BytesIO(data), encoding, newline="") as file:
            while chunk := file.read(CHUNK_LENGTH):
                self.chunks.append(chunk)
        self._length = sum(map(len, self.chunks))

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, span: "slice[int, int, None]") -> str:
        return "".join(self._iterate_slices(span.start, span.stop))

    def iterate_edited(self, edits: Iterable[Edit]) -> Iterator[str]:
        """Yield the source in parts, with the non-overlapping `edits` applied.

        Insertions at one offset keep their order.
        """
        position = 0
        # Two stable sorts need no tuple for each edit.
        sorted_edits = sorted(edits, key=attrgetter("end"))
        sorted_edits.sort(key=attrgetter("start"))
        for edit in sorted_edits:
            if not position <= edit.start <= edit.end <= self._length:
                raise ValueError(
                    f"the edit at {edit.start}:{edit.end} overlaps another or is out of range"
                )
            yield from self._iterate_slices(position, edit.start)
            yield edit.text
            position = edit.end
        yield from self._iterate_slices(position, self._length)

    def _iterate_slices(self, start: int, end: int) -> Iterator[str]:
        while start < end:
            index, offset = divmod(start, CHUNK_LENGTH)
            yield self.chunks[index][offset : offset + end - start]
            start += CHUNK_LENGTH - offset
