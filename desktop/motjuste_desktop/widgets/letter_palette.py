"""A pop-up palette of the characters of early printed books that keyboards lack."""

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.table import ModelIndex
from motjuste_desktop.widgets.theme import create_serif_font

# No key of this table is a dead key on any keyboard layout.
LETTER_BY_KEY = {
    "s": "ſ", "S": "ß", "p": "ꝑ", "P": "ꝓ", "q": "q̃", "Q": "ꝗ", "7": "⁊", "9": "ꝰ",
    "a": "ã", "e": "ẽ", "i": "ĩ", "o": "õ", "u": "ũ", "n": "ñ", "t": "\u0303", "c": "ꝯ",
    "A": "æ", "O": "œ", "E": "ę", "r": "ꝝ", "R": "ꝛ", "-": "¬", "=": "⸗", "g": "¶",
}  # fmt: skip
_COLUMN_COUNT = 8
_CELL_SIZE = QSize(42, 56)
_BORDER_PIXELS = 5


def open_letter_palette(target: QWidget | None) -> None:
    """Open the palette at the caret of `target`, if it is a text editor or a line edit."""
    if isinstance(target, QLineEdit | QPlainTextEdit):
        LetterPalette(target).show()


class LetterPalette(QListWidget):
    """A grid of letters. A click, Enter or a letter's key inserts it and closes the palette."""

    def __init__(self, target: QLineEdit | QPlainTextEdit) -> None:
        super().__init__(target)
        self._target = target
        self.setWindowFlags(Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAccessibleName(tr("Old letters"))
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_LetterDelegate(self))
        self.addItems(list(LETTER_BY_KEY.values()))
        self.setCurrentRow(0)
        self.setMouseTracking(True)
        self.itemEntered.connect(self.setCurrentItem)
        self.itemClicked.connect(lambda item: self._insert_letter(item.text()))
        self.setFixedSize(
            _COLUMN_COUNT * _CELL_SIZE.width() + 2 * _BORDER_PIXELS + 1,
            len(LETTER_BY_KEY) // _COLUMN_COUNT * _CELL_SIZE.height() + 2 * _BORDER_PIXELS,
        )
        self._move_to_caret()
        self.setFocus()

    def _move_to_caret(self) -> None:
        target = self._target
        if isinstance(target, QPlainTextEdit):
            caret_rect = target.cursorRect().translated(target.viewport().pos())
        else:
            caret_rect = target.rect()
        top_left = target.mapToGlobal(caret_rect.bottomLeft() + QPoint(0, 4))
        screen_rect = target.screen().availableGeometry()
        if top_left.y() + self.height() > screen_rect.bottom():
            top_left -= QPoint(0, self.height() + caret_rect.height() + 8)
        max_right = min(screen_rect.right(), target.window().geometry().right() - _BORDER_PIXELS)
        self.move(min(top_left.x(), max_right - self.width()), top_left.y())

    def _insert_letter(self, letter: str) -> None:
        self.close()
        if isinstance(self._target, QLineEdit):
            self._target.insert(letter)
        else:
            self._target.insertPlainText(letter)
        self._target.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Insert the letter of the key or the current one, or close on Escape."""
        if event.text() in LETTER_BY_KEY:
            self._insert_letter(LETTER_BY_KEY[event.text()])
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._insert_letter(self.currentItem().text())
        elif event.key() == Qt.Key.Key_Escape:
            self.close()
        else:
            super().keyPressEvent(event)


class _LetterDelegate(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: ModelIndex) -> QSize:
        return _CELL_SIZE

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        key, letter = list(LETTER_BY_KEY.items())[index.row()]
        cell_rect, palette, centre = (
            option.rect,
            option.widget.window().palette(),
            Qt.AlignmentFlag.AlignHCenter,
        )
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & option.state.State_Selected:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(palette.midlight())
            painter.drawRoundedRect(cell_rect, 6, 6)
        painter.setPen(palette.placeholderText().color())
        painter.drawText(
            cell_rect.adjusted(0, 0, 0, -3), centre | Qt.AlignmentFlag.AlignBottom, key
        )
        painter.setPen(palette.text().color())
        painter.setFont(create_serif_font(23))
        # A combining tilde needs a base character.
        painter.drawText(cell_rect, centre, "◌" + letter if key == "t" else letter)
        painter.restore()
