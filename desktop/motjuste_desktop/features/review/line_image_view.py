"""The strip that shows the current word's printed line from the page image."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from motjuste.documents.facsimile import ImagedLine, LineImage, select_line_images
from motjuste.errors import MotjusteError
from motjuste_desktop.features.review.line_images import LineCropper
from motjuste_desktop.features.review.parallel_view import MARGIN
from motjuste_desktop.tasks.error_reporter import report_unexpected_error
from motjuste_desktop.tasks.latest_task import LatestTask
from motjuste_desktop.tasks.thread_runner import ThreadRunner
from motjuste_desktop.translation import tr, translate_error

if TYPE_CHECKING:
    from motjuste.review.service import Review
    from motjuste.review.word import ReviewWord

_HEIGHT = 92
_PADDING = 6


class LineImageView(QWidget):
    """Show the printed lines that hold a word. It is hidden for a text with no page image.

    `images` are the lines on display, and `message` explains their absence.
    """

    def __init__(self) -> None:
        super().__init__()
        self.images: list[QImage] = []
        self.message = ""
        self._lines: list[ImagedLine] = []
        self._word: ReviewWord | None = None
        self._selected_images: list[LineImage] | None = None
        self._cropper, self._thread_runner = LineCropper(), ThreadRunner(self)
        self._latest_lookup, self._latest_crop = LatestTask(self), LatestTask(self)
        self.setAccessibleName(tr("Line of the page image"))
        self.setFixedHeight(_HEIGHT)
        self.hide()

    def show_review(self, review: "Review | None") -> None:
        """Start looking for the page images of `review`."""
        self._latest_lookup.cancel()
        self._cropper, self._word = LineCropper(), None
        self._set_lines([])
        if review:
            find_lines = partial(review.document.find_imaged_lines, review.text)
            task = self._latest_lookup.track_task(self._thread_runner.submit(find_lines))
            task.add_callbacks(self._set_lines, report_unexpected_error)

    def show_word(self, word: "ReviewWord | None") -> None:
        """Start loading the lines that hold `word`."""
        self._word = word
        selected = select_line_images(self._lines, word.start, word.end) if word else []
        if selected == self._selected_images:
            return
        self._selected_images = selected
        self._latest_crop.cancel()
        # The previous line must not stay beside another word.
        self._set_images([])
        if selected:
            task = self._thread_runner.submit(partial(self._cropper.crop_lines, selected))
            self._latest_crop.track_task(task).add_callbacks(self._set_images, self._show_error)

    def _set_lines(self, lines: list[ImagedLine]) -> None:
        self._lines = lines
        self.setVisible(any(line.image for line in lines))
        self.show_word(self._word)

    def _set_images(self, images: list[QImage], message: str = "") -> None:
        self.images, self.message = images, message
        self.update()

    def _show_error(self, error: MotjusteError) -> None:
        self._set_images([], translate_error(error))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Draw the images one below the other, each as large as fits."""
        area = QRectF(self.rect()).adjusted(MARGIN, _PADDING, -MARGIN, -_PADDING)
        with QPainter(self) as painter:
            painter.setPen(self.palette().placeholderText().color())
            painter.drawText(area, Qt.TextFlag.TextWordWrap, self.message)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            for index, image in enumerate(self.images):
                row_height = area.height() / len(self.images)
                size = QSizeF(image.size()).scaled(
                    area.width(), row_height, Qt.AspectRatioMode.KeepAspectRatio
                )
                top = area.top() + index * row_height + (row_height - size.height()) / 2
                painter.drawImage(QRectF(area.left(), top, size.width(), size.height()), image)
