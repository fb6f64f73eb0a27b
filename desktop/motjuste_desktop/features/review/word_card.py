"""The panel for the word under review: its context, candidate spellings and decision buttons."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from motjuste.text.edits import Edit, Span
from motjuste_desktop.features.review.word_list import ROW_HEIGHT, WordListEntry, WordListView
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets import layouts
from motjuste_desktop.widgets.controls import create_button, create_label
from motjuste_desktop.widgets.correction_field import CorrectionField
from motjuste_desktop.widgets.letter_palette import open_letter_palette
from motjuste_desktop.widgets.preview import SentencePreview
from motjuste_desktop.widgets.theme import create_serif_font

if TYPE_CHECKING:
    from motjuste.review.service import Review
    from motjuste.review.word import ReviewWord

_CONTEXT_LENGTH = 250
_CONTEXT_LINE_COUNT = 2
_MAX_VISIBLE_CHOICE_COUNT = 4
_MAX_SPELLING_LENGTH = 500
_ROW_STEP_BY_KEY = {Qt.Key.Key_Up.value: -1, Qt.Key.Key_Down.value: 1}


class ReviewWordCard(QWidget):
    """Show one word in context, and let the user choose or type its spelling.

    `accept_requested` is for the spelling in the field, and `keep_requested` for the original. Both
    carry whether the decision applies to every occurrence.
    """

    accept_requested = Signal(bool)
    keep_requested = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self._word: ReviewWord | None = None
        self.title_label = create_label()
        self.title_label.setFont(create_serif_font(23))
        self.title_label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.occurrence_label = create_label(role="muted")
        self.context_preview = SentencePreview()
        self.context_preview.setAccessibleName(tr("Context"))
        self.context_preview.setFixedHeight(
            _CONTEXT_LINE_COUNT * (self.context_preview.fontMetrics().lineSpacing() + 1)
        )
        self.choice_list = WordListView(tr("Spellings"), self._get_choice_entry)
        self.choice_list.setMaximumHeight(_MAX_VISIBLE_CHOICE_COUNT * ROW_HEIGHT)
        self.choice_list.pressed.connect(lambda index: self._select_choice(index.row()))
        self.choice_list.doubleClicked.connect(lambda: self.accept_requested.emit(False))
        self.spelling_field = CorrectionField(maxLength=_MAX_SPELLING_LENGTH)
        self.spelling_field.setFont(create_serif_font(17))
        self.spelling_field.setAccessibleName(tr("Spelling"))
        self.spelling_field.textChanged.connect(self._select_typed_choice)
        self._decision_controls = QWidget()
        self._build_layout()

    def _build_layout(self) -> None:
        letters_button = create_button("ſ ꝑ ⁊", partial(open_letter_palette, self.spelling_field))
        letters_button.setFont(create_serif_font(15))
        letters_button.setAccessibleName(tr("Old letters"))
        letters_button.setToolTip(tr("Old letters"))
        letters_button.setFixedHeight(36)
        self.spelling_field.setFixedHeight(36)
        grid = QGridLayout(self._decision_controls)
        grid.setContentsMargins(10, 0, 10, 0)
        grid.setColumnStretch(0, 1)
        grid.addLayout(
            layouts.create_row(
                self.spelling_field, letters_button, stretch=self.spelling_field, spacing=6
            ),
            0,
            0,
            1,
            3,
        )
        signal_by_label = {
            tr("Accept"): self.accept_requested,
            tr("Keep the original"): self.keep_requested,
        }
        for row, (name, signal) in enumerate(signal_by_label.items(), 1):
            grid.addWidget(create_label(name), row, 0)
            for everywhere, scope in enumerate((tr("Here"), tr("Everywhere"))):
                decision_button = create_button(scope, partial(signal.emit, bool(everywhere)))
                decision_button.setAccessibleName(f"{name}, {scope}")
                grid.addWidget(decision_button, row, 1 + everywhere)
        shortcut_hint = tr("Enter accepts, Ctrl+K keeps. With Shift: everywhere.")
        grid.addWidget(hint := create_label(shortcut_hint, "muted"), 3, 0, 1, 3)
        hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        title_row = layouts.create_row(
            self.title_label, self.occurrence_label, stretch=self.title_label
        )
        header = layouts.create_column(title_row, self.context_preview, spacing=0)
        header.setContentsMargins(10, 0, 10, 0)
        self.setLayout(
            layouts.create_column(header, self.choice_list, self._decision_controls, spacing=6)
        )

    def show_message(self, title: str, message: str) -> None:
        """Show `title` and `message` instead of a word, and disable the decision controls."""
        self._set_word(None, title, "")
        self.context_preview.show_message(message)

    def show_word(self, review: "Review", word: "ReviewWord") -> None:
        """Show `word` with its context, its occurrence number and its candidate spellings."""
        occurrences = review.queue.get_group_words(word)
        occurrence_text = tr(
            "{number} of {count}", number=occurrences.index(word) + 1, count=len(occurrences)
        )
        self._set_word(
            word, word.single_line_spellings[0], occurrence_text if len(occurrences) > 1 else ""
        )
        context_span = Span(max(0, word.start - _CONTEXT_LENGTH), word.end + _CONTEXT_LENGTH)
        self.context_preview.show_edits(
            review.text, context_span, [Edit(word.start, word.end, word.original)]
        )

    def _set_word(self, word: "ReviewWord | None", title: str, occurrence_text: str) -> None:
        self._word = word
        self.title_label.setText(title)
        self.occurrence_label.setText(occurrence_text)
        self.choice_list.word_model.setStringList(list(word.choices) if word else [])
        self._decision_controls.setEnabled(word is not None)
        self._set_spelling(word.single_line_spellings[1] if word else "")

    def _set_spelling(self, spelling: str) -> None:
        """Put `spelling` in the field and select it, so that typing replaces it."""
        self.spelling_field.setText(spelling)
        self.spelling_field.selectAll()
        self._select_typed_choice()

    def _select_choice(self, row: int) -> None:
        choices = self.choice_list.word_model.stringList()
        self._set_spelling(choices[row % len(choices)])

    def _select_typed_choice(self) -> None:
        choices, typed_spelling = (
            self.choice_list.word_model.stringList(),
            self.spelling_field.text(),
        )
        self.choice_list.select_row(
            choices.index(typed_spelling) if typed_spelling in choices else -1
        )

    def _get_choice_entry(self, row: int) -> WordListEntry:
        assert self._word
        word = self._word
        display_text, spelling = list(word.choices.items())[row]
        notes = []
        if spelling == word.original:
            notes.append(tr("original"))
        if word.decision and spelling == word.spelling:
            notes.append(tr("decided"))
        elif word.analogy and spelling == word.analogy.spelling:
            notes.append(tr("proposed, like “{word}”", word=word.analogy.example_form))
        elif spelling == word.proposal and not (word.is_certain and notes):
            notes.append(tr("proposed, {percent}%", percent=int(100 * word.confidence)))
        return WordListEntry(display_text, " · ".join(notes))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """In the spelling field, accept on Enter, change choice on Up or Down, revert on Escape."""
        key = event.key()
        if not self.spelling_field.hasFocus():
            super().keyPressEvent(event)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.accept_requested.emit(Qt.KeyboardModifier.ShiftModifier in event.modifiers())
        elif key in _ROW_STEP_BY_KEY:
            self._select_choice(
                self.choice_list.current_row + _ROW_STEP_BY_KEY[key]
                if self.choice_list.current_row >= 0
                else 0
            )
        elif key == Qt.Key.Key_Escape and self._word and self.spelling_field.isModified():
            self._set_spelling(self._word.single_line_spellings[1])
        else:
            super().keyPressEvent(event)
