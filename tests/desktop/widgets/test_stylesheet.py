"""The stylesheet names classes and colours in strings, and Qt ignores a name that is unknown."""

import re
from dataclasses import fields
from pathlib import Path

from motjuste_desktop.widgets import theme

THEME_DIRECTORY = Path(theme.__file__).parent
STYLESHEET = re.sub(
    r"/\*.*?\*/", "", (THEME_DIRECTORY / "theme.qss").read_text("utf-8"), flags=re.S
)


def test_each_class_selector_names_a_class():
    selectors = re.sub(r"\{.*?\}|\[.*?\]", " ", STYLESHEET, flags=re.S)
    selected_classes = set(re.findall(r"\b(?!Q[A-Z])[A-Z]\w+", selectors))
    sources = "".join(path.read_text("utf-8") for path in THEME_DIRECTORY.parent.rglob("*.py"))
    defined_classes = set(re.findall(r"^class (\w+)\(", sources, re.M))
    assert selected_classes and selected_classes - defined_classes == set()


def test_each_variable_names_a_colour():
    colour_names = {field.name for field in fields(theme.ThemeColours)}
    assert set(re.findall(r"@(\w+)", STYLESHEET)) - colour_names == {"icons"}
