"""The tab of answer-to-target similarity by layer, as in Table 1 of Espasa et al. (2022)."""

from functools import partial

from PySide6.QtCore import QCoreApplication, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget

from motjuste.engine.settings import Settings
from motjuste.errors import MotjusteError
from motjuste.evaluation.export import format_marked_sentence
from motjuste.evaluation.running import select_similarity_model
from motjuste.evaluation.runs import ItemOutcome
from motjuste.storage.runs import RunInfo
from motjuste_desktop.features.evaluation import tasks
from motjuste_desktop.features.evaluation.layers_chart import LayersChart, SimilarityCurve
from motjuste_desktop.tasks.engine_client import EngineClient
from motjuste_desktop.tasks.latest_task import LatestTask
from motjuste_desktop.translation import tr, translate_error
from motjuste_desktop.widgets.controls import create_button
from motjuste_desktop.widgets.details_button import DetailsButton
from motjuste_desktop.widgets.display_names import get_model_label
from motjuste_desktop.widgets.layouts import create_column, create_row, create_wrapping_label
from motjuste_desktop.widgets.numbers import format_number
from motjuste_desktop.widgets.pages import PlaceholderStack
from motjuste_desktop.widgets.styled_text import StyledSegment
from motjuste_desktop.widgets.table import RecordTable, TableColumn
from motjuste_desktop.widgets.theme import create_serif_font

_MAX_SENTENCE_LENGTH = 400


def _format_similarity(layer: int, curve: SimilarityCurve) -> str:
    return format_number(curve.values[layer])


class LayersTab(PlaceholderStack):
    """Plot or tabulate the similarities of the selected item's answers.

    The run's model is loaded in a separate engine process when this tab is first visible.
    `step_requested` carries the number of items by which to move.
    """

    step_requested = Signal(int)

    def __init__(self) -> None:
        super().__init__(
            tr("Each answer’s similarity to the target will show here, layer by layer.")
        )
        self._engine_client: EngineClient | None = None
        self._settings = Settings()
        self._outcome: ItemOutcome | None = None
        self._is_stale = False
        self._latest_request = LatestTask(self)
        self.title_label, self.caption_label = (
            create_wrapping_label(role="heading"),
            create_wrapping_label(role="muted"),
        )
        self.sentence_label = create_wrapping_label()
        self.sentence_label.setFont(create_serif_font(15))
        self.previous_button = create_button(tr("Previous"), lambda: self.step_requested.emit(-1))
        self.next_button = create_button(tr("Next"), lambda: self.step_requested.emit(1))
        self.chart, self.table = LayersChart(), RecordTable(tr("Layers"))
        self.plot_view, view_stack = PlaceholderStack(""), QStackedWidget()
        self.table_toggle = create_button(tr("As a Table"), lambda: None)
        self.table_toggle.setCheckable(True)
        self.table_toggle.toggled.connect(view_stack.setCurrentIndex)
        view_stack.addWidget(self.chart)
        view_stack.addWidget(self.table)
        self.plot_view.content.setLayout(
            create_column(view_stack, self.caption_label, stretch=view_stack)
        )
        self.details_button = DetailsButton()
        header = create_row(
            self.title_label,
            self.details_button,
            self.previous_button,
            self.next_button,
            self.table_toggle,
            stretch=self.title_label,
        )
        self.content.setLayout(
            create_column(header, self.sentence_label, self.plot_view, stretch=self.plot_view)
        )
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self.stop_engine)

    def set_run(self, run_info: RunInfo | None) -> None:
        """Use the model and precision of `run_info` for later requests."""
        if run_info:
            self._settings = Settings(
                model=select_similarity_model(run_info),
                precision=run_info.precision or "auto",
                cache=False,
            )

    def show_outcome(self, outcome: ItemOutcome | None) -> None:
        """Show the sentence of `outcome`, and request its similarities if the tab is visible."""
        self._latest_request.cancel()
        self._outcome, self._is_stale = outcome, True
        self.set_content_visible(outcome is not None)
        if outcome:
            self.title_label.setText(f"{outcome.item.word} {outcome.item.id}")
            self.sentence_label.setText(format_marked_sentence(outcome.item)[:_MAX_SENTENCE_LENGTH])
            self._show_message(tr("Asking the model…"))
            self._request_similarities()

    def stop_engine(self) -> None:
        """Stop the engine process to free the model's memory."""
        self._is_stale = self._is_stale or self._latest_request.is_pending
        if self._engine_client:
            self._engine_client.stop()
            self._engine_client.deleteLater()
        self._engine_client = None

    def showEvent(self, event: QShowEvent) -> None:
        """Send the request that was deferred while the tab was hidden."""
        self._request_similarities()

    def _request_similarities(self) -> None:
        outcome = self._outcome
        if not (self._is_stale and outcome and self.isVisible()):
            return
        self._is_stale = False
        if not outcome.answers:
            self._show_message(tr("No answer"))
            return
        if self._engine_client is None:
            self._engine_client = EngineClient(self._settings, self)
            self._engine_client.restarted.connect(self._on_engine_crashed)
        self._engine_client.apply_settings(self._settings)
        task = self._latest_request.track_task(
            self._engine_client.submit_encoder_call(
                partial(tasks.compute_layer_similarities, outcome)
            )
        )
        task.add_callbacks(partial(self._on_similarities_received, outcome), self._show_error)

    def _on_engine_crashed(self) -> None:
        self.stop_engine()
        self._show_message(tr("The task stopped before its end. Try again."))

    def _show_error(self, error: MotjusteError) -> None:
        # Stop this engine, so that the next one detects a model downloaded in the meantime.
        self.stop_engine()
        self._is_stale = True
        self._show_message(translate_error(error))
        self.details_button.set_error(error)

    def _on_similarities_received(
        self, outcome: ItemOutcome, result: tuple[str, dict[str, list[float]]]
    ) -> None:
        model, similarities_by_word = result
        self._show_curves(
            model,
            [
                SimilarityCurve(word, similarities, word in outcome.hits)
                for word, similarities in similarities_by_word.items()
            ],
        )

    def _show_curves(self, model: str, curves: list[SimilarityCurve]) -> None:
        self.chart.show_curves(curves)
        layers = range(len(curves[0].values))
        self.table.set_columns(
            TableColumn(
                "",
                lambda curve: [StyledSegment(curve.name, "marked" if curve.is_hit else "plain")],
                16,
            ),
            *(
                TableColumn(str(layer + 1), partial(_format_similarity, layer), 5)
                for layer in layers
            ),
        )
        self.table.set_records(curves)
        self.caption_label.setText(
            tr(
                "Cosine with the target at each layer of {model}. The answers are in their order, "
                "with hits in bold.",
                model=get_model_label(model),
            )
        )
        self.details_button.set_error(None)
        self.plot_view.set_content_visible(True)

    def _show_message(self, message: str) -> None:
        self.plot_view.placeholder_label.setText(message)
        self.details_button.set_error(None)
        self.plot_view.set_content_visible(False)
