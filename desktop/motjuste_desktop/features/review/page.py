"""The review page, which displays a review and forwards the user's decisions to it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QProgressBar, QSplitter, QWidget

from motjuste.errors import MotjusteError
from motjuste_desktop.features.review.line_image_view import LineImageView
from motjuste_desktop.features.review.marks import ReviewMarkLegend
from motjuste_desktop.features.review.parallel_view import MARGIN, ParallelTextView
from motjuste_desktop.features.review.queue_panel import QueuePanel
from motjuste_desktop.features.review.toolbar import ReviewToolbar
from motjuste_desktop.features.review.word_card import ReviewWordCard
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import create_frame, create_label
from motjuste_desktop.widgets.layouts import create_column, create_row
from motjuste_desktop.widgets.message_banner import MessageBanner
from motjuste_desktop.widgets.numbers import format_integer

if TYPE_CHECKING:
    from motjuste.review.service import Review
    from motjuste.review.word import ReviewWord

_PREFETCH_DELAY_MS = 100
_PAGE_STEP_BY_KEY = {Qt.Key.Key_PageUp.value: -1, Qt.Key.Key_PageDown.value: 1}


class ReviewPage(QWidget):
    """Show the parallel text beside the card of the current word and the queue of forms.

    `review` is None while the text is being normalised.
    """

    changed = Signal()
    decisions_changed = Signal()
    exit_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.review: Review | None = None
        self.toolbar = ReviewToolbar()
        self.parallel_view = ParallelTextView()
        self.line_image_view = LineImageView()
        self.card = ReviewWordCard()
        self.queue_panel = QueuePanel()
        self.banner = MessageBanner()
        self.progress_bar = QProgressBar(maximum=0, textVisible=False)
        self.doubtful_count_label = create_label(role="muted")
        self._prefetch_timer = QTimer(self, singleShot=True, interval=_PREFETCH_DELAY_MS)
        self._prefetch_timer.timeout.connect(self._prefetch_occurrences)
        self._build_layout()
        self.parallel_view.offset_clicked.connect(self._select_word_at)
        self.queue_panel.word_selected.connect(self.select_word)
        self.queue_panel.order_switch.value_requested.connect(self.sort_queue)
        self.card.accept_requested.connect(self.accept_spelling)
        self.card.keep_requested.connect(self.keep_original)
        self.toolbar.search_field.returnPressed.connect(self.find_next)

    def _build_layout(self) -> None:
        column_labels = [
            create_label(tr("Original"), "muted"),
            create_label(tr("Normalised"), "muted"),
        ]
        header = create_row(*column_labels, spacing=0)
        header.setContentsMargins(
            0, 7, self.parallel_view.verticalScrollBar().sizeHint().width(), 6
        )
        for index, column_label in enumerate(column_labels):
            column_label.setIndent(MARGIN)
            header.setStretch(index, 1)
        legend = create_row(
            mark_legend := ReviewMarkLegend(), self.doubtful_count_label, stretch=mark_legend
        )
        legend.setAlignment(self.doubtful_count_label, Qt.AlignmentFlag.AlignTop)
        footer = create_column(self.banner, self.progress_bar, legend)
        footer.setContentsMargins(MARGIN, 8, MARGIN, 6)
        text_frame, side_panel = create_frame("page"), QWidget()
        text_widgets = (
            header,
            create_frame("rule"),
            self.parallel_view,
            self.line_image_view,
            create_frame("rule"),
            footer,
        )
        text_frame.setLayout(create_column(*text_widgets, stretch=self.parallel_view, spacing=0))
        side_layout = create_column(
            self.card, create_frame("rule"), self.queue_panel, stretch=self.queue_panel, spacing=10
        )
        side_layout.setContentsMargins(10, 8, 10, 6)
        side_panel.setLayout(side_layout)
        splitter = QSplitter(handleWidth=1, childrenCollapsible=False)
        splitter.addWidget(text_frame)
        splitter.addWidget(side_panel)
        splitter.setStretchFactor(0, 1)
        splitter.setSizes([760, 360])
        self.setLayout(
            create_column(self.toolbar, create_frame("rule"), splitter, stretch=splitter, spacing=0)
        )

    def show_review(self, review: "Review | None") -> None:
        """Display `review`, or a progress bar if it is None."""
        self.review = review
        self.progress_bar.setVisible(review is None)
        self.parallel_view.show_review(review)
        self.line_image_view.show_review(review)
        self._refresh_view()

    def select_word(self, word: "ReviewWord | None") -> None:
        """Make `word` the current word; None is ignored."""
        if self.review and word:
            self.review.current_word = word
            self._refresh_view()

    def accept_spelling(self, everywhere: bool) -> None:
        """Apply the spelling in the field to the current word, or to its form `everywhere`."""
        spelling = self.card.spelling_field.text()
        self._decide_current_word(
            lambda review, word: review.choose_spelling(word, spelling, everywhere)
        )

    def keep_original(self, everywhere: bool) -> None:
        """Keep the original spelling of the current word, or of its form `everywhere`."""
        self._decide_current_word(lambda review, word: review.keep_original(word, everywhere))

    def undo_decision(self) -> None:
        """Undo the last decision."""
        self._modify_review(lambda review: review.undo())

    def redo_decision(self) -> None:
        """Redo the last undone decision."""
        self._modify_review(lambda review: review.redo())

    def sort_queue(self, order: str) -> None:
        """Sort the queue by `order`: "doubt" or "text"."""
        if self.review:
            self.review.set_queue_order(order)
            self._refresh_view()

    def step_form(self, step: int) -> None:
        """Select the next (`step` 1) or previous (-1) form of the queue."""
        if self.review:
            self.select_word(self.review.queue.get_adjacent_form(self.review.current_word, step))

    def step_occurrence(self, step: int) -> None:
        """Select the next (`step` 1) or previous (-1) occurrence of the current form."""
        if self.review and self.review.current_word:
            self.select_word(
                self.review.queue.get_adjacent_occurrence(self.review.current_word, step)
            )

    def step_word(self, step: int) -> None:
        """Select the next (`step` 1) or previous (-1) word of the text.

        Start from the current word or, if it is scrolled out of view, from the first visible row.
        """
        if self.review:
            word, (start, end) = self.review.current_word, self.parallel_view.get_visible_span()
            if word and start <= word.start < end:
                start = word.end if step > 0 else word.start
            self.select_word(self.review.words.find_adjacent_word(start, step))

    def find_next(self) -> None:
        """Select the next occurrence of the form in the search field."""
        if self.review and (form := self.toolbar.search_field.text().strip()):
            word = self.review.find_next_occurrence(form)
            self.select_word(word)
            if word is None:
                self.banner.show_message(tr("“{word}” is not in the original.", word=form))

    def _select_word_at(self, offset: int) -> None:
        assert self.review
        word = self.review.words.find_word_at(offset)
        self.banner.hide()
        self.select_word(word)
        if word is None and self.review.words.is_protected(offset):
            self.banner.show_message(
                tr("The file’s markup protects this word, as in <foreign> or <fw>.")
            )

    def _decide_current_word(self, decide: Callable[["Review", "ReviewWord"], object]) -> None:
        if self.review and (word := self.review.current_word):
            self._modify_review(lambda review: decide(review, word))

    def _modify_review(self, operation: Callable[["Review"], object]) -> None:
        if self.review is None:
            return
        try:
            operation(self.review)
        except MotjusteError as error:
            self.banner.show_error(error)
        else:
            self.banner.hide()
            self._refresh_view()
            self.decisions_changed.emit()

    def _refresh_view(self) -> None:
        review = self.review
        word = review.current_word if review else None
        self.parallel_view.refresh_scroll_range()
        self.line_image_view.show_word(word)
        self.queue_panel.show_queue(review.queue if review else None, word)
        self.doubtful_count_label.setText(
            _format_doubtful_count(review.queue.doubtful_count) if review else ""
        )
        if review is None:
            self.card.show_message(tr("Normalising…"), tr("Escape returns to the text."))
        elif word is None:
            self.card.show_message(
                tr("Nothing left"), tr("Save the edition, or click any word to correct it.")
            )
        else:
            self.card.show_word(review, word)
            self.parallel_view.scroll_to_word(word)
            self._prefetch_timer.start()
        self.focus_spelling_field()
        self.changed.emit()

    def _prefetch_occurrences(self) -> None:
        """Cache the current form's occurrences while the user is idle.

        Finding them is half the cost of deciding a frequent form, such as "de", everywhere.
        """
        if self.review and (word := self.review.current_word):
            self.review.words.find_unreviewed(word.original)

    def focus_spelling_field(self) -> None:
        """Focus the spelling field, or the page itself if the field is disabled."""
        if self.isVisible():
            focus_widget = (
                self.card.spelling_field if self.card.spelling_field.isEnabled() else self
            )
            focus_widget.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Scroll on Page Up or Page Down; on Escape, dismiss the banner or search, or else exit."""
        if event.key() in _PAGE_STEP_BY_KEY:
            self.parallel_view.scroll_by_page(_PAGE_STEP_BY_KEY[event.key()])
        elif event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif self.banner.isVisible() or self.toolbar.search_field.hasFocus():
            self.banner.hide()
            self.focus_spelling_field()
        else:
            self.exit_requested.emit()


def _format_doubtful_count(remaining_count: int) -> str:
    return tr("Doubtful words left: {count}", count=format_integer(remaining_count))
