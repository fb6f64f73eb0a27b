"""The reading order that a PAGE or ALTO file declares."""

import re
from collections.abc import Iterator, Mapping

from motjuste.documents.xml_tree import XmlElement

_ALTO_BLOCKS = ("TextBlock", "ComposedBlock", "Illustration", "GraphicalElement")
# Transkribus writes custom="readingOrder {index:2;}".
_CUSTOM_INDEX = re.compile(r"readingOrder\s*\{\s*index:\s*(\d+)")


def get_index(element: XmlElement) -> int:
    """Return the position of a PAGE `element` among its siblings, or 0 if it declares none."""
    custom = _CUSTOM_INDEX.search(element.attributes.get("custom", ""))
    index = element.attributes.get("index", custom[1] if custom else "")
    return int(index[:9]) if index.isdecimal() else 0


def sort_by_reading_order(elements: list[XmlElement], root: XmlElement) -> list[XmlElement]:
    """Return `elements` as <ReadingOrder> lists them or their containers; unlisted ones last."""
    rank_by_id: dict[str, int] = {}
    for order in root.find_outermost("ReadingOrder"):
        for identifier in _iterate_references(order):
            rank_by_id.setdefault(identifier, len(rank_by_id))
    return sorted(elements, key=lambda e: _get_rank(e, rank_by_id)) if rank_by_id else elements


def list_alto_blocks(root: XmlElement) -> list[XmlElement]:
    """Return the blocks of `root` in file order, with each IDNEXT target after its predecessor."""
    blocks = list(_iterate_alto_blocks(root))
    block_by_id = {block.attributes["ID"]: block for block in blocks if "ID" in block.attributes}
    next_by_block = {b: block_by_id.get(b.attributes.get("IDNEXT", "")) for b in blocks}
    targets = set(next_by_block.values())
    heads = [block for block in root.find_outermost(*_ALTO_BLOCKS) if block not in targets]
    ordered: dict[XmlElement, None] = {}
    # `blocks` comes last for those in an IDNEXT cycle, which no head reaches.
    pending = [*heads, *blocks][::-1]
    while pending:
        if (block := pending.pop()) not in ordered:
            ordered[block] = None
            children = [
                child
                for child in block.get_child_elements()
                if child in next_by_block and child not in targets
            ]
            pending += filter(None, [next_by_block[block], *reversed(children)])
    return list(ordered)


def _iterate_alto_blocks(element: XmlElement) -> Iterator[XmlElement]:
    for block in element.find_outermost(*_ALTO_BLOCKS):
        yield block
        if block.name == "ComposedBlock":
            yield from _iterate_alto_blocks(block)


def _iterate_references(group: XmlElement) -> Iterator[str]:
    """Yield identifiers depth first: an index counts only within its own group."""
    yield from group.attributes.get("regionRef", group.attributes.get("REF", "")).split()
    for member in sorted(group.get_child_elements(), key=get_index):
        yield from _iterate_references(member)


def _get_rank(element: XmlElement, rank_by_id: Mapping[str, int]) -> int:
    """Return the rank of `element`, else of its first listed ALTO word or closest ancestor."""
    words = [child for child in element.get_child_elements() if child.name == "String"]
    for candidate in (*words, *element.get_ancestry()):
        identifier = candidate.attributes.get("id", candidate.attributes.get("ID", ""))
        if identifier in rank_by_id:
            return rank_by_id[identifier]
    return len(rank_by_id)
