"""Source edits that keep a <choice> consistent after the text of its source side was edited."""

import re
from collections.abc import Iterator

from rapidfuzz.distance import Indel

from motjuste.documents.tei.content_model import OUT_OF_FLOW_ELEMENTS
from motjuste.documents.tei.reader import get_choice_sides
from motjuste.documents.xml_tree import XmlElement, XmlText, escape_xml
from motjuste.text.diff import LETTER_PATTERN, split_aligned
from motjuste.text.edits import Edit

# The preceding whitespace, then a word or a punctuation mark.
_TOKEN = re.compile(rf"(\s*)({LETTER_PATTERN}+|\S)")


def find_enclosing_choices(element: XmlElement) -> list[XmlElement]:
    """Return the <choice> ancestors of `element`, within the same note or main text."""
    choices = []
    for ancestor in element.get_ancestry():
        if ancestor.name in OUT_OF_FLOW_ELEMENTS:
            break
        if ancestor.name == "choice":
            choices.append(ancestor)
    return choices


def update_choice(choice: XmlElement, old_text: str, new_text: str) -> Iterator[Edit]:
    """Yield the edits for `choice`, whose source side changes from `old_text` to `new_text`.

    Unedited words keep their editorial form. If there is none, `choice` is unwrapped, so that
    the new text can be normalised.
    """
    source_side, editorial_sides = get_choice_sides(choice)
    old_tokens, new_tokens = _split_tokens(old_text), _split_tokens(new_text)
    if not source_side or not editorial_sides or old_tokens == new_tokens:
        return
    if not any(re.match(LETTER_PATTERN, token) for token in set(old_tokens) & set(new_tokens)):
        yield from _unwrap_choice(choice, source_side)
        return
    for side in choice.get_child_elements():
        if side is not source_side and (nodes := list(_iterate_text_nodes(side))):
            old_parts = [node.characters for node in nodes]
            merged = _merge_edit(old_text, new_text.replace("\n", " "), "".join(old_parts))
            for node, part in zip(nodes, split_aligned(old_parts, merged), strict=True):
                if part != node.characters:
                    markup = (
                        f"]]>{escape_xml(part)}<![CDATA[" if node.is_cdata else escape_xml(part)
                    )
                    yield Edit(node.start, node.end, markup)


def _merge_edit(old_text: str, new_text: str, editorial_text: str) -> str:
    """Return `editorial_text` with the counterpart of each edited token replaced by the new one."""
    old_tokens, new_tokens = _TOKEN.findall(old_text), _TOKEN.findall(new_text)
    counterparts = split_aligned(["".join(token) for token in old_tokens], editorial_text)
    parts: list[str] = []
    for block in Indel.opcodes(_split_tokens(old_text), _split_tokens(new_text)):
        if block.tag == "equal":
            unchanged_text = "".join(counterparts[block.src_start : block.src_end])
            follows_edit = block.src_start or block.dest_start
            parts.append(
                new_tokens[block.dest_start][0] + unchanged_text.lstrip()
                if follows_edit
                else unchanged_text
            )
        else:
            parts += map("".join, new_tokens[block.dest_start : block.dest_end])
    return "".join(parts)


def _split_tokens(text: str) -> list[str]:
    return [token for _, token in _TOKEN.findall(text)]


def _unwrap_choice(choice: XmlElement, source: XmlElement) -> Iterator[Edit]:
    """Keep only `source`. A tag with attributes stays, with <choice> renamed to <seg>."""
    has_bare_tags = not (source.attributes or source.namespaces or source.name == "choice")
    start, end = (
        (source.inner_start, source.inner_end) if has_bare_tags else (source.start, source.end)
    )
    if choice.attributes or choice.namespaces:
        for tag_start in (choice.start + len("<"), choice.inner_end + len("</")):
            name_start = tag_start + len(choice.prefix)
            yield Edit(name_start, name_start + len(choice.name), "seg")
        yield from (Edit(choice.inner_start, start, ""), Edit(end, choice.inner_end, ""))
    else:
        yield from (Edit(choice.start, start, ""), Edit(end, choice.end, ""))


def _iterate_text_nodes(element: XmlElement) -> Iterator[XmlText]:
    for child in element.children:
        if isinstance(child, XmlText):
            yield child
        elif child.name not in OUT_OF_FLOW_ELEMENTS:
            yield from _iterate_text_nodes(child)
