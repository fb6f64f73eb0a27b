"""A short list of choices, shown beside a word."""

from collections.abc import Sequence
from itertools import accumulate

from PySide6.QtCore import QEvent, QRect, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QKeyEvent, QPainter, QTextCursor
from PySide6.QtWidgets import (
    QApplication,
    QListView,
    QPlainTextEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from motjuste_desktop.editor.popup_placement import PopupAnchor
from motjuste_desktop.editor.word_choices import ChoiceSection, WordChoice
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.table import ModelIndex
from motjuste_desktop.widgets.theme import create_serif_font

_ROW_HEIGHT = 30
_PADDING = 10
_MAX_WIDTH = 480
_MIN_HEIGHT = 4 * _ROW_HEIGHT
_ROW_STEP_BY_KEY = {int(Qt.Key.Key_Up): -1, int(Qt.Key.Key_Down): 1}
_ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class WordPopup(QListView):
    """List the choices for a word beside its sentence, in one section for each feature.

    It takes the keyboard focus only on Up, Down or Enter, so typing goes on. `preview_ended` is
    emitted when the current row changes, before the preview of the new one.
    """

    preview_ended = Signal()

    def __init__(self, editor: QPlainTextEdit) -> None:
        super().__init__(editor)
        self.choices: Sequence[WordChoice] = ()
        self.section_end_rows: list[int] = []
        self._choices_by_section: dict[ChoiceSection, Sequence[WordChoice]] = {}
        self._editor, self._anchor = editor, PopupAnchor(QRect(), QRect())
        self._text_model = QStringListModel(self)
        self.setModel(self._text_model)
        self.setItemDelegate(_ChoiceDelegate(self))
        self.setAccessibleName(tr("Choices for the word"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMouseTracking(True)
        self.entered.connect(self.setCurrentIndex)
        self.clicked.connect(self._activate_row)
        self.hide()

    def open_section(self, section: ChoiceSection, word: QTextCursor) -> None:
        """Add an empty `section` for the selection `word`. `show_choices` fills it."""
        if not self._choices_by_section:
            self._anchor = PopupAnchor.from_word(self._editor, word, self._editor.viewport().pos())
        self._choices_by_section.setdefault(section, ())

    def show_choices(self, section: ChoiceSection, choices: Sequence[WordChoice]) -> None:
        """Replace the rows of `section` by `choices`, unless it has been closed."""
        if section in self._choices_by_section:
            self._choices_by_section[section] = choices
            self._update_rows()

    def close_section(self, section: ChoiceSection) -> None:
        """Remove `section`, and hide the popup if no row is left."""
        if self._choices_by_section.pop(section, None) is not None:
            self._update_rows()

    def close_all_sections(self) -> None:
        """Close every section, and give the focus back to the editor."""
        if self._choices_by_section:
            self._choices_by_section.clear()
            self._update_rows()

    def repeat_preview(self, section: ChoiceSection) -> bool:
        """Preview the current row again. Return whether it is a previewed row of `section`."""
        choice = self._get_current_choice()
        if choice and choice.preview:
            choice.preview()
            return choice in self._choices_by_section.get(section, ())
        return False

    def select_first(self) -> None:
        """Make the first row that can be activated current, unless another row is."""
        if not self.currentIndex().isValid():
            self._move_current_row(1)

    def handle_editor_key(self, event: QKeyEvent) -> bool:
        """Take the focus and handle `event` if it is Up, Down or Enter. Return whether it is."""
        is_list_key = event.key() in _ENTER_KEYS or event.key() in _ROW_STEP_BY_KEY
        if not (self.isVisible() and is_list_key) or _has_modifiers(event):
            return False
        self.setFocus()
        self.keyPressEvent(event)
        return True

    def _get_current_choice(self) -> WordChoice | None:
        index = self.currentIndex()
        return self.choices[index.row()] if index.isValid() else None

    def _update_rows(self) -> None:
        current_choice = self._get_current_choice()
        sections = sorted(self._choices_by_section.items())
        self.choices = [choice for _, choices in sections for choice in choices]
        self.section_end_rows = list(accumulate(len(choices) for _, choices in sections))
        self._text_model.setStringList([choice.word or choice.note for choice in self.choices])
        if current_choice:
            self.preview_ended.emit()
        if not self.choices:
            if self.hasFocus():
                self._editor.setFocus()
            self.hide()
            return
        self._move_beside_sentence()
        self.show()
        self.raise_()
        if current_choice in self.choices:
            self.setCurrentIndex(self._text_model.index(self.choices.index(current_choice)))

    def _move_beside_sentence(self) -> None:
        bounds, frame_size = self._editor.rect(), 2 * self.frameWidth()
        word_rect, sentence_rect = self._anchor
        max_height = max(sentence_rect.top(), bounds.bottom() - sentence_rect.bottom())
        size = QSize(
            min(self.sizeHintForColumn(0) + frame_size, _MAX_WIDTH, bounds.width()),
            min(len(self.choices) * _ROW_HEIGHT + frame_size, max(max_height, _MIN_HEIGHT)),
        )
        # The rows' text is aligned with the word.
        word_rect = word_rect.translated(-_PADDING - self.frameWidth(), 0)
        position = PopupAnchor(word_rect, sentence_rect).compute_position(size, bounds)
        self.setGeometry(QRect(position, size))

    def _move_current_row(self, step: int) -> None:
        """Go to the next row that can be activated, in the direction `step`, or to the first."""
        current_row = self.currentIndex().row()
        rows = [row for row, choice in enumerate(self.choices) if choice.activate]
        if current_row >= 0:
            rows = [row for row in rows[::step] if (row - current_row) * step > 0]
        if rows:
            self.setCurrentIndex(self._text_model.index(rows[0]))

    def _activate_row(self, index: ModelIndex) -> None:
        if index.isValid() and (activate := self.choices[index.row()].activate):
            self.close_all_sections()
            activate()

    def currentChanged(self, current: ModelIndex, previous: ModelIndex) -> None:
        """Preview the choice of the `current` row."""
        super().currentChanged(current, previous)
        self.preview_ended.emit()
        if current.isValid() and (preview := self.choices[current.row()].preview):
            preview()

    def focusInEvent(self, event: QEvent) -> None:
        """Select no row: Qt would select the first one before the ranking is final."""

    def leaveEvent(self, event: QEvent) -> None:
        """Clear the current row, unless the keyboard controls it."""
        if not self.hasFocus():
            self.selectionModel().clear()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Move on Up and Down, activate on Enter, and leave the other keys to the editor.

        Enter without a current row selects the first, so no choice is applied before its preview.
        """
        choice = self._get_current_choice()
        if event.key() in _ENTER_KEYS and choice and choice.activate:
            self._activate_row(self.currentIndex())
        elif event.key() in _ENTER_KEYS or event.key() in _ROW_STEP_BY_KEY:
            self._move_current_row(_ROW_STEP_BY_KEY.get(event.key(), 1))
        else:
            event.ignore()


def _has_modifiers(event: QKeyEvent) -> bool:
    # macOS reports the arrows as keypad keys.
    return bool(event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier)


class _ChoiceDelegate(QStyledItemDelegate):
    def __init__(self, view: WordPopup) -> None:
        super().__init__(view)
        self._view = view

    def _list_parts(self, index: ModelIndex) -> list[tuple[str, QFont]]:
        choice = self._view.choices[index.row()]
        parts = (choice.word, create_serif_font(17)), (choice.note, QApplication.font())
        return [(text, font) for text, font in parts if text]

    def sizeHint(self, option: QStyleOptionViewItem, index: ModelIndex) -> QSize:
        width = _PADDING + sum(
            QFontMetrics(font).horizontalAdvance(text) + _PADDING + 1
            for text, font in self._list_parts(index)
        )
        return QSize(width, _ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        view, palette = self._view, self._view.palette()
        choice, rect = view.choices[index.row()], option.rect.intersected(view.viewport().rect())
        painter.save()
        if index.row() and (not choice.word or index.row() in view.section_end_rows):
            painter.fillRect(rect.adjusted(_PADDING, 0, -_PADDING, 1 - _ROW_HEIGHT), palette.mid())
        if choice.activate and index == view.currentIndex():
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(palette.midlight())
            painter.drawRoundedRect(rect, 5, 5)
        rect.adjust(_PADDING, 0, -_PADDING, 0)
        for part_index, (text, font) in enumerate(self._list_parts(index)):
            is_muted = part_index or not choice.activate
            painter.setFont(font)
            painter.setPen((palette.placeholderText() if is_muted else palette.text()).color())
            metrics = painter.fontMetrics()
            elided_text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
            painter.drawText(rect, Qt.AlignmentFlag.AlignVCenter, elided_text)
            rect.adjust(metrics.horizontalAdvance(elided_text) + _PADDING, 0, 0, 0)
        painter.restore()
