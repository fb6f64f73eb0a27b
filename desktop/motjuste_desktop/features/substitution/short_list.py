"""The first substitutes with their glosses, beside the word: in the context menu or the popup."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor

from motjuste.substitution.results import Substitute, Suggestions
from motjuste_desktop.editor.context_menu import WordContextMenu
from motjuste_desktop.editor.word_choices import ChoiceSection, WordChoice
from motjuste_desktop.editor.word_popup import WordPopup
from motjuste_desktop.features.substitution.ordering import group_by_sense
from motjuste_desktop.features.substitution.sense_list import format_notes
from motjuste_desktop.translation import tr

_MAX_SUBSTITUTE_COUNT = 6
_SECTION = ChoiceSection.SUBSTITUTES


class ShortList(QObject):
    """Show the first substitutes of the target word in the open context menu or popup.

    A later ranking is ignored while a row is current, so that the row stays under the pointer.
    `preview_requested` and `substitute_activated` carry a substitute.
    """

    preview_requested = Signal(object)
    substitute_activated = Signal(object)
    full_list_requested = Signal()

    def __init__(self, popup: WordPopup) -> None:
        super().__init__(popup)
        self._popup = popup
        self._menu: WordContextMenu | None = None

    def open_popup(self, word: QTextCursor, should_focus: bool) -> None:
        """Show the next results beside `word`, with the keyboard focus if `should_focus`."""
        self._popup.open_section(_SECTION, word)
        if should_focus:
            self._popup.show_choices(_SECTION, [WordChoice("", tr("Looking for substitutes…"))])
            self._popup.setFocus()

    def close_popup(self) -> None:
        """Remove the substitutes from the popup."""
        self._popup.close_section(_SECTION)

    def attach_menu(self, menu: WordContextMenu) -> None:
        """Show the next results in `menu`, until it closes."""
        self._menu = menu
        menu.aboutToHide.connect(self._detach_menu)
        menu.show_choices(_SECTION, [WordChoice("", tr("Looking for substitutes…"))])

    def show_message(self, message: str) -> None:
        """Show `message` in the popup if it has the focus, and no substitute in the menu."""
        rows = [WordChoice("", message)] if self._popup.hasFocus() else []
        self._popup.show_choices(_SECTION, rows)
        if self._menu:
            self._menu.show_choices(_SECTION, [])

    def show_suggestions(self, suggestions: Suggestions) -> None:
        """Show the first substitutes of `suggestions`, or the reason why there is none."""
        popup, menu, choices = self._popup, self._menu, self._list_choices(suggestions)
        if not (choices or suggestions.final or suggestions.reason):
            return
        # A current row is previewed again, because the panel hides the preview on each result.
        if menu and not menu.repeat_preview(_SECTION):
            menu.show_choices(_SECTION, choices)
        if choices:
            choices.append(
                WordChoice("", tr("All the Substitutes…"), self.full_list_requested.emit)
            )
        elif suggestions.reason and popup.hasFocus():
            choices.append(WordChoice("", tr(suggestions.reason.value)))
        if not popup.repeat_preview(_SECTION):
            popup.show_choices(_SECTION, choices)
        if suggestions.final and popup.hasFocus():
            popup.select_first()

    def _list_choices(self, suggestions: Suggestions) -> list[WordChoice]:
        substitutes = group_by_sense(suggestions.substitutes[:_MAX_SUBSTITUTE_COUNT])
        previous_senses = [None, *(substitute.sense for substitute in substitutes)]
        return [
            self._create_choice(
                substitute,
                format_notes(substitute, suggestions.senses, substitute.sense != previous_sense),
            )
            for substitute, previous_sense in zip(substitutes, previous_senses, strict=False)
        ]

    def _create_choice(self, substitute: Substitute, note: str) -> WordChoice:
        return WordChoice(
            substitute.form,
            note,
            partial(self.substitute_activated.emit, substitute),
            partial(self.preview_requested.emit, substitute),
        )

    def _detach_menu(self) -> None:
        self._menu = None
