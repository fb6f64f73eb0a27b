"""Connects the model store to the Tools menu, the status bar and the message banner."""

from functools import cached_property

from PySide6.QtCore import QObject

from motjuste.encoders import catalogue
from motjuste.errors import MotjusteError
from motjuste_desktop.context import EditorContext
from motjuste_desktop.features.models.dialog import ModelsDialog
from motjuste_desktop.features.models.model_store import ModelStore
from motjuste_desktop.shell.menus import MenuRegistry
from motjuste_desktop.translation import tr


class ModelsController(QObject):
    """Own the model store and its dialog, and offer a download once if no model is installed."""

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context.root_widget)
        self._window, self._banner = context.root_widget, context.banner
        status_bar, preferences = context.status_bar, context.preferences
        self.model_store = ModelStore(self)
        self.model_store.models_changed.connect(context.events.models_changed)
        self.model_store.changed.connect(
            lambda: status_bar.set_download_progress(self.model_store.download_progress)
        )
        status_bar.models_requested.connect(self.show_dialog)
        self.model_store.download_failed.connect(self._on_download_failed)
        self._status_bar, self._preferences = status_bar, preferences
        self.model_store.availability_reported.connect(self._store_availability)
        status_bar.set_unavailable_models(preferences.unavailable_models)
        if not preferences.was_model_offered and not catalogue.usable("modern"):
            preferences.was_model_offered = True
            offer_message = tr(
                "Substitutes come from the dictionaries for now. "
                "A language model would rank them better. Download one?"
            )
            self._banner.show_message(offer_message, tr("See the Models…"), self.show_dialog)

    @cached_property
    def dialog(self) -> ModelsDialog:
        """The models dialog, which is built on first use."""
        return ModelsDialog(self._window, self.model_store)

    def add_actions(self, menus: MenuRegistry) -> None:
        """Add the Language Models action to the Tools menu."""
        menus.add_action(menus.tools_menu, tr("Language &Models…"), self.show_dialog)

    def show_dialog(self) -> None:
        """Show the models dialog."""
        self.dialog.show_dialog()

    def _store_availability(self, name: str, is_available: bool) -> None:
        other_names = [other for other in self._preferences.unavailable_models if other != name]
        self._preferences.unavailable_models = other_names if is_available else [*other_names, name]
        self._status_bar.set_unavailable_models(self._preferences.unavailable_models)

    def _on_download_failed(self, error: MotjusteError) -> None:
        if not self.dialog.isVisible():
            self._banner.show_error(error, tr("See the Models…"), self.show_dialog)
