"""A text at a location, with the hashes that recognise it after a rename or an edit."""

import hashlib
import heapq
import os
import struct
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote_to_bytes, urlsplit
from zlib import crc32

from motjuste.storage.decisions.fingerprint import TextFingerprint, encode_text

_SKETCH_SIZE = 256
_FILE_PREFIX, _DRAFT_PREFIX = "file:", "draft:"


class TextSnapshot:
    """A text with its SHA-256 `digest` and its `location`.

    `location` is the URI of `path`, else the `draft_id` of an untitled text, else `digest`.
    """

    def __init__(self, text: str, path: Path | None = None, draft_id: str = "") -> None:
        self.text, self.draft_id = text, draft_id
        self.digest = hashlib.sha256(encode_text(text)).hexdigest()
        if path:
            self.location = path.resolve().as_uri()
        else:
            self.location = get_draft_location(draft_id) if draft_id else self.digest

    @cached_property
    def sketch(self) -> bytes:
        """The smallest hashes of the text's word trigrams, in ascending order."""
        words = encode_text(self.text).split()
        trigrams = map(b" ".join, zip(words, words[1:], words[2:], strict=False))
        hashes = heapq.nsmallest(_SKETCH_SIZE, set(map(crc32, trigrams)))
        return struct.pack(f"<{len(hashes)}I", *hashes)

    @cached_property
    def fingerprint(self) -> TextFingerprint:
        """What the store keeps in place of the text."""
        return TextFingerprint.from_text(self.text)

    def estimate_overlap(self, sketch: bytes) -> float:
        """Estimate the share of the shorter text's trigrams that the other text also has."""
        samples = [struct.unpack(f"<{len(data) // 4}I", data) for data in (self.sketch, sketch)]
        # A truncated sample says nothing about the hashes above its last one.
        limit = min((s[-1] for s in samples if len(s) == _SKETCH_SIZE), default=2**32)
        own_hashes, other_hashes = (
            {value for value in sample if value <= limit} for sample in samples
        )
        return len(own_hashes & other_hashes) / max(1, min(len(own_hashes), len(other_hashes)))


def get_draft_location(draft_id: str) -> str:
    """Return the location of the untitled text `draft_id`."""
    return _DRAFT_PREFIX + draft_id


def is_draft_location(location: str | None) -> bool:
    """Return whether `location` is that of an untitled text."""
    return (location or "").startswith(_DRAFT_PREFIX)


def get_location_path(location: str | None) -> Path | None:
    """Return the path of a file's `location`, and None for any other location."""
    if not location or not location.startswith(_FILE_PREFIX):
        return None
    uri = urlsplit(location)
    path = os.fsdecode(unquote_to_bytes(uri.path))
    if uri.netloc:
        return Path(f"//{uri.netloc}{path}")
    return Path(path.removeprefix("/") if os.name == "nt" else path)
