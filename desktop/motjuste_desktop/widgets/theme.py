"""The light and dark themes, and the font of the user's text.

Widgets take their colours from the palette: PlaceholderText is muted text, Mid a thin border,
AlternateBase a hovered row, and Midlight the background of a highlighted word.
"""

from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from motjuste_desktop.preferences import Preferences
from motjuste_resources import RESOURCE_DIRECTORY

ColourRole = QPalette.ColorRole
_THEME_DIRECTORY = Path(__file__).parent
FONT_DIRECTORY = _THEME_DIRECTORY / "fonts"


@dataclass(frozen=True, slots=True)
class ThemeColours:
    """The colours of a theme. theme.qss refers to each field as `@name`."""

    background: str
    panel: str
    hover: str
    border: str
    text: str
    muted: str
    accent: str
    highlight: str
    selection: str


LIGHT_COLOURS = ThemeColours(
    background="#fcfaf5",
    panel="#f4f0e7",
    hover="#eae4d6",
    border="#dbd4c4",
    text="#2a2723",
    muted="#6b6458",
    accent="#99451f",
    highlight="#f6dfb4",
    selection="#d3dfe6",
)
DARK_COLOURS = ThemeColours(
    background="#1d1c1b",
    panel="#252422",
    hover="#32302d",
    border="#423f3a",
    text="#e4dfd4",
    muted="#a59e91",
    accent="#e5a869",
    highlight="#54401f",
    selection="#354652",
)
_PALETTE_ROLES_BY_COLOUR = {
    "background": (ColourRole.Base, ColourRole.Button, ColourRole.Light, ColourRole.ToolTipBase),
    "panel": (ColourRole.Window,),
    "hover": (ColourRole.AlternateBase,),
    "border": (ColourRole.Mid, ColourRole.Dark),
    "text": (
        ColourRole.Text,
        ColourRole.WindowText,
        ColourRole.ButtonText,
        ColourRole.HighlightedText,
        ColourRole.ToolTipText,
    ),
    "muted": (ColourRole.PlaceholderText,),
    "accent": (ColourRole.Accent, ColourRole.Link),
    "highlight": (ColourRole.Midlight,),
    "selection": (ColourRole.Highlight,),
}


def install_theme(application: QApplication, preferences: Preferences) -> None:
    """Apply the chosen theme, now and whenever the choice or the system's scheme changes."""
    style_hints = application.styleHints()

    def apply_theme() -> None:
        is_system_dark = style_hints.colorScheme() == Qt.ColorScheme.Dark
        is_dark = is_system_dark if preferences.theme == "system" else preferences.theme == "dark"
        _apply_colours(application, DARK_COLOURS if is_dark else LIGHT_COLOURS)

    application.setStyle("Fusion")
    apply_theme()
    style_hints.colorSchemeChanged.connect(apply_theme)
    preferences.changed.connect(lambda key: apply_theme() if key == "theme" else None)


def is_dark_palette(palette: QPalette) -> bool:
    """Return whether `palette` has a dark background for text."""
    return palette.base().color().lightnessF() < 0.5


def _apply_colours(application: QApplication, colours: ThemeColours) -> None:
    palette = QPalette(QColor(colours.panel))
    for name, roles in _PALETTE_ROLES_BY_COLOUR.items():
        for role in roles:
            palette.setColor(role, QColor(getattr(colours, name)))
    for role in _PALETTE_ROLES_BY_COLOUR["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(colours.muted))
    application.setPalette(palette)
    stylesheet = (_THEME_DIRECTORY / "theme.qss").read_text(encoding="utf-8")
    for name, value in (
        asdict(colours) | {"icons": (RESOURCE_DIRECTORY / "icons").as_posix()}
    ).items():
        stylesheet = stylesheet.replace(f"@{name}", value)
    application.setStyleSheet(stylesheet)


@cache
def _load_serif_families() -> list[str]:
    # `QPlainTextEdit` has no line spacing setting. Charis has generous spacing, and the letters of
    # early printed books: ſ, ꝑ, ⁊.
    font_ids = [
        QFontDatabase.addApplicationFont(str(path)) for path in FONT_DIRECTORY.glob("*.ttf")
    ]
    return QFontDatabase.applicationFontFamilies(font_ids[0])


def create_serif_font(pixel_size: int) -> QFont:
    """Return the bundled font in which the user's own text is displayed everywhere."""
    font = QFont(_load_serif_families())
    font.setStyleHint(QFont.StyleHint.Serif)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    font.setPixelSize(pixel_size)
    return font
