"""Colour contrast of the themes."""

import pytest
from PySide6.QtGui import QColor

from motjuste_desktop.widgets import theme


def compute_luminance(colour):
    channels = QColor(colour).getRgbF()[:3]
    linear_channels = [
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
    ]
    return 0.2126 * linear_channels[0] + 0.7152 * linear_channels[1] + 0.0722 * linear_channels[2]


@pytest.mark.parametrize("colours", [theme.LIGHT_COLOURS, theme.DARK_COLOURS])
@pytest.mark.parametrize(
    ("foreground", "backgrounds"),
    [
        ("text", "background panel hover highlight selection"),
        ("muted", "background panel hover"),
        ("accent", "background panel hover"),
    ],
)
def test_text_colours_meet_the_wcag_contrast_ratio(colours, foreground, backgrounds):
    for background in backgrounds.split():
        min_luminance, max_luminance = sorted(
            compute_luminance(getattr(colours, name)) for name in (foreground, background)
        )
        assert (max_luminance + 0.05) / (min_luminance + 0.05) >= 4.5
