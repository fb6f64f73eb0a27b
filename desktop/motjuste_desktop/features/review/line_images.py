"""Crop printed lines from page images, off the GUI thread."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QImageReader, QTransform

from motjuste.documents.facsimile import BoundingBox, LineImage
from motjuste.errors import MotjusteError

# The margin around a line, relative to its height.
_MARGIN_RATIO = 0.1
_MAX_CROP_HEIGHT = 160


class LineCropper:
    """Crop lines from images, caching the last decoded page. Not thread-safe."""

    def __init__(self) -> None:
        self._path: Path | None = None
        self._page = QImage()

    def crop_lines(self, lines: Sequence[LineImage]) -> list[QImage]:
        """Return the image of each line that lies within its page."""
        return [image for image in map(self._crop_line, lines) if not image.isNull()]

    def _crop_line(self, line: LineImage) -> QImage:
        page, area = self._load_page(line.path), _to_rectangle(line.box)
        if line.page_box:
            # The image may be a reduced copy, and ALTO may measure in tenths of a millimetre.
            page_area = _to_rectangle(line.page_box)
            scale = QTransform.fromScale(
                page.width() / page_area.width(), page.height() / page_area.height()
            )
            area = scale.mapRect(area.translated(-page_area.topLeft()))
        margin = _MARGIN_RATIO * area.height()
        area = area.adjusted(-margin, -margin, margin, margin).intersected(QRectF(page.rect()))
        if area.toRect().isEmpty():
            return QImage()
        image = page.copy(area.toRect())
        height = min(image.height(), _MAX_CROP_HEIGHT)
        return image.scaledToHeight(height, Qt.TransformationMode.SmoothTransformation)

    def _load_page(self, path: Path) -> QImage:
        if path != self._path:
            reader = QImageReader(str(path))
            reader.setDecideFormatFromContent(True)
            if (page := reader.read()).isNull():
                raise MotjusteError(
                    "{file} cannot be shown: {cause}. Save the image as JPEG or PNG.",
                    file=path.name,
                    cause=reader.errorString(),
                )
            self._path, self._page = path, page
        return self._page


def _to_rectangle(box: BoundingBox) -> QRectF:
    return QRectF(box.left, box.top, box.width, box.height)
