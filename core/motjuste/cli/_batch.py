"""Read requests and write replies as JSON Lines, for `motjuste suggest --batch`."""

import json
from collections.abc import Iterator
from typing import Any, BinaryIO

import click

from motjuste.cli._output import print_json
from motjuste.encoders.probe import get_batch_size
from motjuste.engine import Engine
from motjuste.errors import MotjusteError
from motjuste.substitution.request import Request
from motjuste.substitution.results import Suggestions

_REQUIRED_FIELDS = ("text", "start", "end")
_OPTIONAL_FIELDS = ("period", "lemma", "pos", "candidates", "top", "sense")


def process_request_stream(engine: Engine, stream: BinaryIO, defaults: dict[str, Any]) -> bool:
    """Print a reply for each non-blank line, and return whether all requests succeeded."""
    status = engine.warm_up("early-modern" if defaults["period"] == "early-modern" else "modern")
    batch_size = get_batch_size(status.device)
    printed_notices: set[str] = set()
    all_succeeded = True
    for lines in _read_available_lines(stream):
        for batch_start in range(0, len(lines), batch_size):
            for reply in _process_lines(
                engine, lines[batch_start : batch_start + batch_size], defaults
            ):
                if isinstance(reply, MotjusteError):
                    all_succeeded = False
                    print_json({"error": str(reply)})
                    continue
                if reply.notice and str(reply.notice) not in printed_notices:
                    printed_notices.add(str(reply.notice))
                    click.echo(reply.notice, err=True)
                click.echo(json.dumps(reply.to_json(), ensure_ascii=False).encode(errors="replace"))
    return all_succeeded


def _read_available_lines(stream: Any) -> Iterator[list[bytes]]:
    """Yield the complete lines received so far, since a caller may wait for each reply."""
    pending: list[bytes] = []
    while block := stream.read1(1 << 16):
        complete_lines, newline, partial_line = block.rpartition(b"\n")
        if newline:
            yield [
                line for line in b"".join([*pending, complete_lines]).split(b"\n") if line.strip()
            ]
            pending = []
        pending.append(partial_line)
    if (last_line := b"".join(pending)).strip():
        yield [last_line]


def _process_lines(
    engine: Engine, lines: list[bytes], defaults: dict[str, Any]
) -> list[Suggestions | MotjusteError]:
    """Process `lines` as one batch; after an error, retry singly to isolate the bad lines."""
    try:
        requests = [build_request(parse_request_fields(line), defaults) for line in lines]
        return [*engine.suggest_many(requests)]
    except MotjusteError as error:
        if len(lines) == 1:
            return [error]
    return [reply for line in lines for reply in _process_lines(engine, [line], defaults)]


def parse_request_fields(line: bytes) -> dict[str, Any]:
    """Return the JSON object of `line`, which must have the required fields."""
    try:
        fields = json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise MotjusteError("This line is not JSON in UTF-8 ({cause}).", cause=error) from error
    if not isinstance(fields, dict) or not all(name in fields for name in _REQUIRED_FIELDS):
        raise MotjusteError("A request must be a JSON object with the keys text, start and end.")
    return fields


def build_request(fields: dict[str, Any], defaults: dict[str, Any]) -> Request:
    """Return the request for `fields`, whose optional values override `defaults`."""
    optional_fields = {
        name: fields[name] for name in _OPTIONAL_FIELDS if fields.get(name) is not None
    }
    return Request(*(fields[name] for name in _REQUIRED_FIELDS), **defaults | optional_fields)
