"""Answer a word processor's requests, for `motjuste suggest --batch - --interactive`."""

import json
from dataclasses import replace
from typing import Any, BinaryIO

import click

from motjuste.cli._batch import build_request, parse_request_fields
from motjuste.cli._vocabulary import load_vocabulary
from motjuste.engine import Engine
from motjuste.errors import MotjusteError
from motjuste.normalisation.document_profile import DocumentProfile
from motjuste.substitution.word_edits import split_edits


def serve_requests(
    engine: Engine, stream: BinaryIO, defaults: dict[str, Any], no_vocabulary: bool
) -> bool:
    """Print a reply for each non-blank line, and return whether all requests succeeded."""
    engine.warm_up()
    all_succeeded = True
    for line in filter(bytes.strip, stream):
        try:
            # Read for each request, since the editor may change it.
            vocabulary = load_vocabulary(no_vocabulary)
            reply = _build_reply(engine, line, defaults | {"vocabulary": vocabulary})
        except MotjusteError as error:
            reply, all_succeeded = {"error": str(error)}, False
        click.echo(json.dumps(reply))
    return all_succeeded


def _build_reply(engine: Engine, line: bytes, defaults: dict[str, Any]) -> dict[str, Any]:
    fields = parse_request_fields(line)
    request = build_request(fields, defaults)
    document_sample = fields.get("document_sample") or ""
    if not isinstance(document_sample, str):
        raise MotjusteError("document_sample must be a string.")
    request = replace(request, profile=_select_profile(request.text, document_sample))
    service = engine.create_substitution_service()
    suggestions = service.suggest_substitutes([request], bool(fields.get("quick")))[0]
    substitutes = tuple(
        replace(substitute, edits=split_edits(request.text, suggestions.span, substitute))
        for substitute in suggestions.substitutes
    )
    reply = replace(suggestions, substitutes=substitutes).to_json()
    return reply | {"sentence": suggestions.sentence}


def _select_profile(paragraph: str, document_sample: str) -> DocumentProfile:
    """Return the document's profile, except for a period quotation in a modern document."""
    paragraph_profile = DocumentProfile.from_text(paragraph)
    if not document_sample.strip():
        return paragraph_profile
    document_profile = DocumentProfile.from_text(document_sample)
    is_quotation = (paragraph_profile.period, document_profile.period) == ("early-modern", "modern")
    return paragraph_profile if is_quotation else document_profile
