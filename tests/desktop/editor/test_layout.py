"""The reading position, paragraph spacing, list labels and table cells."""

import random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QTextCursor
from PySide6.QtWidgets import QApplication

from motjuste.documents import create_document, parse_document
from motjuste.text.edits import Edit
from motjuste_desktop.editor.block_structure import get_column_number
from motjuste_desktop.editor.document import EditorDocument
from motjuste_desktop.editor.text_editor import TextEditor
from motjuste_desktop.editor.text_range import TextRange
from support.office_documents import (
    build_docx,
    build_list_docx,
    build_list_item_xml,
    build_paragraph_xml,
    build_run_xml,
)

PARAGRAPHS = ["Le soir tombait sur la lande déserte. " * (1 + n % 9) for n in range(150)]


@pytest.fixture
def editor(qtbot):
    qtbot.addWidget(text_editor := TextEditor())
    text_editor.resize(600, 500)
    text_editor.show()
    return text_editor


def list_blocks(editor):
    return list(map(editor.document().findBlockByNumber, range(editor.blockCount())))


@pytest.mark.parametrize("is_docx", [True, False])
def test_resizing_keeps_the_line_of_the_caret_or_else_the_top_line(editor, qtbot, is_docx):
    body = "".join(build_paragraph_xml(build_run_xml(text)) for text in PARAGRAPHS)
    source = (
        parse_document(build_docx(body), "a.docx")
        if is_docx
        else create_document("\n\n".join(PARAGRAPHS))
    )
    editor.show_document(EditorDocument(source))
    for _ in range(5):
        qtbot.keyClick(editor, Qt.Key_PageDown)
    editor.setTextCursor(editor.cursorForPosition(QPoint(200, 250)))
    for anchor_is_caret in (True, False):
        anchor = editor.textCursor() if anchor_is_caret else editor.cursorForPosition(QPoint())
        expected_rect = editor.cursorRect(anchor)
        for size in ((1400, 900), (420, 450), (500, 700), (600, 500)):
            editor.resize(*size)
            QApplication.processEvents()
            assert (
                abs(editor.cursorRect(anchor).top() - expected_rect.top()) <= expected_rect.height()
            )
        assert abs(editor.cursorRect(anchor).top() - expected_rect.top()) <= 1
        editor.verticalScrollBar().setValue(editor.verticalScrollBar().value() + 60)


@pytest.mark.parametrize(
    ("text", "expected"), [("Il dort.\nElle lit.", True), ("Il\ndort.", False)]
)
def test_one_line_paragraphs_have_spacing_and_wrapped_lines_have_none(editor, text, expected):
    editor.show_document(EditorDocument(create_document(text)))
    first_rect, second_rect = (
        editor.cursorRect(QTextCursor(block)) for block in list_blocks(editor)
    )
    assert (second_rect.top() - first_rect.bottom() > 4) is expected


def test_list_labels_follow_edits_and_match_the_saved_file(editor, qtbot):
    cell = f"<w:tc>{build_paragraph_xml(build_run_xml('case'))}</w:tc>"
    body = build_list_item_xml("😀 un", 1) + build_list_item_xml("deux", 1)
    source = parse_document(
        build_list_docx(f"{body}<w:tbl><w:tr>{cell * 2}</w:tr></w:tbl>"), "a.docx"
    )

    def list_labels():
        return list(map(editor.current_document.structure.format_label, list_blocks(editor)))

    editor.show_document(document := EditorDocument(source))
    assert list_labels() == ["I.", "II.", "", ""] and not document.content.isModified()
    assert list(map(get_column_number, list_blocks(editor))) == [0, 0, 1, 2]
    editor.moveCursor(QTextCursor.EndOfBlock)
    qtbot.keyClick(editor, Qt.Key_Return)
    qtbot.keyClick(editor, Qt.Key_Backspace)
    assert document.text == source.text and list_labels() == ["I.", "II.", "", ""]
    editor.undo()
    qtbot.keyClicks(editor, "neuf")
    assert list_labels() == ["I.", "II.", "III.", "", ""]
    editor.show_document(EditorDocument(parse_document(source.encode(document.text), "a.docx")))
    assert list_labels() == ["I.", "II.", "III.", "", ""]


def list_line_lefts(block):
    return [block.layout().lineAt(index).x() for index in range(block.layout().lineCount())]


def test_a_nested_item_stays_indented_through_edits_resizes_and_previews(editor, qtbot):
    body = "".join(build_list_item_xml(PARAGRAPHS[3], 1, depth) for depth in (0, 1))
    editor.show_document(EditorDocument(parse_document(build_list_docx(body), "a.docx")))
    editor.moveCursor(QTextCursor.End)
    for change in (
        lambda: qtbot.keyClicks(editor, "mot " * 20),
        lambda: qtbot.keyClick(editor, Qt.Key_Return),
        lambda: editor.resize(450, 700),
        editor.undo,
    ):
        change()
        QApplication.processEvents()
        outer_block, *nested_blocks = list_blocks(editor)
        [nested_left] = {x for block in nested_blocks for x in list_line_lefts(block)}
        assert nested_left > max(list_line_lefts(outer_block)) + editor.font().pixelSize()
        assert editor.cursorForPosition(editor.cursorRect().center()) == editor.textCursor()
        layout = nested_blocks[0].layout()
        assert layout.boundingRect().right() <= editor.viewport().width()
        assert nested_blocks[0].lineCount() == layout.lineCount()
    text_range = TextRange.from_block(nested_blocks[0])
    editor.preview.show_edits(text_range, [Edit(3, 7, "jour")])
    assert set(list_line_lefts(editor.preview.document().firstBlock())) == {nested_left}


def test_list_items_stay_numbered_in_order_through_random_edits_and_undo(editor, qtbot):
    body = "".join(build_list_item_xml("un", list_id) for list_id in (1, 0, 1, 1, 0, 1))
    editor.show_document(
        document := EditorDocument(parse_document(build_list_docx(body), "a.docx"))
    )
    generator = random.Random(0)
    expected_labels = list(map(document.structure.format_label, list_blocks(editor)))
    sequence = document.source.get_paragraph_structures()[0].list_sequence
    for _ in range(60):
        cursor = editor.textCursor()
        cursor.setPosition(generator.randrange(document.content.characterCount()))
        editor.setTextCursor(cursor)
        qtbot.keyClick(
            editor, generator.choice([Qt.Key_Return, Qt.Key_Backspace, Qt.Key_Delete, "a"])
        )
        labels = list(filter(None, map(document.structure.format_label, list_blocks(editor))))
        assert labels == list(map(sequence.format_label, range(len(labels))))
    while document.content.isUndoAvailable():
        editor.undo()
    assert list(map(document.structure.format_label, list_blocks(editor))) == expected_labels


@pytest.mark.parametrize("y", [10, 430])
def test_a_growing_context_menu_stays_on_screen_and_off_the_line_of_its_word(editor, qtbot, y):
    editor.show_document(EditorDocument(create_document("\n".join(PARAGRAPHS))))
    editor.move(0, editor.screen().availableGeometry().bottom() - editor.height())
    editor.context_menu_opening.connect(lambda menu, _: menu.addAction("premier"))
    viewport, line_rect = (
        editor.viewport(),
        editor.cursorRect(editor.cursorForPosition(QPoint(20, y))),
    )
    point = viewport.mapToGlobal(line_rect.center())
    QApplication.sendEvent(
        viewport, QContextMenuEvent(QContextMenuEvent.Mouse, line_rect.center(), point)
    )
    menu = QApplication.activePopupWidget()
    for _ in range(8):
        menu.addAction("suivant")
    qtbot.waitUntil(lambda: editor.screen().availableGeometry().contains(menu.geometry()))
    assert not menu.geometry().top() <= point.y() <= menu.geometry().bottom()
    menu.close()
