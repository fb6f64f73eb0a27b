"""The side panel: the word, its readings and senses, and its substitutes."""

from collections.abc import Sequence
from operator import attrgetter

from PySide6.QtCore import QPoint, Qt, Signal, SignalInstance
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLayout,
    QLineEdit,
    QMenu,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from motjuste.storage.vocabulary_entries import VocabularyEntry, VocabularyKind
from motjuste.substitution.results import RankedSense, Substitute, Suggestions
from motjuste.tagging.target import Reading, Reason
from motjuste.text.letters import fold_word
from motjuste_desktop.features.substitution.reading_selector import ReadingSelector
from motjuste_desktop.features.substitution.sense_list import SenseList, format_gloss
from motjuste_desktop.features.substitution.substitute_list import SubstituteList
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import (
    create_button,
    create_frame,
    create_label,
    escape_mnemonics,
    escape_tooltip,
)
from motjuste_desktop.widgets.theme import create_serif_font

_MAX_CUSTOM_WORD_LENGTH = 80
_HINT_LINE_COUNT = 3
_REASONS_ALLOWING_CUSTOM_WORD = (
    None,
    Reason.UNKNOWN,
    Reason.NO_SUBSTITUTE,
    Reason.NO_FITTING_SUBSTITUTE,
)


class SubstitutionPanel(QWidget):
    """Show the target word, its readings, senses and substitutes.

    Nothing above or below the list changes height between two results for one word.
    `entry_addition_requested` and `entry_removal_requested` carry a `VocabularyEntry`.
    """

    escape_pressed = Signal()
    entry_addition_requested = Signal(object)
    entry_removal_requested = Signal(object)

    def __init__(self, word_details_layout: QLayout) -> None:
        super().__init__(minimumWidth=280)
        self.suggestions: Suggestions | None = None
        self.word_label = create_label()
        self.word_label.setFont(create_serif_font(25))
        self.word_label.setMinimumWidth(1)
        self.modern_spelling_label = create_label(role="muted")
        self.modern_spelling_label.setSizePolicy(
            QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred
        )
        self.modern_spelling_label.setAlignment(
            Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        )
        self.reading_selector = ReadingSelector()
        self.reading_selector.setFixedHeight(self.fontMetrics().height() + 12)
        self.message_label = create_label(role="muted", wrap=True)
        self.message_label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.message_label.setContentsMargins(10, 8, 10, 0)
        self.gloss_label = create_label(role="heading")
        self.gloss_label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.gloss_label.setContentsMargins(0, 8, 0, 0)
        self.substitute_list = SubstituteList()
        self.sense_list = SenseList()
        self._sense_list_box = QWidget()
        self.custom_word_field = QLineEdit(placeholderText=tr("A word of your own…"))
        self.custom_word_field.setAccessibleName(tr("A word of your own"))
        self.custom_word_field.setMaxLength(_MAX_CUSTOM_WORD_LENGTH)
        self.keep_button = create_button(tr("Keep"), self._add_custom_synonym)
        self.keep_button.setToolTip(tr("Keep it among the synonyms of this word"))
        self.keep_button.setEnabled(False)
        self.custom_word_field.textChanged.connect(
            lambda text: self.keep_button.setEnabled(bool(text.strip()))
        )
        self.hint_label = create_label(role="muted", wrap=True)
        self.hint_label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.hint_label.setFixedHeight(_HINT_LINE_COUNT * self.fontMetrics().lineSpacing())
        self._footer = QWidget()
        self._build_layout(word_details_layout)
        self.substitute_list.context_menu_requested.connect(self._show_context_menu)
        self.substitute_list.reading_step_requested.connect(self.reading_selector.cycle_reading)
        self.substitute_list.letter_typed.connect(self._start_custom_word)
        self.show_usage_hint()

    def _build_layout(self, word_details_layout: QLayout) -> None:
        title_row = QHBoxLayout()
        title_row.addWidget(self.word_label)
        title_row.addWidget(self.modern_spelling_label, 1)
        header = QVBoxLayout()
        header.setContentsMargins(10, 0, 10, 4)
        header.setSpacing(2)
        header.addLayout(title_row)
        header.addLayout(word_details_layout)
        header.addWidget(self.reading_selector)
        header.addWidget(self.gloss_label)
        senses_title = create_label(tr("Other senses"), "muted")
        senses_title.setContentsMargins(10, 0, 10, 0)
        senses_layout = QVBoxLayout(self._sense_list_box)
        senses_layout.setContentsMargins(0, 0, 0, 0)
        senses_layout.setSpacing(2)
        senses_layout.addWidget(senses_title)
        senses_layout.addWidget(self.sense_list)
        footer = QVBoxLayout(self._footer)
        footer.setContentsMargins(10, 4, 10, 0)
        footer.setSpacing(10)
        custom_word_row = QHBoxLayout()
        custom_word_row.setSpacing(6)
        custom_word_row.addWidget(self.custom_word_field, 1)
        custom_word_row.addWidget(self.keep_button)
        footer.addLayout(custom_word_row)
        for widget in (create_frame("rule"), self.hint_label):
            footer.addWidget(widget)
        column = QVBoxLayout(self)
        column.setContentsMargins(12, 20, 12, 6)
        column.addLayout(header)
        column.addWidget(self.message_label)
        column.addWidget(self.substitute_list, 1)
        column.addWidget(self._sense_list_box)
        column.addWidget(self._footer)
        self.setTabOrder(self.substitute_list, self.sense_list)
        self.setTabOrder(self.sense_list, self.custom_word_field)

    def show_usage_hint(self) -> None:
        """Clear the panel, and explain how to select a word."""
        self.reset_for_word("")
        self.show_message(tr("Click a word to see what could take its place, or press Shift+F7."))

    def reset_for_word(self, word: str) -> None:
        """Clear the panel and show `word` until its results arrive."""
        self.suggestions = None
        self.word_label.setText(" ".join(word.split()) or tr("Substitutes"))
        self.word_label.setEnabled(bool(word))
        self.modern_spelling_label.clear()
        self.reading_selector.set_readings((), Reading("", ""))
        self.custom_word_field.clear()
        self._show_senses((), None)
        self.reading_selector.setVisible(bool(word))
        self._footer.setVisible(bool(word))
        self.show_message("")

    def show_message(self, message: str) -> None:
        """Show `message` instead of the list."""
        self.suggestions = None
        self.substitute_list.set_substitutes(())
        self.message_label.setText(message)
        self.message_label.setVisible(bool(message))
        self.show_hint()

    def show_suggestions(self, suggestions: Suggestions, selected_gloss: str | None = None) -> None:
        """Fill the list with a first result, or update it with a later one for that reading.

        `selected_gloss` is the gloss of the sense that the user selected, if any.
        """
        is_update = self.suggestions is not None and bool(self.substitute_list.substitutes)
        if not is_update:
            self.show_message("")
        self.suggestions = suggestions
        if is_update:
            self.substitute_list.update_substitutes(suggestions.substitutes, suggestions.senses)
        else:
            self.substitute_list.set_substitutes(suggestions.substitutes)
        self._show_senses(suggestions.senses, selected_gloss)
        if not is_update:
            self.show_hint()
        if suggestions.reason and not self.substitute_list.substitutes:
            self.message_label.setText(tr(suggestions.reason.value))
            self.message_label.show()
        if suggestions.final:
            self.substitute_list.select_first()
        self.reading_selector.set_readings(
            suggestions.readings, Reading(suggestions.lemma, suggestions.pos)
        )
        self.word_label.setText(" ".join(suggestions.word.split()))
        self.modern_spelling_label.setText(_format_modern_spelling(suggestions))
        self._footer.setVisible(suggestions.reason in _REASONS_ALLOWING_CUSTOM_WORD)

    def _show_senses(self, senses: Sequence[RankedSense], selected_gloss: str | None) -> None:
        """Name the chosen sense, or else that of the best substitute, and list the others."""
        glosses = [sense.gloss for sense in senses]
        best_substitute = max(
            self.substitute_list.substitutes, key=attrgetter("confidence"), default=None
        )
        best_sense = best_substitute.sense if best_substitute else 0
        current_sense = glosses.index(selected_gloss) if selected_gloss in glosses else best_sense
        self.substitute_list.senses, self.substitute_list.heading_sense_index = (
            senses,
            current_sense,
        )
        self.gloss_label.setText(format_gloss(senses[current_sense]) if senses else "")
        self.gloss_label.setToolTip(escape_tooltip(self.gloss_label.text()))
        self.gloss_label.setVisible(bool(senses))
        self.sense_list.show_senses(senses, current_sense)
        self._sense_list_box.setVisible(len(senses) > 1)

    def show_hint(self, message: str = "") -> None:
        """Show `message` under the custom word field. By default, explain how to use the list."""
        if not message and self.substitute_list.substitutes:
            message = tr(
                "Point at a word to read it in your sentence.\nRight-click to favour or hide it."
            )
        self.hint_label.setText(message)

    def _show_context_menu(self, substitute: Substitute, point: QPoint) -> None:
        if not (suggestions := self.suggestions):
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        def add_entry_action(text: str, signal: SignalInstance, kind: VocabularyKind) -> None:
            entry = VocabularyEntry(kind, substitute.lemma, suggestions.lemma, suggestions.pos)
            menu.addAction(text).triggered.connect(lambda: signal.emit(entry))

        if substitute.own is VocabularyKind.ADDED:
            add_entry_action(
                tr("&Remove from My Synonyms"), self.entry_removal_requested, VocabularyKind.ADDED
            )
        elif substitute.own:
            add_entry_action(
                tr("&Remove from Favourites"),
                self.entry_removal_requested,
                VocabularyKind.FAVOURITE,
            )
        else:
            add_entry_action(
                tr("Add to &Favourites"), self.entry_addition_requested, VocabularyKind.FAVOURITE
            )
            add_entry_action(
                tr("&Hide for “{word}”", word=escape_mnemonics(suggestions.lemma)),
                self.entry_addition_requested,
                VocabularyKind.HIDDEN,
            )
        menu.popup(point)

    def _add_custom_synonym(self) -> None:
        if suggestions := self.suggestions:
            word = " ".join(fold_word(self.custom_word_field.text()).split())
            self.custom_word_field.clear()
            self.entry_addition_requested.emit(
                VocabularyEntry(VocabularyKind.ADDED, word, suggestions.lemma, suggestions.pos)
            )

    def _start_custom_word(self, letter: str) -> None:
        self.custom_word_field.setFocus()
        self.custom_word_field.insert(letter)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Emit `escape_pressed` on Escape, and focus the list on Up or Down."""
        if event.key() == Qt.Key.Key_Escape:
            self.escape_pressed.emit()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.substitute_list.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            super().keyPressEvent(event)


def _format_modern_spelling(suggestions: Suggestions) -> str:
    has_old_spelling = suggestions.modern and suggestions.modern != suggestions.word
    return tr("today: {word}", word=suggestions.modern) if has_old_spelling else ""
