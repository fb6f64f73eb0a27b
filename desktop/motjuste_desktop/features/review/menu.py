"""The Spelling menu, which exists before any review is loaded."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QApplication, QMenu

from motjuste.text.periods import PERIODS
from motjuste_desktop.context import EditorContext
from motjuste_desktop.shell.menus import MenuRegistry
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.display_names import get_period_label


def add_spelling_menu(
    context: EditorContext,
    start_review: Callable[..., object],
    show_corrections: Callable[[], object],
) -> None:
    """Add the Spelling menu. `start_review` is called with a level, or with no argument."""
    menus = context.menus
    menu = menus.insert_menu(tr("&Spelling"))
    menus.add_action(menu, tr("&Normalise and Review"), start_review, "F8")
    menu.addSeparator()
    level_labels = {
        "regularised": tr("&Regularised: letters and abbreviations"),
        "modernised": tr("&Modernised: today’s spelling"),
    }
    _add_radio_actions(menus, menu, level_labels, start_review, lambda: context.preferences.level)
    menu.addSeparator()
    period_labels = {
        name: tr("Automatic") if name == "auto" else get_period_label(name) for name in PERIODS
    }
    period_menu = menu.addMenu(tr("&Period of This Text"))
    override_period = context.engine_state.override_period
    _add_radio_actions(
        menus,
        period_menu,
        period_labels,
        override_period,
        lambda: context.editor.current_document.period,
    )
    context.status_bar.period_button.setMenu(period_menu)
    menus.add_action(menu, tr("&Corrections…"), show_corrections, "Shift+F8")
    menus.add_action(menu, tr("Old &Letters"), _show_letter_palette, "Ctrl+L")


def _add_radio_actions(
    menus: MenuRegistry,
    menu: QMenu,
    label_by_code: dict[str, str],
    on_selected: Callable[[str], object],
    get_selected: Callable[[], str],
) -> None:
    group = QActionGroup(menu)
    actions = {
        code: menus.add_action(menu, label, partial(on_selected, code))
        for code, label in label_by_code.items()
    }
    for action in actions.values():
        action.setCheckable(True)
        group.addAction(action)
    menu.aboutToShow.connect(lambda: actions[get_selected()].setChecked(True))


def _show_letter_palette() -> None:
    from motjuste_desktop.widgets.letter_palette import open_letter_palette

    open_letter_palette(QApplication.focusWidget())
