"""The menu bar. Each feature adds its own actions, in its `add_actions`."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from motjuste_desktop.editor.text_editor import TextEditor
from motjuste_desktop.preferences import Preferences
from motjuste_desktop.translation import tr

StandardKey = QKeySequence.StandardKey


class MenuRegistry:
    """Create the standard menus of the main window, and let features add actions to them."""

    def __init__(self, menu_bar: QMenuBar, editor: TextEditor, preferences: Preferences) -> None:
        self.menu_bar = menu_bar
        self.file_menu = menu_bar.addMenu(tr("&File"))
        # The separator before Close and Quit: features insert their commands above it.
        self.file_end_separator = QAction(self.file_menu)
        self.file_end_separator.setSeparator(True)
        self.edit_menu = menu_bar.addMenu(tr("&Edit"))
        self.view_menu = menu_bar.addMenu(tr("&View"))
        self.tools_menu = menu_bar.addMenu(tr("&Tools"))
        self.help_menu = menu_bar.addMenu(tr("&Help"))
        self._add_edit_actions(editor)
        self._add_theme_actions(preferences)

    def insert_menu(self, title: str, before: QMenu | None = None) -> QMenu:
        """Insert a new menu in the bar, before the Tools menu by default."""
        menu = QMenu(title, self.menu_bar)
        self.menu_bar.insertMenu((before or self.tools_menu).menuAction(), menu)
        return menu

    def add_action(
        self, menu: QMenu, text: str, callback: Callable[[], object], *keys: str | StandardKey
    ) -> QAction:
        """Append an action that calls `callback` to `menu`, with the shortcuts `keys`.

        Do not use Ctrl+Alt: it is AltGr on French keyboards.
        """
        action = menu.addAction(text)
        shortcuts: list[QKeySequence] = []
        for key in keys:
            if isinstance(key, str):
                shortcuts.append(QKeySequence(key))
            else:
                shortcuts += QKeySequence.keyBindings(key)
        # Qt treats a duplicate shortcut as ambiguous, and ignores it.
        action.setShortcuts(list({key.toString(): key for key in shortcuts}.values()))
        action.triggered.connect(lambda: callback())
        return action

    def _add_edit_actions(self, editor: TextEditor) -> None:
        undo = self.add_action(self.edit_menu, tr("&Undo"), editor.undo, StandardKey.Undo)
        redo = self.add_action(self.edit_menu, tr("&Redo"), editor.redo, StandardKey.Redo)
        self.edit_menu.addSeparator()
        cut = self.add_action(self.edit_menu, tr("Cu&t"), editor.cut, StandardKey.Cut)
        copy = self.add_action(self.edit_menu, tr("&Copy"), editor.copy, StandardKey.Copy)
        self.add_action(self.edit_menu, tr("&Paste"), editor.paste, StandardKey.Paste)
        self.add_action(self.edit_menu, tr("Select &All"), editor.selectAll, StandardKey.SelectAll)
        editor.edit_actions = self.edit_menu.actions()

        def update_enabled_states() -> None:
            undo.setEnabled(editor.document().isUndoAvailable())
            redo.setEnabled(editor.document().isRedoAvailable())
            for action in (cut, copy):
                action.setEnabled(editor.textCursor().hasSelection())

        update_enabled_states()
        for signal in (
            editor.undoAvailable,
            editor.redoAvailable,
            editor.copyAvailable,
            editor.document_switched,
        ):
            signal.connect(update_enabled_states)

    def _add_theme_actions(self, preferences: Preferences) -> None:
        group = QActionGroup(self.view_menu)
        label_by_theme = {
            "system": tr("Theme of the &System"),
            "light": tr("&Light Theme"),
            "dark": tr("&Dark Theme"),
        }
        for theme, label in label_by_theme.items():
            action = self.add_action(
                self.view_menu, label, partial(setattr, preferences, "theme", theme)
            )
            action.setCheckable(True)
            action.setChecked(theme == preferences.theme)
            group.addAction(action)
