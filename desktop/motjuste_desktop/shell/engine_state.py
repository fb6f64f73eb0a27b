"""Keep the engine ready for the next request: its settings, its models, the text's profile."""

from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from motjuste.engine import Engine
from motjuste.engine.worker import PickledProfile
from motjuste.errors import MotjusteError
from motjuste.substitution.results import ModelStatus, Suggestions
from motjuste.text.sampling import sample_text
from motjuste_desktop.editor.document import EditorDocument
from motjuste_desktop.editor.text_editor import TextEditor
from motjuste_desktop.preferences import Preferences
from motjuste_desktop.tasks.engine_client import EngineClient
from motjuste_desktop.tasks.error_reporter import get_error_reporter
from motjuste_desktop.tasks.latest_task import LatestTask

_PROFILE_DEBOUNCE_MS = 1000
# The fraction of the text that must be edited before its period and spelling profile are
# recomputed.
_REPROFILE_EDIT_RATIO = 0.05


class ActiveModel(NamedTuple):
    """The name of the model that the engine uses, and its device."""

    model: str
    device: str


class EngineState(QObject):
    """Track the engine's model and period, and reload it when the document or settings change.

    `active_model` is None while a model loads. `reconfigured` means that earlier results are stale.
    """

    changed = Signal()
    reconfigured = Signal()
    error_reported = Signal(object)

    def __init__(
        self, engine_client: EngineClient, editor: TextEditor, preferences: Preferences
    ) -> None:
        super().__init__(editor)
        self.active_model: ActiveModel | None = None
        self._engine_client = engine_client
        self._editor = editor
        self._preferences = preferences
        self._loaded_period: str | None = None
        self._latest_warm_up = LatestTask(self)
        self._reported_error_keys: set[str] = set()
        self._profile_timer = QTimer(self, singleShot=True, interval=_PROFILE_DEBOUNCE_MS)
        self._profile_timer.timeout.connect(self._request_profile_if_stale)
        editor.textChanged.connect(self._profile_timer.start)
        editor.document_switched.connect(self._handle_document_switch)
        engine_client.restarted.connect(self._reset_state)
        get_error_reporter().failed.connect(self.report_error_once)
        preferences.changed.connect(self._handle_preference_change)
        self._reset_state()

    @property
    def period(self) -> str:
        """The period of the current document, selected or detected."""
        if self._selected_period != "auto":
            return self._selected_period
        profile = self._editor.current_document.profile
        return profile.period if profile else "modern"

    @property
    def suggest_options(self) -> dict[str, Any]:
        """The document-level keyword arguments that `Engine.suggest` needs for one paragraph."""
        return {"period": self._selected_period, "profile": self._editor.current_document.profile}

    @property
    def _selected_period(self) -> str:
        document_period = self._editor.current_document.period
        return self._preferences.period if document_period == "auto" else document_period

    def override_period(self, period: str) -> None:
        """Set the period of the current document only."""
        self._editor.current_document.period = period
        self._warm_up()
        self.reconfigured.emit()

    def reload_models(self) -> None:
        """Make the engine reload its models, and emit `reconfigured`."""
        self._reported_error_keys.clear()
        self._engine_client.submit_state_change(Engine.reload_models)
        self._warm_up()
        self.reconfigured.emit()

    def update_from_suggestions(self, suggestions: Suggestions) -> None:
        """Update `active_model` from a final result, since a GPU may have run out of memory."""
        if suggestions.final and suggestions.substitutes and self.active_model:
            self.active_model = ActiveModel(suggestions.model, suggestions.device)
            self.changed.emit()
        self.report_error_once(suggestions.notice)

    def _reset_state(self) -> None:
        self.active_model = self._loaded_period = None
        self._request_profile()

    def _handle_preference_change(self, key: str) -> None:
        if key in ("engine_fields", "period"):
            self._reported_error_keys.clear()
            self._engine_client.apply_settings(self._preferences.engine_settings)
            self._warm_up()
            self.reconfigured.emit()

    def _handle_document_switch(self) -> None:
        """Request the document's profile, unless it has one from an earlier visit to its tab."""
        document = self._editor.current_document
        if document.profile:
            self._sync_loaded_period(document)
            self._profile_timer.start()
        else:
            self._request_profile()

    def _request_profile_if_stale(self) -> None:
        length = self._editor.document().characterCount()
        if self._editor.current_document.edited_character_count > _REPROFILE_EDIT_RATIO * length:
            self._request_profile()

    def _request_profile(self) -> None:
        document = self._editor.current_document
        document.edited_character_count = 0
        compute_profile = partial(PickledProfile.from_text, sample_text(document.text))
        task = self._engine_client.submit_call(compute_profile).on_failure(self.report_error_once)
        task.add_callbacks(
            partial(self._store_profile, document), lambda _: self._sync_loaded_period(document)
        )
        self.changed.emit()

    def _store_profile(self, document: EditorDocument, profile: PickledProfile) -> None:
        document.profile = profile
        self._sync_loaded_period(document)

    def _sync_loaded_period(self, document: EditorDocument) -> None:
        if document is self._editor.current_document and self._loaded_period != self.period:
            self._warm_up()
        self.changed.emit()

    def _warm_up(self) -> None:
        self.active_model = None
        self._loaded_period = self.period
        task = self._engine_client.submit_encoder_call(partial(Engine.warm_up, period=self.period))
        self._latest_warm_up.track_task(task)
        task.add_callbacks(self._store_active_model, self._handle_load_failure)
        self.changed.emit()

    def _store_active_model(self, status: ModelStatus) -> None:
        self.active_model = ActiveModel(status.model, status.device)
        self.report_error_once(status.notice)
        self.changed.emit()

    def _handle_load_failure(self, error: MotjusteError) -> None:
        self.active_model = ActiveModel("none", "cpu")
        self.report_error_once(error)
        self.changed.emit()

    def report_error_once(self, error: MotjusteError | None) -> None:
        """Emit `error_reported` with `error`, unless the same error was already reported."""
        if error and (key := f"{error}{error.details}") not in self._reported_error_keys:
            self._reported_error_keys.add(key)
            self.error_reported.emit(error)
