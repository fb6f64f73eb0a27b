"""The position of a popup, relative to the sentence of its word."""

import pytest
from PySide6.QtCore import QPoint, QRect, QSize

from motjuste_desktop.editor.popup_placement import PopupAnchor

SCREEN_RECT, POPUP_SIZE = QRect(0, 0, 1300, 700), QSize(300, 350)


@pytest.mark.parametrize(
    ("sentence_rect", "expected"),
    [
        (QRect(100, 100, 600, 90), QPoint(400, 190)),
        (QRect(100, 500, 600, 90), QPoint(400, 150)),
        (QRect(100, 300, 600, 90), QPoint(700, 300)),
        (QRect(390, 300, 800, 90), QPoint(90, 300)),
        # No position is clear of the sentence, so only the word's line stays visible.
        (QRect(0, 300, 1300, 90), QPoint(400, 350)),
    ],
)
def test_a_popup_takes_the_first_side_on_which_it_fits(sentence_rect, expected):
    anchor = PopupAnchor(QRect(400, sentence_rect.top(), 1, 30), sentence_rect)
    assert anchor.compute_position(POPUP_SIZE, SCREEN_RECT) == expected


def test_a_menu_opens_at_a_pointer_that_is_below_the_text():
    anchor = PopupAnchor(QRect(400, 0, 1, 30), QRect(100, 0, 600, 30))
    position = anchor.include_pointer(QPoint(200, 300)).compute_position(POPUP_SIZE, SCREEN_RECT)
    assert position == QPoint(200, 301)
