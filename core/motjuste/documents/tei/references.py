"""The references of a TEI file's lines: page, division, verse, line number and speaker."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache
from itertools import accumulate

from motjuste.documents.line_numbering import LineStart
from motjuste.documents.tei.content_model import DIVISION_ELEMENTS, OUT_OF_FLOW_ELEMENTS
from motjuste.documents.tei.reader import get_choice_sides
from motjuste.documents.text_projection import PieceKind, TextProjection
from motjuste.documents.xml_tree import XmlElement, XmlText
from motjuste.text.words import parse_word_set

_NUMBERED_ELEMENTS = DIVISION_ELEMENTS | parse_word_set("lg p ab")
# Without @n, these divisions are numbered by their position.
_COUNTED_DIVISION_TYPES = parse_word_set("act acte scene scène")
_MAX_DIGIT_COUNT = 9


def iterate_tei_lines(root: XmlElement, projection: TextProjection) -> Iterator[LineStart]:
    """Yield the start of each printed line, even inside a word. <pb n> labels the pages."""
    page_breaks = list(root.find_outermost("pb"))
    page_starts = [element.start for element in page_breaks]
    page_labels = ["", *(_get_label(pb) or str(number) for number, pb in enumerate(page_breaks, 1))]
    line_breaks = _find_in_main_text(root, "lb")
    line_break_starts = [element.start for element in line_breaks]
    label_by_element = _label_lines(line_breaks, lambda lb: bisect_right(page_starts, lb.start))
    label_by_element |= _label_lines(_find_in_main_text(root, "l"), _find_division)
    get_division_label, get_speaker = cache(_get_division_label), cache(_get_speaker)
    line_counts: Counter[int] = Counter()
    previous_page_index: int | None = None
    for start, piece in zip(projection.piece_starts, projection.pieces, strict=False):
        if piece.kind is PieceKind.BREAK:
            previous_page_index = None
        elif piece.kind is not PieceKind.SPACE:
            page_index = bisect_right(page_starts, piece.start)
            if page_index == previous_page_index and not piece.break_elements:
                continue
            previous_page_index = page_index
            ancestry = piece.parent.get_ancestry()
            # Printed lines are counted without the running title, as editors count them.
            line_counts[page_index] += all(element.name != "fw" for element in ancestry)
            # An <lb> labels only the first line after it.
            break_index = bisect_right(line_break_starts, piece.start)
            line_label = (
                label_by_element.pop(line_breaks[break_index - 1], "") if break_index else ""
            )
            verse = next((label_by_element[e] for e in ancestry if e in label_by_element), "")
            labels = [get_division_label(e) for e in ancestry if e.name in _NUMBERED_ELEMENTS]
            yield LineStart(
                start,
                page_labels[page_index],
                line_counts[page_index],
                _join_labels([*reversed(labels), verse]),
                bool(verse),
                line_label,
                next((get_speaker(e) for e in ancestry if e.name == "sp"), ""),
            )


def _get_label(element: XmlElement) -> str:
    return " ".join(element.attributes.get("n", "").split())


def _find_in_main_text(root: XmlElement, name: str) -> list[XmlElement]:
    elements = root.find_outermost(name, "teiHeader", "reg", *OUT_OF_FLOW_ELEMENTS)
    return [element for element in elements if element.name == name]


def _find_division(element: XmlElement) -> XmlElement | None:
    return next((e for e in element.get_ancestry() if e.name in DIVISION_ELEMENTS), None)


def _label_lines(
    elements: Iterable[XmlElement], get_group: Callable[[XmlElement], Hashable]
) -> dict[XmlElement, str]:
    """Return the @n of each <l> or <lb>, or else a number counted from another in its group.

    Editions often number every fifth line. The parts of a shared verse have one number.
    """
    elements_by_group: defaultdict[Hashable, list[XmlElement]] = defaultdict(list)
    for element in elements:
        elements_by_group[get_group(element)].append(element)
    label_by_element = {}
    for group in elements_by_group.values():
        positions = list(accumulate(int(e.attributes.get("part") not in ("M", "F")) for e in group))
        shift_by_element = {
            element: int(label) - position
            for element, position in zip(group, positions, strict=True)
            if (label := _get_label(element)).isdecimal() and len(label) <= _MAX_DIGIT_COUNT
        }
        shift = next(iter(shift_by_element.values()), None)
        for element, position in zip(group, positions, strict=True):
            shift = shift_by_element.get(element, shift)
            if label := _get_label(element):
                label_by_element[element] = label
            elif shift is not None and position + shift > 0:
                label_by_element[element] = str(position + shift)
    return label_by_element


def _get_division_label(element: XmlElement) -> str:
    label, type_name = _get_label(element), element.attributes.get("type", "")
    if label or not element.parent or type_name.lower() not in _COUNTED_DIVISION_TYPES:
        return label
    siblings = element.parent.get_child_elements()
    return str([e for e in siblings if e.attributes.get("type") == type_name].index(element) + 1)


def _join_labels(labels: Iterable[str]) -> str:
    """Join `labels` with dots. One that repeats those before it, as "2.3" after "2", stays."""
    path = ""
    for label in filter(None, labels):
        path = f"{path}.{label}" if path and not label.startswith(f"{path}.") else label
    return path


def _get_speaker(speech: XmlElement) -> str:
    """Return the <speaker> of the <sp> element `speech`, or else its @who."""
    speaker = speech.find_child("speaker")
    name = _get_source_text(speaker) if speaker else ""
    return " ".join(
        (name.strip() or speech.attributes.get("who", "").replace("#", "")).split()
    ).rstrip(" .,:")


def _get_source_text(node: XmlElement | XmlText | None) -> str:
    """Return the text of `node`, without its notes and the editorial sides of its choices."""
    if isinstance(node, XmlText):
        return node.characters
    if node is None or node.name in OUT_OF_FLOW_ELEMENTS:
        return ""
    if node.name == "choice":
        return _get_source_text(get_choice_sides(node)[0])
    return "".join(map(_get_source_text, node.children))
