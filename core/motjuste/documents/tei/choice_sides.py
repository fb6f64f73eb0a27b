"""Read the editorial sides of a <choice>, and format a <reg> with its provenance and level."""

from contextlib import suppress

from motjuste.documents.tei.content_model import OUT_OF_FLOW_ELEMENTS
from motjuste.documents.tei.layout import remove_indentation
from motjuste.documents.tei.reader import get_choice_sides
from motjuste.documents.xml_tree import XmlElement, XmlText
from motjuste.documents.xml_tree.escaping import format_attributes
from motjuste.text.provenance import Origin, Provenance

APPLICATION_ID, EDITOR_ID = "motjuste", "motjuste-editor"
PROVENANCE_ATTRIBUTES = {"type", "subtype", "resp", "cert"}
RESUME_ATTRIBUTE, _RESUME_PREFIX = "n", "resume-"
_OMITTED_ELEMENTS = OUT_OF_FLOW_ELEMENTS | {"del", "desc", "am"}
_SUBTYPE_BY_ORIGIN = {Origin.OPTION: "kept", Origin.DECISION_EVERYWHERE: "everywhere"}
_CONFIDENCE_BY_KEYWORD = {"medium": 0.5, "low": 0.25, "unknown": 0.0}


def format_provenance(level: str, provenance: Provenance) -> str:
    """Return the attributes of a <reg> at `level`, each preceded by a space."""
    origin, confidence, is_doubtful = provenance
    subtype = "doubtful" if is_doubtful else _SUBTYPE_BY_ORIGIN.get(origin)
    attributes = {
        "type": level,
        "subtype": subtype,
        "resp": f"#{EDITOR_ID if origin.is_decision else APPLICATION_ID}",
        "cert": "high" if origin.is_decision else f"{round(confidence, 3):g}",
    }
    return "".join(f' {name}="{value}"' for name, value in attributes.items() if value)


def parse_provenance(reg: XmlElement) -> Provenance:
    """Return the provenance of a `reg` that `find_level_side` returned."""
    subtype, certainty = reg.attributes.get("subtype"), reg.attributes.get("cert", "")
    if reg.attributes["resp"] == f"#{EDITOR_ID}":
        is_everywhere = subtype == _SUBTYPE_BY_ORIGIN[Origin.DECISION_EVERYWHERE]
        return Provenance(Origin.DECISION_EVERYWHERE if is_everywhere else Origin.DECISION)
    confidence = _CONFIDENCE_BY_KEYWORD.get(certainty, 1.0)
    with suppress(ValueError):
        confidence = max(0.0, min(1.0, float(certainty)))
    return Provenance(
        Origin.OPTION if subtype == _SUBTYPE_BY_ORIGIN[Origin.OPTION] else Origin.NORMALISER,
        confidence,
        subtype == "doubtful" or certainty in _CONFIDENCE_BY_KEYWORD,
    )


def format_resume_mark(queue_order: str | None) -> str:
    """Return the attribute of the <reg> at which a review resumes, or "" without `queue_order`."""
    return format_attributes(
        {RESUME_ATTRIBUTE: _RESUME_PREFIX + queue_order} if queue_order else {}
    )


def parse_resume_mark(reg: XmlElement) -> str:
    """Return the queue order of the review that resumes at `reg`, or ""."""
    value = reg.attributes.get(RESUME_ATTRIBUTE, "")
    return value.removeprefix(_RESUME_PREFIX) if value.startswith(_RESUME_PREFIX) else ""


def find_level_side(choice: XmlElement, level: str) -> XmlElement | None:
    """Return the <reg> that motjuste wrote in `choice` at `level`, or None."""
    for side in get_choice_sides(choice)[1]:
        if _has_provenance(side) and side.attributes["type"] == level:
            return side
    return None


def find_reading(choice: XmlElement, level: str) -> str | None:
    """Return the text from which `choice` is normalised at `level`, or None for its source side.

    This is the user's regularisation, when modernising; else the file's own <reg>; else its <expan>
    or <corr>.
    """
    regularised = find_level_side(choice, "regularised") if level == "modernised" else None
    if regularised and parse_provenance(regularised).origin.is_decision:
        return read_side(regularised)
    side = _find_own_side(choice)
    return read_side(side) if side else None


def read_side(side: XmlElement) -> str:
    """Return the text of a child of <choice>, on one line."""
    return remove_indentation(_collect_text(side)).strip("\n").replace("\n", " ")


def _has_provenance(side: XmlElement) -> bool:
    return (
        side.name == "reg"
        and side.attributes.get("resp") in (f"#{APPLICATION_ID}", f"#{EDITOR_ID}")
        and "type" in side.attributes
    )


def _find_own_side(choice: XmlElement) -> XmlElement | None:
    sides = (side for side in get_choice_sides(choice)[1] if not _has_provenance(side))
    return min(sides, key=lambda side: side.name != "reg", default=None)


def _collect_text(node: XmlElement | XmlText) -> str:
    if isinstance(node, XmlText):
        return node.characters
    if node.name == "choice":
        side = _find_own_side(node) or get_choice_sides(node)[0]
        return _collect_text(side) if side else ""
    return "" if node.name in _OMITTED_ELEMENTS else "".join(map(_collect_text, node.children))
