"""Renumber the footnotes and endnotes of a DOCX file.

LibreOffice gives the first call the note with the lowest id, whatever id the call refers to.
"""

import re

# A chunk has whole tags, and is short enough for a search not to block other threads.
_CHUNK = re.compile(rb".{1,65536}[^<]*", re.DOTALL)


def renumber_notes(kind: str, body: bytes, notes: bytes) -> tuple[bytes, bytes]:
    """Return `body` and `notes` with ids that increase in call order. No note is moved."""
    pattern = re.compile(rf"""(<\w+:{kind}(?:Reference)?\s[^>]*?\bid=["'])(\d+)""".encode())
    calls = (call for chunk in _CHUNK.finditer(body) for call in pattern.finditer(chunk[0]))
    called_ids = list(dict.fromkeys(call[2] for call in calls))
    new_id_by_old = dict(zip(called_ids, sorted(called_ids, key=int), strict=True))

    def replace_id(match: re.Match[bytes]) -> bytes:
        return match[1] + new_id_by_old.get(match[2], match[2])

    def renumber_part(part: bytes) -> bytes:
        return b"".join([pattern.sub(replace_id, chunk[0]) for chunk in _CHUNK.finditer(part)])

    return renumber_part(body), renumber_part(notes)
