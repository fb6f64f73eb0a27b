"""Find the parts of Markdown that are not prose: code, URLs, labels, HTML and extensions."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NamedTuple

from motjuste.text.edits import Span

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_FRONT_MATTER = re.compile(r"---[ \t]*\n\w[\w-]*:.*?\n(?:---|\.\.\.)[ \t]*(?=\n|\Z)", re.DOTALL)
# The parser gives the lines of each block, but no offset within one.
_INLINE_MARKUP = re.compile(
    r"""\\[!-/:-@\[-`{-~]
    |(?<!`)(?P<ticks>`++)(?:.{1,2000}?(?<!`)(?P=ticks)(?!`))?
    |\]\(\s*+(?:<[^<>\n]*+>|(?:[^\s()]|\([^\s()]*+\)){0,2000}+)
        (?:\s++(?:"[^"]*+"|'[^']*+'|\([^()]*+\)))?\s*+\)
    |!(?=\[)|\[\[[^\[\]\n]{1,500}+\]\]|\[(?=[^\[\]]{0,500}?(?<!\w)@\w)[^\[\]]{1,500}+\](?!\()
    |\]\[[^\[\]]++\]|\[[\^@!][^\[\]\s]++\]:?|\[(?P<label>[^\[\]]++)\](?!\(|\[[^\]])
    |<!--.{0,5000}?-->|<(?P<raw>code|kbd|pre|script|style)\b.{0,5000}?</(?P=raw)>
    |</?[a-z][a-z\d-]*+(?:\s(?:[^<>"']|"[^"<]*+"|'[^'<]*+')*+)?/?>
    |<[a-z][\w+.-]*+[:@][^\s<>]*+>
    |\b(?:https?://|www\.)[^\s<>]*[^\s<>.,;:!?)\]*_»]|(?<![\w.+-])[\w.+-]++@[\w-]++(?:\.[\w-]++)++
    |&\#?\w++;|\$\$.{1,2000}?\$\$|(?<![\d$])\$(?=\S)[^$\n]{1,500}+(?<=\S)\$(?!\d)
    |\{\{.{0,500}?\}\}|\{%.{0,500}?%\}|\{(?:[\#.=]|[\w-]{1,50}+=)[^{}\n]{0,500}+\}
    |(?<![\w@])@\w++(?:[:.-]\w++)*+
    |(?<![\w:]):[a-z\d_+-]{1,50}+:(?!\w)|(?<![^\n]):++(?=[ \n]|\Z)""",
    re.DOTALL | re.IGNORECASE | re.VERBOSE,
)
# An unindented line after a blank one starts a block, unless a fence or an HTML block is open.
_CHUNK_BOUNDARY = re.compile(r"\n[ \t]*\n(?=\S)|\Z")
_FOOTNOTE_DEFINITION = re.compile(r"(?m)^\[\^[^\]\s]+\]:")
_MAX_CACHED_CHUNK_LENGTH = 20_000


class _ParsedChunk(NamedTuple):
    """The non-prose `spans` of a chunk, each with the link label that it requires, or "".

    If `has_unclosed_block`, the last block may continue in the next chunk.
    """

    spans: tuple[tuple[int, int, str], ...]
    defined_labels: tuple[str, ...]
    has_unclosed_block: bool


@lru_cache(maxsize=1)
def find_non_prose_spans(text: str) -> tuple[Span, ...]:
    """Return the non-prose spans of `text`, in order. Only uncached chunks are parsed."""
    front_matter = _FRONT_MATTER.match(text)
    chunks = list(_iterate_chunks(text, front_matter.end() if front_matter else 0))
    defined_labels = {"", *(label for _, parsed in chunks for label in parsed.defined_labels)}
    spans = [Span(*front_matter.span())] if front_matter else []
    for offset, parsed in chunks:
        for start, end, label in parsed.spans:
            if label in defined_labels and not (spans and offset + start < spans[-1].end):
                spans.append(Span(offset + start, offset + end))
    return tuple(spans)


def _iterate_chunks(text: str, start: int) -> Iterator[tuple[int, _ParsedChunk]]:
    """Yield the offset and the parse of each chunk that can be parsed independently."""
    search_start = start
    while boundary := _CHUNK_BOUNDARY.search(text, search_start):
        chunk = text[start : boundary.end()]
        parsed = (_parse_chunk_cached if len(chunk) < _MAX_CACHED_CHUNK_LENGTH else _parse_chunk)(
            chunk
        )
        if boundary.end() == len(text):
            yield start, parsed
            return
        if parsed.has_unclosed_block:
            # Doubling the chunk keeps the time linear in the length of a fence.
            search_start = boundary.end() + len(chunk)
        else:
            yield start, parsed
            start = search_start = boundary.end()


@cache
def _load_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"inline_definitions": True}).disable(["inline", "text_join"])


def _parse_chunk(text: str) -> _ParsedChunk:
    line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    spans: list[tuple[int, int, str]] = []
    environment: dict[str, Any] = {}
    has_unclosed_block = False
    # A footnote's text would be parsed as a URL, or its second paragraph as code.
    for token in _load_parser().parse(
        _FOOTNOTE_DEFINITION.sub("1. ", text.replace("\r", " ")), environment
    ):
        if token.map:
            start, end = line_starts[token.map[0]], line_starts[token.map[1]] - 1
            has_unclosed_block = token.type in ("fence", "html_block") and end + 1 >= len(text)
            if token.type in ("fence", "code_block", "definition"):
                spans.append((start, end, ""))
            elif token.type in ("inline", "html_block"):
                spans += _find_inline_markup(text, start, end)
    return _ParsedChunk(tuple(spans), tuple(environment.get("references", ())), has_unclosed_block)


_parse_chunk_cached = lru_cache(maxsize=100_000)(_parse_chunk)


def _find_inline_markup(text: str, start: int, end: int) -> Iterator[tuple[int, int, str]]:
    from markdown_it.common.utils import normalizeReference

    while match := _INLINE_MARKUP.search(text, start, end):
        if label := match["label"]:
            # Words in brackets may be prose that contains other markup.
            yield *match.span(), normalizeReference(label) or label
            start = match.start() + 1
        else:
            yield *match.span(), ""
            start = match.end()
