"""The models dialog: a card for each hub model, and one for each period's custom directory."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QFrame,
    QLayout,
    QProgressBar,
    QWidget,
)

from motjuste.encoders import catalogue
from motjuste_desktop.features.models.model_store import HUB_MODEL_NAMES, ModelStore
from motjuste_desktop.files.dialogs import prompt_directory
from motjuste_desktop.translation import tr, translate_error
from motjuste_desktop.widgets.controls import (
    create_button,
    create_label,
    escape_tooltip,
    raise_window,
)
from motjuste_desktop.widgets.details_button import DetailsButton
from motjuste_desktop.widgets.dialogs import StandardButton, ask_question, set_dialog_layout
from motjuste_desktop.widgets.display_names import (
    format_file_size,
    get_model_label,
    get_period_label,
)
from motjuste_desktop.widgets.layouts import create_column, create_row

_DIALOG_WIDTH = 640


class _BaseModelCard(QFrame):
    """A card with a title, a status, two buttons and the store's error for `key`."""

    def __init__(self, model_store: ModelStore, key: str, title: str) -> None:
        super().__init__()
        self._model_store, self._key = model_store, key
        self.setProperty("role", "card")
        self.status_label = create_label(role="muted")
        self.status_label.setMinimumWidth(1)
        self.error_label = create_label(role="alert", wrap=True)
        self.details_button = DetailsButton()
        self.add_button = create_button("", self._on_add_clicked)
        self.remove_button = create_button("", self._on_remove_clicked)
        labels = create_column(create_label(title, "heading"), self.status_label, spacing=3)
        header = create_row(labels, self.details_button, self.remove_button, self.add_button)
        header.setStretch(0, 1)
        self._layout = create_column(header, self.error_label)
        self._layout.setContentsMargins(14, 10, 12, 10)
        self.setLayout(self._layout)
        model_store.changed.connect(self.refresh_status)

    def refresh_status(self) -> None:
        """Update the card from the model store."""
        error = self._model_store.errors.get(self._key)
        self.error_label.setText(translate_error(error) if error else "")
        self.error_label.setVisible(error is not None)
        self.details_button.set_error(error)

    def _on_add_clicked(self) -> None:
        raise NotImplementedError

    def _on_remove_clicked(self) -> None:
        raise NotImplementedError


class HubModelCard(_BaseModelCard):
    """Show a hub model's status, and download, cancel or remove it."""

    def __init__(self, model_store: ModelStore, name: str) -> None:
        super().__init__(model_store, name, get_model_label(name))
        self.setToolTip(escape_tooltip(name))
        self.progress_bar = QProgressBar(textVisible=False, maximum=1000)
        self._layout.addWidget(self.progress_bar)

    def refresh_status(self) -> None:
        """Update the status, the progress bar and the buttons from the model store."""
        model_store, name = self._model_store, self._key
        is_installed, is_busy = model_store.is_installed(name, name), name in model_store.jobs
        super().refresh_status()
        is_downloading = name in model_store.download_progress
        self.progress_bar.setVisible(is_downloading)
        if is_downloading:
            downloaded_bytes, total_bytes = model_store.download_progress[name]
            self.progress_bar.setValue(1000 * downloaded_bytes // (total_bytes or 1))
            status = tr(
                "{done} of {total}",
                done=format_file_size(downloaded_bytes),
                total=format_file_size(total_bytes),
            )
            status = status if total_bytes else tr("Connecting…")
        elif is_busy:
            status = tr("Removing…")
        elif is_installed:
            status = tr("Installed")
        else:
            status = (
                format_file_size(model_store.download_sizes[name])
                if name in model_store.download_sizes
                else tr("Not installed")
            )
        self.status_label.setText(f"{_describe_model_purpose(name)}  ·  {status}")
        download_text = tr("Resume") if model_store.has_cached_files(name) else tr("Download")
        self.add_button.setText(tr("Try Again") if name in model_store.errors else download_text)
        self.add_button.setVisible(not is_installed and not is_busy)
        self.remove_button.setText(tr("Cancel") if is_downloading else tr("Remove"))
        self.remove_button.setVisible(
            is_downloading or (model_store.has_cached_files(name) and not is_busy)
        )

    def _on_add_clicked(self) -> None:
        self._model_store.download_model(self._key)

    def _on_remove_clicked(self) -> None:
        if job := self._model_store.jobs.get(self._key):
            job.cancel()
            return
        question = tr(
            "Remove {model}? Other programs that share the Hugging Face cache lose it too.",
            model=get_model_label(self._key),
        )
        if (
            ask_question(self, question, StandardButton.Yes | StandardButton.No, StandardButton.No)
            == StandardButton.Yes
        ):
            self._model_store.remove_model(self._key)


class ModelDirectoryCard(_BaseModelCard):
    """Show, choose or clear the custom model directory of a period."""

    def __init__(self, model_store: ModelStore, period: str) -> None:
        super().__init__(model_store, period, get_period_label(period))
        self.add_button.setText(tr("Choose a Folder…"))
        self.remove_button.setText(tr("Forget"))

    def refresh_status(self) -> None:
        """Validate the chosen directory, and show its path and any error."""
        directory = catalogue.get_custom_model_directory(self._key)
        if directory:
            self._model_store.is_installed(self._key, directory)
        super().refresh_status()
        text = str(directory) if directory else tr("No folder chosen")
        self.status_label.setText(
            self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideLeft, 320)
        )
        self.status_label.setToolTip(escape_tooltip(text))
        self.remove_button.setVisible(directory is not None)

    def _on_add_clicked(self) -> None:
        if directory := prompt_directory(self, tr("The Folder of a Model")):
            self._model_store.set_model_directory(self._key, directory)

    def _on_remove_clicked(self) -> None:
        self._model_store.set_model_directory(self._key, None)


class ModelsDialog(QDialog):
    """List the hub models and the custom model directories."""

    def __init__(self, parent: QWidget, model_store: ModelStore) -> None:
        super().__init__(parent)
        self._model_store = model_store
        self.setWindowTitle(tr("Language Models"))
        self.model_cards = {name: HubModelCard(model_store, name) for name in HUB_MODEL_NAMES}
        self.directory_cards = {
            period: ModelDirectoryCard(model_store, period) for period in catalogue.PREFERRED_MODELS
        }
        introduction = create_label(
            tr(
                "A language model reads your sentence to rank the substitutes. It is downloaded "
                "once from huggingface.co and works offline: your texts are never sent."
            ),
            wrap=True,
        )
        introduction.setFixedWidth(_DIALOG_WIDTH)
        directories_label = create_label(tr("A model in a folder of your own comes before these."))
        directories_label.setContentsMargins(0, 8, 0, 0)
        cards = create_column(
            *self.model_cards.values(), directories_label, *self.directory_cards.values()
        )
        set_dialog_layout(
            self, introduction, cards, create_row(None, create_button(tr("Close"), self.close))
        )
        if layout := self.layout():
            layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)

    def show_dialog(self) -> None:
        """Request the download sizes, and show the dialog without blocking the editor."""
        self._model_store.request_download_sizes()
        self._model_store.changed.emit()
        raise_window(self)


def _describe_model_purpose(name: str) -> str:
    modern_models = catalogue.PREFERRED_MODELS["modern"]
    if name not in modern_models:
        return tr("Best for Early Modern French")
    if name == modern_models[0]:
        return tr("Best for modern French")
    return tr("The stand-in for both periods")
