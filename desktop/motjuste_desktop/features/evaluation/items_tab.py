"""The tab that lists a run's items: each sentence with its gold substitutes and the answers."""

from collections.abc import Iterable, Sequence
from itertools import chain

from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QTextEdit

from motjuste.evaluation.runs import ItemOutcome
from motjuste.evaluation.semdis import BenchmarkItem
from motjuste.text.edits import Span
from motjuste_desktop.features.evaluation.tasks import ScoredOutcome
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import create_button, create_label
from motjuste_desktop.widgets.layouts import create_column, create_row
from motjuste_desktop.widgets.numbers import format_number
from motjuste_desktop.widgets.pages import PlaceholderStack
from motjuste_desktop.widgets.styled_text import StyledSegment, set_styled_text
from motjuste_desktop.widgets.table import RecordTable, TableColumn
from motjuste_desktop.widgets.theme import create_serif_font

# Truncating the left context to this length keeps the target visible in a cell.
_MAX_LEFT_CONTEXT_LENGTH = 40


def format_sentence(item: BenchmarkItem, max_left_length: int | None = None) -> list[StyledSegment]:
    """Return the sentence of `item` as styled text, with its target highlighted.

    If `max_left_length` is given, the left context is cut to about that many characters.
    """
    left_context = item.text[: item.start]
    if max_left_length and len(left_context) > max_left_length:
        left_context = "… " + left_context[-max_left_length:].partition(" ")[2]
    target = StyledSegment(item.text[item.start : item.end], "target")
    return [StyledSegment(left_context), target, StyledSegment(item.text[item.end :])]


def format_item_name(item: BenchmarkItem) -> list[StyledSegment]:
    """Return the target word and ID of `item` as two lines of styled text."""
    return [StyledSegment(item.word), StyledSegment(f"\n{item.id}", "muted")]


def format_answers(outcome: ItemOutcome) -> list[StyledSegment]:
    """Return the answers of `outcome` as styled text, with those in the gold highlighted."""
    gold = outcome.item.gold
    styled_answers = (
        [StyledSegment(answer, "marked" if answer in gold else "plain")]
        for answer in outcome.answers
    )
    return _join_with_commas(styled_answers) or [StyledSegment(tr("No answer"), "muted")]


def _format_gold(outcome: ItemOutcome) -> list[StyledSegment]:
    ranked_gold = sorted(outcome.item.gold.items(), key=lambda entry: -entry[1])
    return _join_with_commas(
        [
            StyledSegment(lemma, "marked" if lemma in outcome.answers else "plain"),
            StyledSegment("\u00a0" + format_number(score, 2 if score % 1 else 0), "muted"),
        ]
        for lemma, score in ranked_gold
    )


def _join_with_commas(entries: Iterable[list[StyledSegment]]) -> list[StyledSegment]:
    return list(chain.from_iterable([StyledSegment(", "), *entry] for entry in entries))[1:]


def _create_score_column(title: str, measure: str) -> TableColumn:
    def get_score(scored_outcome: ScoredOutcome) -> float:
        return float(getattr(scored_outcome.measures, measure))

    return TableColumn(
        title, lambda scored_outcome: format_number(get_score(scored_outcome), 2), 4, get_score
    )


class ItemsTab(PlaceholderStack):
    """List the items of a run with their scores, and show the selected one in full.

    `selection_changed` carries the selected outcome or None, and `sentence_opened` a sentence and
    the span of its target.
    """

    selection_changed = Signal(object)
    sentence_opened = Signal(object, object)
    plot_requested = Signal()

    def __init__(self) -> None:
        super().__init__(tr("The sentences of a run will show here, with the gold and our list."))
        self.table = RecordTable(tr("Items"), line_count=3)
        self.table.set_columns(
            TableColumn(
                tr("Item"),
                lambda record: format_item_name(record.outcome.item),
                12,
                lambda record: record.outcome.item.word,
            ),
            TableColumn(
                tr("Sentence"),
                lambda record: format_sentence(record.outcome.item, _MAX_LEFT_CONTEXT_LENGTH),
            ),
            TableColumn(tr("Gold"), lambda record: _format_gold(record.outcome), 22),
            TableColumn(tr("Answers"), lambda record: format_answers(record.outcome)),
            _create_score_column("BEST", "best"),
            _create_score_column("OOT", "oot"),
        )
        self.detail_view = QTextEdit(readOnly=True, tabChangesFocus=True)
        self.detail_view.setAccessibleName(tr("Item"))
        self.detail_view.setFont(create_serif_font(15))
        self.detail_view.setFixedHeight(4 * self.detail_view.fontMetrics().lineSpacing() + 18)
        self.open_button = create_button(tr("Open in the &Editor"), self._open_selected_sentence)
        self.plot_button = create_button(tr("Plot the &Layers"), self.plot_requested.emit)
        hint = create_label(tr("Hits are in colour. Click a heading to sort."), "muted")
        footer = create_row(hint, None, self.open_button, self.plot_button)
        self.content.setLayout(
            create_column(self.table, self.detail_view, footer, stretch=self.table)
        )
        self.table.selection_changed.connect(self._on_selection_changed)
        self.table.row_activated.connect(self._open_selected_sentence)

    @property
    def selected_outcome(self) -> ItemOutcome | None:
        """The outcome of the selected row, or None."""
        return next((record.outcome for record in self.table.selected_records), None)

    def show_items(self, items: Sequence[ScoredOutcome]) -> None:
        """Fill the table with `items`, and select the first."""
        self.set_content_visible(bool(items))
        self.table.set_records(items)
        self.table.selectRow(0)

    def move_selection(self, row_step: int) -> None:
        """Move the selection by `row_step` rows, wrapping around at either end."""
        self.table.selectRow((self.table.currentIndex().row() + row_step) % len(self.table.records))

    def _on_selection_changed(self) -> None:
        self._show_detail()
        for item_button in (self.open_button, self.plot_button):
            item_button.setEnabled(self.selected_outcome is not None)
        self.selection_changed.emit(self.selected_outcome)

    def _show_detail(self) -> None:
        pieces = []
        if outcome := self.selected_outcome:
            pieces += format_sentence(outcome.item)
            pieces += [StyledSegment("\n" + tr("Gold") + "\t", "muted"), *_format_gold(outcome)]
            pieces += [
                StyledSegment("\n" + tr("Answers") + "\t", "muted"),
                *format_answers(outcome),
            ]
        set_styled_text(self.detail_view.document(), pieces, self.palette())
        self.detail_view.moveCursor(self.detail_view.textCursor().MoveOperation.Start)

    def _open_selected_sentence(self) -> None:
        if outcome := self.selected_outcome:
            self.sentence_opened.emit(outcome.item.text, Span(outcome.item.start, outcome.item.end))

    def changeEvent(self, event: QEvent) -> None:
        """Render the detail view again when the palette changes."""
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.is_content_visible:
            self._show_detail()
