"""Project a TEI tree to text: its breaks, notes, hidden elements and protected passages."""

import re
from collections.abc import Collection, Iterator
from functools import partial

from motjuste.documents.tei.content_model import DATA_ELEMENTS, OUT_OF_FLOW_ELEMENTS, TOKEN_ELEMENTS
from motjuste.documents.tei.editorial import is_editorial
from motjuste.documents.tei.hyphenation import is_marked_as_hyphen
from motjuste.documents.tei.layout import LINE_SEPARATOR, PARAGRAPH_SEPARATOR, TeiLayoutBuilder
from motjuste.documents.tei.token_spacing import insert_implicit_spaces
from motjuste.documents.text_projection import TextProjection
from motjuste.documents.xml_tree import XmlElement

_PARAGRAPH_ELEMENTS = (
    "ab argument back body byline castList closer dateline div div1 div2 div3 div4 div5 div6 div7 "
    "docImprint docTitle entry epigraph front head lg list listBibl opener p postscript salute "
    "signed sp surface table text titlePage titlePart trailer u zone"
)
_LINE_ELEMENTS = "addrLine castItem cell item l line row speaker"
SEPARATOR_BY_ELEMENT = dict.fromkeys(
    _PARAGRAPH_ELEMENTS.split(), PARAGRAPH_SEPARATOR
) | dict.fromkeys(_LINE_ELEMENTS.split(), LINE_SEPARATOR)
_MILESTONES = {"lb", "pb", "cb", "gb", "milestone"}
_SKIPPED_ELEMENTS = {"binaryObject", "del", "desc", "figDesc", "index", "interpGrp", "teiHeader"}
_APPARATUS_METADATA = {"wit", "witDetail"}
_XINCLUDE_NAMESPACE = "http://www.w3.org/2001/XInclude"
_PROTECTED_ELEMENTS = DATA_ELEMENTS | {"fw", "reg"}
_EDITORIAL_SIDES = ("reg", "expan", "corr", "ex")
_FRENCH_LANGUAGE_TAG = re.compile(r"(fr[aemo]?(-.*)?|und|)", re.IGNORECASE)


def is_french_tag(code: str) -> bool:
    """Return whether the language tag `code` is French of any period, or undetermined."""
    return bool(_FRENCH_LANGUAGE_TAG.fullmatch(code))


def get_choice_sides(choice: XmlElement) -> tuple[XmlElement | None, list[XmlElement]]:
    """Return the source side (<orig>, <sic>, <abbr>) and the editorial sides of `choice`."""
    children = sorted(choice.get_child_elements(), key=lambda child: child.name in _EDITORIAL_SIDES)
    editorial = [child for child in children[1:] if child.name in _EDITORIAL_SIDES]
    return (children[0] if children else None), editorial


def find_outermost_choice(element: XmlElement) -> XmlElement | None:
    """Return the outermost <choice> that contains `element`, or None."""
    return next((e for e in reversed(element.get_ancestry()) if e.name == "choice"), None)


def _is_hidden_variant(element: XmlElement) -> bool:
    """Return whether `element` is apparatus other than the <lem>, or else the first <rdg>."""
    if element.name not in ("lem", "rdg"):
        return element.name in _APPARATUS_METADATA
    app = next((ancestor for ancestor in element.get_ancestry() if ancestor.name == "app"), None)
    if app is None:
        return element.name == "rdg"
    variants = list(app.find_outermost("lem", "rdg"))
    if lemmas := [variant for variant in variants if variant.name == "lem"]:
        return element is not lemmas[0]
    # With @from, or in a <listApp>, the base text is outside the <app>.
    is_detached = "from" in app.attributes or any(e.name == "listApp" for e in app.get_ancestry())
    return is_detached or element is not variants[0]


def _is_include(element: XmlElement) -> bool:
    return element.name == "include" and element.namespace == _XINCLUDE_NAMESPACE


def _find_included_texts(container: XmlElement) -> Iterator[XmlElement]:
    """Yield each xi:include that stands for a <text> or a <TEI> under `container`."""
    children = container.get_child_elements()
    if not (container.find_child("text") or container.find_child("sourceDoc")):
        # The first of several children is the header.
        yield from filter(_is_include, children[1:] or children)
    for child in children:
        if child.name in ("TEI", "teiCorpus"):
            yield from _find_included_texts(child)


class TeiReader:
    """Build the `projection` of a TEI tree, without the text of `skipped_notes`.

    `barrier_offsets` are the source offsets of the tags that no new <choice> may enclose.
    `includes` are the xi:include elements whose text is missing from the projection.
    `foreign_root_language` is the root's xml:lang, if that alone excludes all the text from French.
    """

    def __init__(self, root: XmlElement, skipped_notes: Collection[XmlElement] = ()) -> None:
        self._namespace, self._skipped_notes = root.namespace, skipped_notes
        self._layout = TeiLayoutBuilder()
        self.barrier_offsets: list[int] = []
        self.includes = list(_find_included_texts(root))
        self._has_tokens = self._has_french = False
        inherited_languages = []
        for body in list(root.find_outermost("text")) or root.find_outermost("sourceDoc"):
            languages = (element.attributes.get("lang") for element in body.get_ancestry())
            language = next((code for code in languages if code is not None), "")
            self._visit_element(body, is_french_tag(language), False)
            if "lang" not in body.attributes and not is_french_tag(language):
                inherited_languages.append(language)
        pieces = self._layout.build_pieces()
        self.projection = TextProjection(
            insert_implicit_spaces(pieces) if self._has_tokens else pieces
        )
        is_foreign = pieces and inherited_languages and not self._has_french
        self.foreign_root_language = inherited_languages[0] if is_foreign else None
        self.barrier_offsets.sort()

    def _visit_element(self, element: XmlElement, is_in_french: bool, is_protected: bool) -> None:
        name = element.name
        if "lang" in element.attributes:
            is_in_french = is_french_tag(element.attributes["lang"])
        elif name == "foreign":
            is_in_french = False
        is_protected = (
            is_protected or name in _PROTECTED_ELEMENTS or element.namespace != self._namespace
        )
        is_protected = is_protected or is_editorial(element)
        self._has_tokens = self._has_tokens or name in TOKEN_ELEMENTS
        if name in _MILESTONES:
            if element.attributes.get("break") == "no" or (
                is_marked_as_hyphen(element) and self._layout.ends_with_letter
            ):
                self._layout.add_word_join(element)
            elif name == "lb" or element.attributes.get("break") == "yes":
                self._layout.add_break(LINE_SEPARATOR, element)
        elif name in SEPARATOR_BY_ELEMENT:
            self.barrier_offsets += [element.start, element.end - 1]
            self._layout.add_break(SEPARATOR_BY_ELEMENT[name], element)
            self._visit_children(element, is_in_french, is_protected)
            self._layout.add_break(SEPARATOR_BY_ELEMENT[name], element)
        elif name in OUT_OF_FLOW_ELEMENTS:
            # A running title contains no <choice>, so a word that spans it can be wrapped whole.
            if name != "fw" or any(element.find_outermost("choice")):
                self.barrier_offsets.append(element.start)
            if element not in self._skipped_notes:
                self._layout.defer_to_paragraph_end(
                    partial(self._visit_children, element, is_in_french, is_protected)
                )
        elif name == "choice":
            self.barrier_offsets.append(element.start)
            source_side, editorial_sides = get_choice_sides(element)
            if source_side:
                self._visit_element(source_side, is_in_french, is_protected or not editorial_sides)
        elif _is_include(element):
            self.includes.append(element)
        elif name in _SKIPPED_ELEMENTS or _is_hidden_variant(element):
            self.barrier_offsets.append(element.start)
        else:
            self._visit_children(element, is_in_french, is_protected)

    def _visit_children(self, element: XmlElement, is_in_french: bool, is_protected: bool) -> None:
        for child in element.children:
            if isinstance(child, XmlElement):
                self._visit_element(child, is_in_french, is_protected)
            elif element.name not in ("app", "rdgGrp", "subst"):
                self._has_french = self._has_french or is_in_french
                self._layout.add_text(child, element, is_protected or not is_in_french)
