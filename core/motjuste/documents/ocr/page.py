"""The zones and lines of a page, whatever the OCR format."""

import os
import re
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path, PureWindowsPath

from motjuste.documents.facsimile import BoundingBox

_IMAGE_SUFFIXES = (".jpg", ".jpeg", ".png", ".tif", ".tiff")
_BROKEN_WORD_END = re.compile(r"[\w\u0300-\u036f][-\u2010¬⸗\u00ad]$")


class LayoutRole(Enum):
    """The function of a zone or a line in its page."""

    BODY = auto()
    HEADING = auto()
    DROP_CAPITAL = auto()
    RUNNING_TITLE = auto()
    PAGE_NUMBER = auto()
    SIGNATURE = auto()
    CATCHWORD = auto()
    FOOTER = auto()
    MARGINAL_NOTE = auto()
    FOOTNOTE = auto()
    FIGURE = auto()


TOP_FORME_WORK_ROLES = (LayoutRole.RUNNING_TITLE, LayoutRole.PAGE_NUMBER)
BOTTOM_FORME_WORK_ROLES = (LayoutRole.SIGNATURE, LayoutRole.CATCHWORD, LayoutRole.FOOTER)
FORME_WORK_ROLES = TOP_FORME_WORK_ROLES + BOTTOM_FORME_WORK_ROLES


@dataclass(slots=True, eq=False)
class OcrLine:
    """A printed line. The first `drop_capital_length` characters of `text` are a drop capital."""

    text: str
    role: LayoutRole = LayoutRole.BODY
    box: BoundingBox | None = None
    drop_capital_length: int = 0

    @property
    def ends_inside_word(self) -> bool:
        """Whether the last word continues on the next line."""
        return bool(_BROKEN_WORD_END.search(self.text))


@dataclass(slots=True, eq=False)
class OcrZone:
    """An ALTO block or a PAGE region, with its non-empty lines in reading order."""

    role: LayoutRole
    box: BoundingBox | None
    lines: list[OcrLine]

    @property
    def is_in_text_flow(self) -> bool:
        """Whether the zone belongs to the running text, unlike a note or a running title."""
        return self.role in (LayoutRole.BODY, LayoutRole.HEADING, LayoutRole.DROP_CAPITAL)


@dataclass(slots=True, eq=False)
class OcrPage:
    """A page of the OCR file at `path`. `declared_image` is the image's path as the file has it."""

    path: Path
    declared_image: str
    box: BoundingBox | None
    zones: list[OcrZone]

    @property
    def image_name(self) -> str:
        """The file name in `declared_image`, which may be another system's path."""
        return PureWindowsPath(self.declared_image).name

    def list_flow_lines(self) -> list[OcrLine]:
        """Return the lines of the running text, in reading order."""
        return [line for zone in self.zones if zone.is_in_text_flow for line in zone.lines]

    def find_image(self) -> Path | None:
        """Return the image beside the OCR file that has the declared name, or else its stem."""
        names = [self.image_name, *(self.path.stem + suffix for suffix in _IMAGE_SUFFIXES)]
        candidates = [self.path.parent / name for name in names]
        # Transkribus exports the XML to a subdirectory of the images' directory.
        candidates.append(self.path.parent.resolve().parent / self.image_name)
        # Unlike Path.is_file, this returns False for a name that is too long.
        return next(filter(os.path.isfile, candidates), None)
