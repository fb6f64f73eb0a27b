"""French typography: guillemets, curly apostrophes, the ellipsis and no-break spaces."""

import re
from collections.abc import Iterable, Iterator, Sequence
from heapq import merge

from motjuste.documents import BOUNDARY
from motjuste.proofreading.masking import find_address_spans, find_markup_spans, mask_spans
from motjuste.proofreading.orthotypography import NO_BREAK_SPACE, generate_word_edits
from motjuste.text.edits import Edit, Span

NARROW_NO_BREAK_SPACE = "\u202f"
# Replaces each protected character. The patterns treat it as part of a word, but not as a letter.
_MASK_CHARACTER = "\ufffc"
_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
_PUNCTUATION_PATTERN = re.compile(
    rf"""(?P<apostrophe>(?<={_LETTER})'(?=[\w«"“*{_MASK_CHARACTER}]|\[|\n?\Z))
    |(?P<ellipsis>(?<!\.)\.{{3}}(?!\.))
    |(?P<stop>[;!?](?![\w=]|(?<=;)-?\))|:(?=[\s*_]|\Z))
    |(?P<quote>["«»“”])
    |(?P<paragraph>\n(?:(?<=[.!?…:]\n)|(?=[^\S\n]*[\n"«])))""",
    re.VERBOSE,
)
_OPENING_PUNCTUATION = "([{'’—–-/«“"
_EMPHASIS_MARKERS = "*_"
_NO_SPACE_AFTER = f"([{{«“;:!?|-\n\t\u2028{NO_BREAK_SPACE}{NARROW_NO_BREAK_SPACE}\u2009"
# A link's address, an HTML tag, a wiki link, a citation or attributes.
_UNCLOSED_MARKUP_PATTERN = re.compile(r"\]\([^()]*$|<[a-z/!][^<>]*$|\[(?:\[|@)[^\[\]]*$|\{[^{}]*$")
_MAX_CONTEXT_LENGTH, _WORD_CONTEXT_LENGTH = 2000, 30
# Any other typed character triggers no edit, unless it follows a colon.
_TRIGGER_CHARACTERS = "'\".;!?«» "


def compute_typography_edits(
    text: str,
    protected: Iterable[Span] = (),
    narrow_space: str = NARROW_NO_BREAK_SPACE,
    within: Span | None = None,
) -> list[Edit]:
    """Return the edits that apply French typography to `text`, in text order.

    URLs, times and `protected` spans are unchanged. If `within` is given, only edits inside it are
    returned. `narrow_space` is the space before ; ! and ?, for encodings that lack U+202F.
    """
    # The appended newline distinguishes a final quote from one that is still being typed.
    edits = _list_edits(text + "\n", protected, narrow_space)
    return [e for e in edits if not within or within.start <= e.start <= e.end <= within.end]


def get_narrow_space(encoding: str) -> str:
    """Return the space before ; ! and ? in `encoding`. Windows-1252 has no narrow space."""
    return NARROW_NO_BREAK_SPACE if encoding.lower().startswith("utf") else NO_BREAK_SPACE


def _list_edits(text: str, protected: Iterable[Span], narrow_space: str) -> list[Edit]:
    """Return the edits of the unprotected text, without overlaps or no-ops."""
    masked_text = mask_spans(
        text, [*protected, *find_address_spans(text)], _MASK_CHARACTER
    ).replace(BOUNDARY, "\n")
    edits: list[Edit] = []
    mark_edits = _generate_edits(masked_text, narrow_space)
    for edit in merge(mark_edits, generate_word_edits(masked_text), key=lambda edit: edit.start):
        # In "« »" or "« ?", the edits of two marks overlap on one space.
        if edits and edit.start < edits[-1].end:
            edit = Edit(edits[-1].end, edit.end, edit.text.lstrip(NO_BREAK_SPACE + narrow_space))
        if text[edit.start : edit.end] != edit.text:
            edits.append(edit)
    return edits


def _generate_edits(text: str, narrow_space: str) -> Iterator[Edit]:
    open_quotes: list[str] = []
    opening_quote_end = -1
    for punctuation in _PUNCTUATION_PATTERN.finditer(text):
        start, end = punctuation.span()
        match punctuation.lastgroup:
            case "apostrophe":
                yield Edit(start, end, "’")
            case "ellipsis":
                yield Edit(start, end, "…")
            case "paragraph":
                open_quotes.clear()
            case "stop":
                spaces_start = _skip_spaces_backwards(text, start)
                if (
                    spaces_start
                    and text[spaces_start - 1] not in _NO_SPACE_AFTER
                    and spaces_start != opening_quote_end
                ):
                    yield Edit(
                        spaces_start,
                        start,
                        NO_BREAK_SPACE if punctuation[0] == ":" else narrow_space,
                    )
            case "quote" if mark := _resolve_quote_mark(text, start, open_quotes):
                if mark in "«“":
                    open_quotes.append(mark)
                    opening_quote_end = end
                elif open_quotes and not _is_at_line_start(text, start):
                    open_quotes.pop()
                yield _build_quote_edit(text, start, mark)


def _resolve_quote_mark(text: str, offset: int, open_quotes: Sequence[str]) -> str:
    """Return the typographic mark for the quote at `offset`, or "" for an inch sign: 12"."""
    previous_character = text[max(0, offset - 4) : offset].rstrip(_EMPHASIS_MARKERS)[-1:] or "\n"
    next_character = text[offset + 1 : offset + 2]
    if (
        text[offset] == "“"
        and previous_character == " "
        and offset + 2 == len(text)
        and "«" in open_quotes[-1:]
    ):
        # The last quote of `" oui "` is typed as an opening one, until the next character is known.
        return "»" if next_character.isspace() or next_character in ".," else "“"
    if text[offset] != '"':
        return text[offset]
    opening, closing = ("“", "”" if open_quotes[-1] == "“" else "»") if open_quotes else "«»"
    if previous_character.isdigit() and not open_quotes:
        return ""
    if previous_character == "\n":
        # A speech may run over several paragraphs, each with its opening mark.
        return "«"
    if not previous_character.isspace():
        return (
            opening
            if previous_character in _OPENING_PUNCTUATION
            and not (open_quotes and next_character.isspace())
            else closing
        )
    # A space on both sides, or the end of what is typed so far.
    is_ambiguous = not next_character.isalnum() and (
        next_character or text[offset - 2 : offset - 1] in ".!?…"
    )
    return closing if open_quotes and is_ambiguous else opening


def _build_quote_edit(text: str, offset: int, mark: str) -> Edit:
    """Return the edit that writes `mark`, with a no-break space inside a guillemet.

    No space is added next to an existing no-break space or a line boundary.
    """
    start, end = offset, offset + 1
    if mark == "«":
        while text[end : end + 1] == " ":
            end += 1
        return Edit(start, end, mark if text[end : end + 1].isspace() else mark + NO_BREAK_SPACE)
    if mark == "»" and not _is_at_line_start(text, offset):
        start = _skip_spaces_backwards(text, offset)
        return Edit(start, end, mark if text[start - 1].isspace() else NO_BREAK_SPACE + mark)
    return Edit(start, end, mark)


def _skip_spaces_backwards(text: str, offset: int) -> int:
    while offset and text[offset - 1] == " ":
        offset -= 1
    return offset


def _is_at_line_start(text: str, offset: int) -> bool:
    spaces_start = _skip_spaces_backwards(text, offset)
    return not spaces_start or text[spaces_start - 1] == "\n"


def _find_finished_word_edits(text_before_caret: str) -> set[Edit]:
    """Return the edits of the word, dash or stray space that the last typed character ends."""
    # The slice starts at a space, so that it begins neither a word nor a line by accident.
    latest_offset = max(0, len(text_before_caret) - _WORD_CONTEXT_LENGTH)
    offset = max(0, text_before_caret.rfind(" ", 0, latest_offset))
    text = text_before_caret[offset:]
    edits = _find_certain_word_edits(text) - _find_certain_word_edits(text[:-1])
    return {edit.shift_by(offset) for edit in edits}


def _find_certain_word_edits(text: str) -> set[Edit]:
    """Return the word edits that hold even if the last word or number of `text` continues."""
    return set(generate_word_edits(text)) & set(generate_word_edits(text + "0"))


def is_typography_trigger(text_before_caret: str) -> bool:
    """Return whether the last characters typed can make `compute_typing_edits` edit."""
    if _find_finished_word_edits(text_before_caret):
        return True
    if text_before_caret.endswith((" ", "\n")):
        return text_before_caret[-2:-1] in (":", NO_BREAK_SPACE, "“")
    return text_before_caret.endswith((*_TRIGGER_CHARACTERS, "“,"))


def compute_typing_edits(
    text_before_caret: str,
    narrow_space: str = NARROW_NO_BREAK_SPACE,
    fences: Sequence[str] | None = None,
) -> list[Edit]:
    """Return the edits that the last character of `text_before_caret` triggers.

    A colon is deferred until the next character, which distinguishes "ceci :" from "12:30" and
    "https:". `fences` holds the code fence lines above, or None outside Markdown.
    """
    offset = max(0, len(text_before_caret) - _MAX_CONTEXT_LENGTH)
    text = text_before_caret[offset:]
    # A URL or code span that is being typed is incomplete: append a letter so that it matches.
    protected = find_address_spans(text + "a")
    if fences is not None:
        line = text.rstrip("\n")
        protected += find_markup_spans([line + "a" + "`" * (line.count("`") % 2)], fences).get(
            0, []
        )
        protected += [Span(*match.span()) for match in _UNCLOSED_MARKUP_PATTERN.finditer(line)]
    protected = [Span(start, min(end, len(text))) for start, end in protected if start < len(text)]
    if mask_spans(text, protected, _MASK_CHARACTER).endswith(f"«{NO_BREAK_SPACE} "):
        # The guillemet already has its space: delete the typed one.
        return [Edit(len(text_before_caret) - 1, len(text_before_caret), "")]
    resolves_previous = text[-2:-1] == "“" or (text[-2:-1] == ":" and text[-1].isspace())
    first_editable_offset = len(text) - (2 if resolves_previous else 1)
    word_edits = set(generate_word_edits(text))
    finished_word_edits = _find_finished_word_edits(text)

    def is_triggered(edit: Edit) -> bool:
        if edit in word_edits:
            return edit in finished_word_edits
        is_space = edit.text in (NO_BREAK_SPACE, narrow_space)
        return edit.end >= first_editable_offset + (not is_space) and text[-1] != ":"

    edits = filter(is_triggered, _list_edits(text, protected, narrow_space))
    return [edit.shift_by(offset) for edit in edits]
