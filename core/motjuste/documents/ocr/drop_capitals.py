"""Join each drop capital, which OCR reads as a line of its own, to its word."""

from motjuste.documents.facsimile import BoundingBox
from motjuste.documents.ocr.page import LayoutRole, OcrLine, OcrPage
from motjuste.documents.tei.hyphenation import get_word_halves, is_known_word
from motjuste.text.letters import fold_word

# An opening quotation mark, the letter and an apostrophe. A longer line is mislabelled text.
_MAX_DROP_CAPITAL_LENGTH = 3
_ONE_LETTER_WORDS = ("A", "À", "O", "Ô", "Y")
# The boxes of consecutive lines overlap, so the line above a capital may touch it.
_MIN_OVERLAP_RATIO = 1 / 3


def join_drop_capitals(page: OcrPage) -> None:
    """Move each drop capital of `page` to the start of the line that it begins."""
    flow_lines = page.list_flow_lines()
    text_lines = [line for line in flow_lines if not _is_drop_capital(line)]
    zone_boxes = [z.box for z in page.zones if z.role is LayoutRole.DROP_CAPITAL and z.box]
    joined_capitals = set()
    for index, capital in enumerate(flow_lines):
        if not _is_drop_capital(capital):
            continue
        # A capital's own box surrounds its baseline, and may not reach the first line beside it.
        box = next((box for box in zone_boxes if capital.box and box.intersects(capital.box)), None)
        following_lines = (line for line in flow_lines[index:] if not _is_drop_capital(line))
        line = (box and _find_first_line_beside(box, text_lines)) or next(following_lines, None)
        if line and not line.drop_capital_length:
            separator = " " if _is_separate_word(capital.text, line.text) else ""
            line.text = capital.text + separator + line.text
            line.drop_capital_length = len(capital.text)
            if line.box and capital.box:
                line.box = line.box._replace(left=min(line.box.left, capital.box.left))
            joined_capitals.add(capital)
    for zone in page.zones:
        zone.lines = [line for line in zone.lines if line not in joined_capitals]


def _is_drop_capital(line: OcrLine) -> bool:
    return line.role is LayoutRole.DROP_CAPITAL and len(line.text) <= _MAX_DROP_CAPITAL_LENGTH


def _find_first_line_beside(box: BoundingBox, lines: list[OcrLine]) -> OcrLine | None:
    """Return the topmost of the `lines` that start just right of `box`."""
    top_by_line = {
        line: line.box.top
        for line in lines
        if line.box
        and box.left <= line.box.left < box.right + box.width
        and line.box.measure_vertical_overlap(box) > _MIN_OVERLAP_RATIO * line.box.height
    }
    return min(top_by_line, key=top_by_line.__getitem__, default=None)


def _is_separate_word(capital: str, text: str) -> bool:
    """Return whether `capital` is a word before `text`: "A Monſieur", unlike "APres"."""
    if capital not in _ONE_LETTER_WORDS:
        return False
    word = fold_word(get_word_halves("", text)[1].replace("ſ", "s"))
    is_whole_word = not text.startswith("¬", len(word))
    return is_whole_word and is_known_word(word) and not is_known_word(capital.lower() + word)
