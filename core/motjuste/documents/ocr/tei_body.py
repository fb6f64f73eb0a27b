"""Write OCR pages as the content of a TEI <body>."""

import re
from collections import defaultdict
from collections.abc import Sequence
from math import inf

from motjuste.documents.ocr.page import (
    BOTTOM_FORME_WORK_ROLES,
    FORME_WORK_ROLES,
    TOP_FORME_WORK_ROLES,
    LayoutRole,
    OcrLine,
    OcrPage,
    OcrZone,
)
from motjuste.documents.ocr.tei_facsimile import TeiFacsimileBuilder
from motjuste.documents.tei.document import DROP_CAPITAL_RENDITION
from motjuste.documents.xml_tree import escape_xml

_TAG_BY_ROLE = {
    LayoutRole.RUNNING_TITLE: ('<fw type="header">', "</fw>"),
    LayoutRole.PAGE_NUMBER: ('<fw type="pageNum">', "</fw>"),
    LayoutRole.SIGNATURE: ('<fw type="sig">', "</fw>"),
    LayoutRole.CATCHWORD: ('<fw type="catch">', "</fw>"),
    LayoutRole.FOOTER: ('<fw type="footer">', "</fw>"),
    LayoutRole.MARGINAL_NOTE: ('<note place="margin">', "</note>"),
    LayoutRole.FOOTNOTE: ('<note place="bottom">', "</note>"),
    LayoutRole.FIGURE: ("<figure><ab>", "</ab></figure>"),
}
_SENTENCE_END = re.compile(r"[.!?…][\s»”\")]*$")
_PAGE_LABEL = re.compile(r"\d+|\b[ivxlcdm]+j?\b", re.IGNORECASE)
_NEW_LINE = "\n        "


class TeiBodyBuilder:
    """Build a <div> for each heading, with paragraphs that continue across columns and pages."""

    def __init__(self, facsimile: TeiFacsimileBuilder) -> None:
        self._facsimile = facsimile
        self._parts = ["      <div>"]
        # The <pb> and <fw> since the last line. The next line decides which element holds them.
        self._pending_parts: list[str] = []
        self._open_element = ""
        self._previous_line: OcrLine | None = None

    def add_page(self, page: OcrPage) -> None:
        """Append the page break, the forme work, the running text and the notes of `page`."""
        zones = [zone for zone in page.zones if zone.lines]
        attributes = _format_page_attributes(page, self._facsimile)
        self._pending_parts.append(
            f"{_NEW_LINE}<pb{attributes}{_format_join(self._previous_line)}/>"
        )
        self._pending_parts += [
            _NEW_LINE + self._format_zone(z) for z in zones if z.role in TOP_FORME_WORK_ROLES
        ]
        flow_lines = page.list_flow_lines()
        notes_by_line: dict[OcrLine | None, list[str]] = defaultdict(list)
        for zone in zones:
            if not zone.is_in_text_flow and zone.role not in FORME_WORK_ROLES:
                notes_by_line[_find_anchor_line(zone, flow_lines)].append(self._format_zone(zone))
        for zone in zones:
            for line in zone.lines if zone.is_in_text_flow else ():
                self._add_line(line, line is zone.lines[0], line is flow_lines[0])
                self._parts += notes_by_line[line]
        bottom_parts = [self._format_zone(z) for z in zones if z.role in BOTTOM_FORME_WORK_ROLES]
        # On a page with no running text, they must follow its pending <pb>.
        parts = self._parts if flow_lines else self._pending_parts
        parts += [_NEW_LINE + part for part in notes_by_line[None] + bottom_parts]

    def build_markup(self) -> str:
        """Return the markup of the pages added so far."""
        end_tag = f"</{self._open_element}>" if self._open_element else ""
        return "".join([*self._parts, end_tag, *self._pending_parts, "\n      </div>"])

    def _add_line(self, line: OcrLine, starts_zone: bool, starts_page: bool) -> None:
        element = "head" if line.role is LayoutRole.HEADING else "p"
        start_tag = ""
        if not self._continues_element(line, element, starts_zone, starts_page):
            if self._open_element:
                self._parts.append(f"</{self._open_element}>")
            if (self._open_element, element) == ("p", "head"):
                self._parts.append("\n      </div>\n      <div>")
            self._open_element, start_tag = element, f"<{element}>"
        self._parts += self._pending_parts
        self._parts.append(_NEW_LINE + start_tag + self._format_line(line, self._previous_line))
        self._pending_parts, self._previous_line = [], line

    def _continues_element(
        self, line: OcrLine, element: str, starts_zone: bool, starts_page: bool
    ) -> bool:
        previous = self._previous_line
        if previous is None or previous.ends_inside_word:
            return previous is not None
        if element != self._open_element or line.drop_capital_length:
            return False
        if not starts_zone or line.text[0].islower():
            return True
        return starts_page and element == "p" and not _SENTENCE_END.search(previous.text)

    def _format_line(self, line: OcrLine, previous: OcrLine | None) -> str:
        capital = escape_xml(line.text[: line.drop_capital_length])
        return (
            f"<lb{self._facsimile.format_link(line)}{_format_join(previous)}/>"
            + (f'<hi rend="{DROP_CAPITAL_RENDITION}">{capital}</hi>' if capital else "")
            + escape_xml(line.text[line.drop_capital_length :])
        )

    def _format_zone(self, zone: OcrZone) -> str:
        start_tag, end_tag = _TAG_BY_ROLE[zone.role]
        lines = map(self._format_line, zone.lines, [None, *zone.lines])
        return start_tag + _NEW_LINE.join(lines) + end_tag


def format_zone_paragraphs(pages: Sequence[OcrPage], facsimile: TeiFacsimileBuilder) -> str:
    """Return a <pb> for each page and a <p> for each zone, with no line moved or joined."""

    def format_line(line: OcrLine) -> str:
        return f"<lb{facsimile.format_link(line)}/>" + escape_xml(line.text).replace("\n", "<lb/>")

    elements = []
    for page in pages:
        elements.append(f"<pb{_format_page_attributes(page, facsimile)}/>")
        paragraphs = [_NEW_LINE.join(map(format_line, z.lines)) for z in page.zones if z.lines]
        # A <body> with only a <pb> is invalid.
        elements += [f"<p>{paragraph}</p>" for paragraph in paragraphs] or ["<p/>"]
    return "\n".join(f"      {element}" for element in elements)


def _format_join(previous: OcrLine | None) -> str:
    return ' break="no"' if previous and previous.ends_inside_word else ""


def _format_page_attributes(page: OcrPage, facsimile: TeiFacsimileBuilder) -> str:
    """Return the attributes of a <pb>: @n if the page has a printed number, and @facs."""
    texts = (z.lines[0].text for z in page.zones if z.lines and z.role is LayoutRole.PAGE_NUMBER)
    label = _PAGE_LABEL.search(" ".join(texts))
    return (f' n="{label[0]}"' if label else "") + facsimile.format_link(page)


def _find_anchor_line(note: OcrZone, lines: list[OcrLine]) -> OcrLine | None:
    """Return the line that `note` follows: the nearest one that does not end inside a word."""
    note_box = note.lines[0].box or note.box

    def measure_distance(line: OcrLine) -> float:
        if not (note_box and line.box):
            return inf
        horizontal_gap = max(0, line.box.left - note_box.right, note_box.left - line.box.right)
        # The gap selects the column, and must not favour a column's longest lines.
        return abs(line.box.top - note_box.top) + horizontal_gap // line.box.width * line.box.width

    candidates = (line for line in reversed(lines) if not line.ends_inside_word)
    return min(candidates, key=measure_distance, default=None)
