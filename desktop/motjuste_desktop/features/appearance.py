"""The editor's font and zoom, and focus mode, which hides everything but the text."""

from functools import cached_property, partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QSpinBox, QWidget

from motjuste_desktop.context import EditorContext
from motjuste_desktop.preferences import DEFAULT_TEXT_SIZE, TEXT_SIZES, Preferences
from motjuste_desktop.shell.menus import MenuRegistry, StandardKey
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import MAX_WIDGET_SIZE, create_combo_box, create_form_layout
from motjuste_desktop.widgets.dialogs import set_dialog_layout
from motjuste_desktop.widgets.theme import create_serif_font


class AppearanceController(QObject):
    """Apply the font preferences to the editor, and control zoom and focus mode."""

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context.root_widget)
        self._context, self._editor, self._preferences = (
            context,
            context.editor,
            context.preferences,
        )
        self._preferences.changed.connect(self._handle_preference_change)
        self._editor.zoom_requested.connect(self.zoom_text)
        self._handle_preference_change("font")

    def add_actions(self, menus: MenuRegistry) -> None:
        """Add the zoom, font and focus mode commands to the View menu."""
        menus.view_menu.addSeparator()
        # On French keyboards, "+" and "0" take Shift: their keys give "=" and "à".
        menus.add_action(
            menus.view_menu,
            tr("Zoom &In"),
            partial(self.zoom_text, 1),
            StandardKey.ZoomIn,
            "Ctrl+=",
        )
        menus.add_action(
            menus.view_menu, tr("Zoom &Out"), partial(self.zoom_text, -1), StandardKey.ZoomOut
        )
        reset_size = partial(setattr, self._preferences, "text_size", DEFAULT_TEXT_SIZE)
        menus.add_action(menus.view_menu, tr("&Usual Size"), reset_size, "Ctrl+0", "Ctrl+À")
        menus.add_action(menus.view_menu, tr("&Font…"), lambda: self.font_dialog.open())
        menus.view_menu.addSeparator()
        self.focus_mode_action = menus.add_action(
            menus.view_menu, tr("Focus &Mode"), self._toggle_focus_mode, "F11"
        )
        self.focus_mode_action.setCheckable(True)
        self._context.events.escape_unhandled.connect(self.exit_focus_mode)
        self._context.events.substitutes_toggled.connect(self._handle_substitutes_toggle)
        self._context.panels.panel_requested.connect(self._context.panels.show)

    @cached_property
    def font_dialog(self) -> "FontDialog":
        """The font dialog, created on first use."""
        return FontDialog(self._context.root_widget, self._preferences)

    def zoom_text(self, step_count: int) -> None:
        """Change the text size by about 10% per step, within `TEXT_SIZES`."""
        size = self._preferences.text_size
        size += step_count * max(1, size // 10)
        self._preferences.text_size = min(max(size, TEXT_SIZES[0]), TEXT_SIZES[-1])

    def exit_focus_mode(self) -> None:
        """Turn focus mode off, if it is on."""
        if self.focus_mode_action.isChecked():
            self.focus_mode_action.trigger()

    def _handle_preference_change(self, key: str) -> None:
        if key in ("font", "text_size"):
            font = create_serif_font(self._preferences.text_size)
            if self._preferences.font:
                font.setFamilies([self._preferences.font, *font.families()])
            self._editor.set_text_font(font)

    def _toggle_focus_mode(self) -> None:
        context, is_enabled = self._context, self.focus_mode_action.isChecked()
        context.events.focus_mode_toggled.emit(is_enabled)
        if is_enabled:
            context.banner.show_temporary_message(
                tr("A click or Shift+F7 lists substitutes. Escape brings the window back.")
            )
            self._editor.setFocus()
        for widget in (context.panels, context.status_bar, context.tabs):
            widget.setVisible(not is_enabled)
        # A hidden menu bar would turn its shortcuts off.
        context.menus.menu_bar.setMaximumHeight(0 if is_enabled else MAX_WIDGET_SIZE)
        full_screen, state = Qt.WindowState.WindowFullScreen, context.root_widget.windowState()
        context.root_widget.setWindowState(
            state | full_screen if is_enabled else state & ~full_screen
        )

    def _handle_substitutes_toggle(self, is_open: bool) -> None:
        if not is_open and self.focus_mode_action.isChecked():
            self._context.panels.hide()


class FontDialog(QDialog):
    """Select the editor's font. A change applies immediately, and modifies no document."""

    def __init__(self, parent: QWidget, preferences: Preferences) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Font"))
        self._preferences = preferences
        default_family = create_serif_font(DEFAULT_TEXT_SIZE).families()[0]
        latin_families = QFontDatabase.families(QFontDatabase.WritingSystem.Latin)
        self.family_box = create_combo_box(
            ("", *(family for family in latin_families if family != default_family)),
            lambda family: family or default_family,
        )
        self.size_box = QSpinBox(minimum=TEXT_SIZES[0], maximum=TEXT_SIZES[-1])
        self.size_box.setKeyboardTracking(False)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.accept)
        set_dialog_layout(
            self,
            create_form_layout({tr("Font"): self.family_box, tr("Size"): self.size_box}),
            None,
            buttons,
        )
        self.family_box.activated.connect(
            lambda: setattr(preferences, "font", self.family_box.currentData())
        )
        self.size_box.valueChanged.connect(partial(setattr, preferences, "text_size"))

    def open(self) -> None:
        """Show the dialog with the current preferences."""
        self.family_box.setCurrentIndex(max(0, self.family_box.findData(self._preferences.font)))
        self.size_box.setValue(self._preferences.text_size)
        super().open()
