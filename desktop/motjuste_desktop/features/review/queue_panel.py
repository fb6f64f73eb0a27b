"""The panel that lists the forms to review."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from motjuste_desktop.features.review.marks import get_review_mark
from motjuste_desktop.features.review.word_list import WordListEntry, WordListView
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets import layouts
from motjuste_desktop.widgets.numbers import format_integer
from motjuste_desktop.widgets.segmented_control import SegmentedControl

if TYPE_CHECKING:
    from motjuste.review.queue import ReviewQueue
    from motjuste.review.word import ReviewWord

# The number of forms kept visible below the current one.
_LOOKAHEAD_ROW_COUNT = 3


class QueuePanel(QWidget):
    """List the forms of a review queue in order. `word_selected` carries a word to review."""

    word_selected = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._queue: ReviewQueue | None = None
        self.order_switch = SegmentedControl(
            {"doubt": tr("Doubtful first"), "text": tr("Text order")}
        )
        self.form_list = WordListView(tr("Forms to review"), self._get_list_entry)
        self.form_list.pressed.connect(self._emit_selected_word)
        header = layouts.create_row(self.order_switch, None)
        header.setContentsMargins(10, 0, 10, 0)
        self.setLayout(
            layouts.create_column(header, self.form_list, stretch=self.form_list, spacing=6)
        )

    def show_queue(self, queue: "ReviewQueue | None", word: "ReviewWord | None") -> None:
        """Display `queue`, and select the row of `word` if it has one."""
        groups = queue.groups if queue else []
        if queue is not self._queue or len(groups) != self.form_list.word_model.rowCount():
            self._queue = queue
            self.form_list.word_model.setStringList([group.form for group in groups])
        if queue:
            self.order_switch.set_value(queue.order)
        row = queue.get_group_index(word) if queue and word and word in queue else -1
        if row >= 0 and not self.form_list.underMouse():
            self.form_list.scrollTo(
                self.form_list.word_model.index(min(row + _LOOKAHEAD_ROW_COUNT, len(groups) - 1))
            )
        self.form_list.select_row(row)

    def _emit_selected_word(self, *_: object) -> None:
        if self._queue:
            self.word_selected.emit(self._queue.groups[self.form_list.current_row].representative)

    def _get_list_entry(self, row: int) -> WordListEntry:
        assert self._queue
        group = self._queue.groups[row]
        word, pending_count, total_count = (
            group.representative,
            len(group.pending_words),
            len(group.words),
        )
        if not pending_count:
            note = "✓"
        elif pending_count < total_count:
            note = f"{format_integer(pending_count)} / {format_integer(total_count)}"
        else:
            note = format_integer(total_count)
        original, spelling = word.single_line_spellings
        return WordListEntry(
            original, note, get_review_mark(word), f"  →  {spelling}" if word.is_changed else ""
        )
