"""Read and write the TEI elements that annotate words and names."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from motjuste.documents.tei.content_model import OUT_OF_FLOW_ELEMENTS, TOKEN_ELEMENTS
from motjuste.documents.tei.editorial import is_editorial
from motjuste.documents.tei.reader import is_french_tag
from motjuste.documents.tei.wrapping import NAME_ELEMENTS, WrappableRange, WrappableRangeFinder
from motjuste.documents.text_projection import PieceKind, TextProjection
from motjuste.documents.xml_tree import XmlElement, XmlFile
from motjuste.documents.xml_tree.attributes import create_attribute_edits
from motjuste.documents.xml_tree.escaping import format_attributes
from motjuste.text.edits import Edit, Span, has_overlap

FOREIGN_ELEMENT = "foreign"
# The name of the annotations that cover forme work and an editor's notes, apparatus and
# bibliography, which get no tokens.
UNANNOTATED_MARK = "unannotated"
_RENAMABLE_ELEMENTS = ("persName", "placeName", "name")


class TeiAnnotation(NamedTuple):
    """An element called `name` around text[start:end].

    If `overrides_existing`, its name and attributes replace those of an element already there.
    """

    start: int
    end: int
    name: str
    attributes: Mapping[str, str]
    overrides_existing: bool = False


class TeiAnnotationEditor:
    """Convert between word and name elements and annotations of the projected text."""

    def __init__(self, xml_file: XmlFile, projection: TextProjection) -> None:
        self._source, self._namespace, self._projection = (
            xml_file.source,
            xml_file.root.namespace,
            projection,
        )
        span_by_element: dict[XmlElement, Span] = {}
        self._foreign_spans: list[Span] = []
        self._unannotated_spans: list[Span] = []
        is_unannotated = cache(_is_unannotated)
        find_annotating_elements, is_foreign = cache(_find_annotating_elements), cache(_is_foreign)
        for start, piece in zip(projection.piece_starts, projection.pieces, strict=False):
            if piece.kind not in (PieceKind.SPACE, PieceKind.BREAK):
                span = Span(start, start + len(piece.text))
                if piece.is_protected and is_unannotated(piece.parent):
                    self._unannotated_spans.append(span)
                    continue
                for element in find_annotating_elements(piece.parent):
                    span_by_element[element] = Span(
                        span_by_element.get(element, span).start, span.end
                    )
                if is_foreign(piece.parent):
                    self._foreign_spans.append(span)
        self._word_elements = [
            (span, e) for e, span in span_by_element.items() if e.name in TOKEN_ELEMENTS
        ]
        self._name_elements = [
            (span, e) for e, span in span_by_element.items() if e.name in NAME_ELEMENTS
        ]

    def iterate_annotations(self) -> Iterator[TeiAnnotation]:
        """Yield the file's words, then its names, its foreign and its unannotated passages."""
        yield from (
            TeiAnnotation(*span, e.name, e.attributes)
            for span, e in self._word_elements + self._name_elements
        )
        yield from (TeiAnnotation(*span, FOREIGN_ELEMENT, {}) for span in self._foreign_spans)
        yield from (TeiAnnotation(*span, UNANNOTATED_MARK, {}) for span in self._unannotated_spans)

    def create_source_edits(
        self, words: Iterable[TeiAnnotation], names: Iterable[TeiAnnotation]
    ) -> list[Edit]:
        """Return the source edits that add `words` and `names`.

        Edits at the same offset must be applied in the order returned.
        """
        range_finder = WrappableRangeFinder(self._projection, self._namespace)
        edits: list[Edit] = []
        word_tags: list[tuple[Edit, Edit]] = []
        spaced_tokens = [
            piece.break_elements[0] for piece in self._projection.pieces if piece.is_implicit_space
        ]
        for annotation in filter(self._is_annotatable, words):
            if overlapping := _find_overlapping(self._word_elements, annotation):
                contained = [
                    e
                    for span, e in overlapping
                    if annotation.start <= span.start and span.end <= annotation.end
                ]
                if len(contained) == len(overlapping) == 1 or all(
                    "part" in e.attributes for e in contained
                ):
                    edits += (
                        edit for e in contained for edit in self._update_attributes(e, annotation)
                    )
                continue
            parts = range_finder.find_word_ranges(annotation.start, annotation.end)
            join_attribute = self._format_join(annotation, has_implicit_spaces=bool(spaced_tokens))
            for part, part_code in zip(parts, _get_part_codes(len(parts)), strict=True):
                word_tags.append(
                    _create_tag_edits(
                        part,
                        annotation,
                        join_attribute + (f' part="{part_code}"' if part_code else ""),
                    )
                )
                join_attribute = ""
        if word_tags:
            # The new tokens may outnumber the adjacent ones, whose spaces must be explicit.
            ends = (e.inner_start - 1 for e in spaced_tokens if "join" not in e.attributes)
            edits += (Edit(end, end, ' join="no"') for end in ends)
        name_tags: list[tuple[Edit, Edit]] = []
        for annotation in filter(self._is_annotatable, names):
            if overlapping := _find_overlapping(self._name_elements, annotation):
                for element in (e for span, e in overlapping if span == annotation[:2]):
                    edits += [
                        *self._update_attributes(element, annotation),
                        *_rename_element(element, annotation),
                    ]
            else:
                name_tags += (
                    _create_tag_edits(part, annotation)
                    for part in range_finder.find_name_ranges(annotation.start, annotation.end)
                )
        closings = [closing for _, closing in word_tags + name_tags]
        return [*edits, *closings, *(opening for opening, _ in name_tags + word_tags)]

    def _is_annotatable(self, annotation: TeiAnnotation) -> bool:
        return not has_overlap(self._unannotated_spans, annotation.start, annotation.end)

    def _format_join(self, annotation: TeiAnnotation, has_implicit_spaces: bool) -> str:
        """Return the @join that keeps a new token attached, as in "l|homme", or ""."""
        text = self._projection.text
        is_attached = [
            0 < offset < len(text)
            and (pair := text[offset - 1 : offset + 1]).split() == [pair]
            and (has_implicit_spaces or pair.isalpha())
            for offset in (annotation.start, annotation.end)
        ]
        value = ("", "left", "right", "both")[is_attached[0] + 2 * is_attached[1]]
        return f' join="{value}"' if value else ""

    def _update_attributes(self, element: XmlElement, annotation: TeiAnnotation) -> Iterator[Edit]:
        """Yield the edits that add missing attributes, and replace overridden ones."""
        if annotation.overrides_existing:
            yield from create_attribute_edits(self._source, element, annotation.attributes)
        if missing := {
            name: text
            for name, text in annotation.attributes.items()
            if name not in element.attributes
        }:
            yield Edit(element.inner_start - 1, element.inner_start - 1, format_attributes(missing))


def _iterate_flow_ancestry(element: XmlElement) -> Iterator[XmlElement]:
    """Yield the ancestry up to the nearest note, which is not part of a name around it."""
    for ancestor in element.get_ancestry():
        yield ancestor
        if ancestor.name in OUT_OF_FLOW_ELEMENTS:
            return


def _find_annotating_elements(element: XmlElement) -> list[XmlElement]:
    """Return the outermost word element and name element that contain `element`."""
    ancestry = list(_iterate_flow_ancestry(element))
    words = [ancestor for ancestor in ancestry if ancestor.name in TOKEN_ELEMENTS]
    names = [ancestor for ancestor in ancestry if ancestor.name in NAME_ELEMENTS]
    return words[-1:] + names[-1:]


def _is_unannotated(element: XmlElement) -> bool:
    return any(e.name == "fw" or is_editorial(e) for e in element.get_ancestry())


def _is_foreign(element: XmlElement) -> bool:
    for ancestor in element.get_ancestry():
        if "lang" in ancestor.attributes:
            return not is_french_tag(ancestor.attributes["lang"])
        if ancestor.name == FOREIGN_ELEMENT:
            return True
    return False


def _find_overlapping(
    elements: Sequence[tuple[Span, XmlElement]], annotation: TeiAnnotation
) -> Sequence[tuple[Span, XmlElement]]:
    first_index = bisect_right(elements, annotation.start, key=lambda item: item[0].end)
    return elements[
        first_index : bisect_left(elements, annotation.end, key=lambda item: item[0].start)
    ]


def _get_part_codes(count: int) -> Sequence[str]:
    """Return TEI's @part codes for a word in `count` parts: initial, medial and final."""
    return [""] * count if count < 2 else "I" + "M" * (count - 2) + "F"


def _create_tag_edits(
    source_range: WrappableRange, annotation: TeiAnnotation, extra_attributes: str = ""
) -> tuple[Edit, Edit]:
    name = source_range.parent.prefix + annotation.name
    return source_range.create_tag_edits(
        f"<{name}{format_attributes(annotation.attributes)}{extra_attributes}>", f"</{name}>"
    )


def _rename_element(element: XmlElement, annotation: TeiAnnotation) -> Iterator[Edit]:
    if (
        annotation.overrides_existing
        and element.name in _RENAMABLE_ELEMENTS
        and element.name != annotation.name
    ):
        for start in (element.start + len("<"), element.inner_end + len("</")):
            start += len(element.prefix)
            yield Edit(start, start + len(element.name), annotation.name)
