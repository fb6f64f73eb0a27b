"""A stand-in for a text, which locates its words in a later version.

It has a digest of each paragraph, and the length and a one-byte checksum of each token. Many words
share a length and a checksum, so tokens are identified only in sequence. This is not encryption: a
frequency list recovers most words, so a fingerprint is erased whenever a copy of the text would be.
"""

import hashlib
import struct
import zlib
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import accumulate
from typing import Self

from motjuste.text.span_mapping import TOKEN, SegmentedText, TextSegment

_DIGEST_SIZE = 8
# The start, end and token count of a paragraph.
_PARAGRAPH_HEADER = struct.Struct("<3I")


def encode_text(text: str) -> bytes:
    """Encode `text` as UTF-8, preserving lone surrogates."""
    return text.encode("utf-8", "surrogatepass")


def decode_text(data: bytes) -> str:
    """Decode the output of `encode_text`."""
    return data.decode("utf-8", "surrogatepass")


def compute_digest(text: str) -> bytes:
    """Return the digest that identifies the paragraph or the decided span `text`."""
    return hashlib.blake2b(encode_text(text), digest_size=_DIGEST_SIZE).digest()


def split_digests(digests: bytes) -> list[bytes]:
    """Return the items of the concatenated `digests`."""
    return [digests[i : i + _DIGEST_SIZE] for i in range(0, len(digests), _DIGEST_SIZE)]


class TextFingerprint:
    """The `Segmentation` of a text that is not kept.

    `paragraph_digests` are concatenated. `layout` is compressed, and has for each paragraph its
    header, the lengths of its gaps and tokens in alternation, then its tokens' checksums.
    """

    def __init__(self, paragraph_digests: bytes, layout: bytes) -> None:
        self.paragraph_digests, self.layout = paragraph_digests, layout

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Compute the fingerprint of `text`."""
        compute_checksum = cache(lambda token: zlib.crc32(encode_text(token)) & 0xFF)
        digests, records = [], []
        for _, start, end, _ in SegmentedText(text).paragraphs:
            parts = TOKEN.split(text[start:end])[:-1]
            digests.append(compute_digest(text[start:end]))
            records += [
                _PARAGRAPH_HEADER.pack(start, end, len(parts) // 2),
                struct.pack(f"<{len(parts)}I", *map(len, parts)),
                bytes(map(compute_checksum, parts[1::2])),
            ]
        return cls(b"".join(digests), zlib.compress(b"".join(records), level=1))

    @cached_property
    def paragraphs(self) -> list[TextSegment]:
        """The paragraphs, each with its digest as its key."""
        records = zip(split_digests(self.paragraph_digests), self._records, strict=True)
        return [
            TextSegment(digest, start, end, index)
            for index, (digest, (start, end, _, _)) in enumerate(records)
        ]

    def iterate_tokens(self, paragraph_index: int) -> Iterator[TextSegment]:
        """Yield the tokens of a paragraph, each with its checksum and length as its key."""
        start, _, lengths, checksums = self._records[paragraph_index]
        offsets = accumulate(struct.unpack(f"<{2 * len(checksums)}I", lengths))
        for checksum, first, last in zip(checksums, offsets, offsets, strict=True):
            yield TextSegment(
                (checksum, last - first), start + first, start + last, paragraph_index
            )

    @cached_property
    def _records(self) -> list[tuple[int, int, bytes, bytes]]:
        data, records, position = zlib.decompress(self.layout), [], 0
        while position < len(data):
            start, end, token_count = _PARAGRAPH_HEADER.unpack_from(data, position)
            lengths_start = position + _PARAGRAPH_HEADER.size
            checksums_start = lengths_start + struct.calcsize(f"<{2 * token_count}I")
            position = checksums_start + token_count
            records.append(
                (start, end, data[lengths_start:checksums_start], data[checksums_start:position])
            )
        return records
