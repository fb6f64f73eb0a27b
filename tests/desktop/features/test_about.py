import re
from importlib.metadata import version
from pathlib import Path

from PySide6.QtWidgets import QLabel

from motjuste_desktop.features import about


def test_the_dialog_lists_our_licences_then_those_of_bundled_libraries(
    driver, tmp_path, monkeypatch
):
    (tmp_path / "licences").mkdir()
    for name in ("torch 2.9.0", "Jinja2 3.1"):
        (tmp_path / "licences" / f"{name}.txt").write_text(f"<b>© {name}", "utf-8")
    monkeypatch.setattr(about, "RESOURCE_DIRECTORY", tmp_path)
    actions = driver.window.menus.help_menu.actions()
    next(action for action in actions if "About" in action.text()).trigger()
    dialog = driver.window.findChild(about.AboutDialog)
    assert f"motjuste {version('motjuste')}" in [
        label.text() for label in dialog.findChildren(QLabel)
    ]
    texts = []
    for row in range(dialog.licence_list.count()):
        dialog.licence_list.setCurrentRow(row)
        texts.append(dialog.licence_view.toPlainText())
    assert "MIT License" in texts[0] and texts[1] and "Open Font License" in texts[2]
    assert texts[3:] == ["<b>© Jinja2 3.1", "<b>© torch 2.9.0"]


def test_the_text_of_each_gnu_or_mozilla_licence_in_notice_is_shown():
    files = about.find_licence_files()
    titles = {
        "LGPL-2.1": "GNU LESSER GENERAL PUBLIC LICENSE Version 2.1",
        "LGPL-LR": "Lesser General Public License For Linguistic Resources",
        "MPL-2.0": "Mozilla Public License Version 2.0",
    }
    notice = (Path(__file__).parents[3] / "NOTICE").read_text("utf-8")
    names = re.findall(r"\b(?:L?GPL|MPL)[- ](?:LR|\d\.\d)", notice)
    assert {name.replace(" ", "-") for name in names} == set(titles)
    for name, title in titles.items():
        assert title.lower() in " ".join(files[name].read_text("utf-8").lower().split())
