import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest

from motjuste.documents import create_document
from motjuste.text.edits import Edit, Span, apply_edits
from motjuste_desktop.editor import character_escapes
from motjuste_desktop.editor.document import EditorDocument
from motjuste_desktop.editor.text_editor import TextEditor
from motjuste_desktop.editor.text_range import TextRange, get_selected_text, replace_selection
from motjuste_desktop.editor.word_selection import select_target_word

pytestmark = pytest.mark.usefixtures("qapp")
TEXT_STRATEGY = st.text(
    "aé \n\r😀\u0301\u00a0\u202f\u2028\u2029\u2060\ufdd0\ufeff\ufffc\ufffd\ufffe"
)


@pytest.fixture(autouse=True, scope="module")
def short_blocks():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(character_escapes, "MAX_BLOCK_LENGTH", 2)
        yield


def create_document_and_range(text):
    document = EditorDocument(create_document())
    replace_selection(QTextCursor(document.content), text)
    return document, TextRange.from_document(document.content)


@given(TEXT_STRATEGY, st.data())
def test_any_span_of_any_text_round_trips(text, data):
    document, text_range = create_document_and_range(text)
    span = Span(*sorted(data.draw(st.integers(0, len(text))) for _ in "ab"))
    assert document.text == text
    assert get_selected_text(text_range.select_span(span)) == text[span.start : span.end]
    assert text_range.to_span(text_range.select_span(span)) == span


@given(TEXT_STRATEGY, st.data())
def test_edits_match_apply_edits_and_undo_in_one_step(text, data):
    document, text_range = create_document_and_range(text)
    first_start, first_end, second_start, second_end = sorted(
        data.draw(st.integers(0, len(text))) for _ in "abcd"
    )
    edits = [
        Edit(first_start, first_end, data.draw(TEXT_STRATEGY) + "x"),
        Edit(second_start, second_end, data.draw(TEXT_STRATEGY)),
    ]
    text_range.apply_edits(edits)
    assert document.text == apply_edits(text, edits)
    document.content.undo()
    assert document.text == text


@given(TEXT_STRATEGY)
def test_block_texts_match_the_blocks_of_an_opened_document(text):
    document = EditorDocument(create_document(text))
    assert "".join(document.block_texts) == text + "\n"
    assert len(document.block_texts) == document.content.blockCount()


KEY_BY_SYMBOL = {"x": "x", "\n": Qt.Key_Return, "<": Qt.Key_Backspace, ">": Qt.Key_Delete}
KEYSTROKE_STRATEGY = st.tuples(
    st.integers(0, 14), st.integers(0, 2), st.sampled_from(list(KEY_BY_SYMBOL))
)


@given(st.lists(KEYSTROKE_STRATEGY))
def test_a_soft_break_is_edited_like_a_space(keystrokes):
    editor, text = TextEditor(), "un chat  a\nvu ce rat"
    editor.show_document(EditorDocument(create_document(text)))
    for start, length, key in keystrokes:
        start, end = min(start, len(text)), min(start + length, len(text))
        editor.setTextCursor(TextRange(editor.document(), 0, text).select_span(Span(start, end)))
        QTest.keyClick(editor, KEY_BY_SYMBOL[key])
        if start == end:
            start, end = max(0, start - (key == "<")), end + (key == ">")
        text = text[:start] + key.strip("<>") + text[end:]
        assert editor.current_document.text == text


def test_a_range_includes_line_ends_and_stops_at_blank_lines():
    _document, document_range = create_document_and_range("Titre 😀\n\nIl ferme\nla porte.\n \nFin")
    text_range = TextRange.around_selection(document_range.document.find("porte"))
    assert text_range.text == "Il ferme\nla porte."
    assert get_selected_text(text_range.select_span(Span(3, 8))) == "ferme"


@pytest.mark.parametrize("padding", ["", "a"])
def test_a_range_is_bounded_and_never_splits_a_surrogate_pair(padding):
    _document, document_range = create_document_and_range(
        "😀" * 3000 + f"{padding} porte {padding}" + "😀" * 3000
    )
    text_range = TextRange.around_selection(document_range.document.find("porte"))
    assert len(text_range.text) < 2000
    assert text_range.text[0] == text_range.text[-1] == "😀"


@pytest.mark.parametrize(
    ("marked_text", "expected_word"),
    [
        ("de l’e[]au", "eau"),
        ("d[]it-il", "dit"),
        ("😀 aujour[]d’hui", "aujourd’hui"),
        ("la porte[].", "porte"),
        ("et to[ut à co]up il", "tout à coup"),
        ("«[ la porte ]»", "la porte"),
        ("oui [] non", None),
        ("oui[ ! ]non", None),
        ("[un deux trois quatre cinq six sept]", None),
    ],
)
def test_the_target_word_follows_french_word_boundaries(marked_text, expected_word):
    _document, document_range = create_document_and_range(
        marked_text.replace("[", "").replace("]", "")
    )
    selection = select_target_word(
        document_range.select_span(Span(marked_text.index("["), marked_text.index("]") - 1))
    )
    assert (selection and get_selected_text(selection)) == expected_word
