"""A parallel edition in one HTML file, with no script and no external resource."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import accumulate

from motjuste.documents.line_numbering import LineStart, find_line
from motjuste.documents.xml_tree import escape_xml
from motjuste.text.edits import Edit, Span, has_overlap

_PAGE_TEMPLATE = """<!DOCTYPE html>
<html lang="fr">
<head>
<meta charset="utf-8"/>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
<title>{title}</title>
<style>
:root {{ color-scheme: light dark; }}
body {{ font: 1.1rem/1.5 Georgia, serif; max-width: 72rem; margin: 2rem auto; padding: 0 1rem; }}
h1 {{ font-weight: normal; text-align: center; }}
table {{ width: 100%; border-collapse: collapse; table-layout: fixed; }}
th, td {{ padding: 0 .8rem; text-align: left; vertical-align: baseline; overflow-wrap: anywhere; }}
th {{ font: .75rem sans-serif; color: GrayText; }}
thead th {{ position: sticky; top: 0; padding-block: .5em; background: Canvas; }}
thead th {{ box-shadow: inset 0 -1px GrayText; }}
thead th:first-child {{ width: 7rem; }}
td {{ white-space: pre-wrap; }}
tr {{ break-inside: avoid; }}
tbody tr:first-child > * {{ padding-top: 1rem; }}
tbody tr:hover {{ background: #8881; }}
mark {{ color: inherit; background: none; text-decoration: underline dotted #888; }}
@media (max-width: 40rem) {{
  body {{ font-size: .9rem; }}
  th, td {{ padding-inline: .3rem; }}
  thead th:first-child {{ width: 4rem; }}
}}
</style>
</head>
<body>
<h1>{title}</h1>
<table>
<thead><tr><th>Référence</th><th>Texte original</th><th>Texte normalisé</th></tr></thead>
<tbody>
{rows}
</tbody>
</table>
</body>
</html>
"""


def encode_parallel_html(
    title: str,
    text: str,
    edits: Sequence[Edit],
    lines: Sequence[LineStart],
    omitted_spans: Sequence[Span],
) -> bytes:
    """Return a page that sets each line of `text` beside its normalisation and its reference.

    No edit may change the number of line feeds. The changed words are underlined. A line that
    overlaps the sorted `omitted_spans` is left out.
    """
    rows = "\n".join(_iter_rows(text, edits, lines, omitted_spans))
    return _PAGE_TEMPLATE.format(title=escape(title), rows=rows).encode(errors="replace")


def _iter_rows(
    text: str, edits: Sequence[Edit], lines: Sequence[LineStart], omitted_spans: Sequence[Span]
) -> Iterator[str]:
    """Yield a row for each line that is not blank, with a <tbody> for each paragraph."""
    originals = text.split("\n")
    starts = accumulate((len(original) + 1 for original in originals), initial=0)
    previous_original = previous_reference = ""
    normalised_lines = _format_normalised(text, edits).split("\n")
    for start, original, normalised in zip(starts, originals, normalised_lines, strict=False):
        if original.strip() and not has_overlap(omitted_spans, start, start + len(original)):
            if previous_reference and not previous_original.strip():
                yield "</tbody><tbody>"
            reference = find_line(lines, start + len(original) - len(original.lstrip())).reference
            heading = "" if reference == previous_reference else escape_xml(reference)
            cells = f"<td>{_escape_text(original)}</td><td>{normalised}</td>"
            yield f"<tr><th>{heading}</th>{cells}</tr>"
            previous_reference = reference
        previous_original = original


def _format_normalised(text: str, edits: Sequence[Edit]) -> str:
    """Return `text` after `edits` as HTML, in which no <mark> contains a line feed."""
    parts: list[str] = []
    offset = 0
    for edit in sorted(e for e in edits if e.text != text[e.start : e.end]):
        marks = (
            f"<mark>{_escape_text(line)}</mark>" if line else "" for line in edit.text.split("\n")
        )
        parts += _escape_text(text[offset : edit.start]), "\n".join(marks)
        offset = edit.end
    return "".join(parts) + _escape_text(text[offset:])


def _escape_text(text: str) -> str:
    """Escape `text`, without its form feeds, whose pages the references give."""
    return escape_xml(text.replace("\f", ""))
