"""Preview a substitute in its sentence."""

from __future__ import annotations

from typing import Sequence

from motjuste_libreoffice.engine_client import JsonObject

_MAX_CONTEXT_LENGTH = 110


def format_preview(text: str, sentence_span: Sequence[int], edits: Sequence[JsonObject]) -> str:
    """Return the sentence of `text` with `edits` applied, truncated far from the edits."""
    edits = sorted(edits, key=lambda edit: (edit["start"], edit["end"]))
    position = edits[0]["start"]
    prefix = text[sentence_span[0] : position]
    edited_text = ""
    for edit in edits:
        edited_text += text[position : edit["start"]] + edit["text"]
        position = edit["end"]
    suffix = text[position : sentence_span[1]]
    if len(prefix) > _MAX_CONTEXT_LENGTH:
        prefix = "… " + prefix[-_MAX_CONTEXT_LENGTH:].partition(" ")[2]
    if len(suffix) > _MAX_CONTEXT_LENGTH:
        suffix = suffix[:_MAX_CONTEXT_LENGTH].rpartition(" ")[0] + " …"
    return (prefix + edited_text + suffix).strip()
