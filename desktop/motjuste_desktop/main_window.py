"""The composition root: it creates the shared components and passes them to each feature."""

from PySide6.QtCore import QByteArray, QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QSplitter

from motjuste_desktop.context import EditorContext, EditorEvents, Feature
from motjuste_desktop.editor.deleted_notes import DeletedNoteMarker
from motjuste_desktop.editor.protection import ProtectedSpans
from motjuste_desktop.editor.text_editor import TextEditor, get_dragged_path
from motjuste_desktop.features.about import AboutController
from motjuste_desktop.features.annotation.launcher import AnnotationController
from motjuste_desktop.features.appearance import AppearanceController
from motjuste_desktop.features.dictionary.controller import DictionaryController
from motjuste_desktop.features.evaluation.launcher import EvaluationController
from motjuste_desktop.features.guide import GuideController
from motjuste_desktop.features.libreoffice import LibreOfficeController
from motjuste_desktop.features.models.controller import ModelsController
from motjuste_desktop.features.printing import PrintController
from motjuste_desktop.features.proofreading.controller import ProofreadingController
from motjuste_desktop.features.review.controller import ReviewController
from motjuste_desktop.features.settings import SettingsController
from motjuste_desktop.features.substitution.controller import SubstitutionController
from motjuste_desktop.features.word_count import WordCountLabel
from motjuste_desktop.files.controller import FileController
from motjuste_desktop.files.tracked_changes import TrackedChangesController
from motjuste_desktop.preferences import Preferences
from motjuste_desktop.shell.document_tabs import DocumentTabBar
from motjuste_desktop.shell.engine_state import EngineState
from motjuste_desktop.shell.menus import MenuRegistry
from motjuste_desktop.shell.page_stack import PageStack
from motjuste_desktop.shell.side_panel import SidePanel
from motjuste_desktop.shell.status_bar import StatusBar
from motjuste_desktop.tasks.engine_client import EngineClient
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import create_frame
from motjuste_desktop.widgets.layouts import create_column
from motjuste_desktop.widgets.message_banner import MessageBanner


class MainWindow(QMainWindow):
    """Create, lay out and connect the editor's components and features."""

    def __init__(self, preferences: Preferences, engine_client: EngineClient) -> None:
        super().__init__()
        self.preferences, self.engine_client = preferences, engine_client
        self.editor = TextEditor()
        self.tabs = DocumentTabBar(self, self.editor)
        self.panels = SidePanel()
        self.banner = MessageBanner()
        self.engine_state = EngineState(engine_client, self.editor, preferences)
        self.files = FileController(self, self.editor, self.tabs, preferences)
        self.deleted_notes = DeletedNoteMarker(self.editor)
        self.word_count_label = WordCountLabel(self.editor)
        self.status_bar = StatusBar(self.engine_state, self.word_count_label)
        self.menus = MenuRegistry(self.menuBar(), self.editor, preferences)
        self.events = EditorEvents(self)
        self._build_layout()
        self._connect_signals()
        self._add_features(self._create_context())
        # Last, so that the status bar follows the features' panels in the tab order.
        self.setStatusBar(self.status_bar)
        self.editor.setFocus()

    def _create_context(self) -> EditorContext:
        return EditorContext(
            root_widget=self,
            editor=self.editor,
            protection=ProtectedSpans(self.editor),
            tabs=self.tabs,
            files=self.files,
            menus=self.menus,
            panels=self.panels,
            pages=self.pages,
            status_bar=self.status_bar,
            banner=self.banner,
            engine_client=self.engine_client,
            engine_state=self.engine_state,
            preferences=self.preferences,
            events=self.events,
        )

    def _add_features(self, context: EditorContext) -> None:
        self.dictionary = DictionaryController(context)
        self.substitution = SubstitutionController(context)
        self.models = ModelsController(context)
        self.evaluation = EvaluationController(context)
        self.tracked_changes = TrackedChangesController(
            self, self.editor, self.files, self.preferences
        )
        self.status_bar.add_indicator(self.tracked_changes.status_button)
        self.printing = PrintController(context)
        self.appearance = AppearanceController(context)
        self.proofreading = ProofreadingController(context)
        self.review = ReviewController(context)
        self.annotation = AnnotationController(context)
        self.libreoffice = LibreOfficeController(context)
        self.settings = SettingsController(context)
        self.guide = GuideController(context)
        self.about = AboutController(context)
        # This order is the order of the actions in each menu.
        features: list[Feature] = [
            self.guide,
            self.about,
            self.files,
            self.tracked_changes,
            self.printing,
            self.appearance,
            self.tabs,
            self.substitution,
            self.dictionary,
            self.proofreading,
            self.review,
            self.annotation,
            self.evaluation,
            self.models,
            self.libreoffice,
            self.settings,
        ]
        for feature in features:
            feature.add_actions(self.menus)

    def _connect_signals(self) -> None:
        for error_signal in (self.engine_state.error_reported, self.files.recovery.failed):
            error_signal.connect(self.banner.show_error)
        self.files.operation_queue.status_changed.connect(self.status_bar.showMessage)
        self.events.models_changed.connect(self.engine_state.reload_models)
        self.editor.boundary_guard.edit_rejected.connect(self._show_edit_rejected_message)
        self.engine_client.restarted.connect(self._show_engine_restarted_message)
        self.engine_client.restart_limit_reached.connect(self._show_engine_failed_message)
        self.editor.escape_pressed.connect(self.banner.hide)

    def _build_layout(self) -> None:
        editor_page, banner_layout = (
            create_frame("page"),
            create_column(self.files.watcher.banner, self.banner),
        )
        banner_layout.setContentsMargins(16, 8, 16, 12)
        editor_page.setLayout(
            create_column(self.tabs, self.editor, banner_layout, stretch=self.editor, spacing=0)
        )
        self.splitter = QSplitter(handleWidth=1, childrenCollapsible=False)
        self.splitter.addWidget(editor_page)
        self.splitter.addWidget(self.panels)
        self.splitter.setStretchFactor(0, 1)
        self.splitter.setSizes([780, 380])
        self.splitter.restoreState(QByteArray.fromHex(self.preferences.splitter_state.encode()))
        self.pages = PageStack(self.splitter)
        self.setCentralWidget(self.pages)
        self.setAcceptDrops(True)
        self.setMinimumSize(720, 480)
        self.resize(QSize(1160, 760).boundedTo(self.screen().availableSize() * 0.92))
        self.restoreGeometry(QByteArray.fromHex(self.preferences.window_geometry.encode()))

    def _show_edit_rejected_message(self) -> None:
        message = tr(
            "The edges of cells, sections and notes stay in place here. Change the text between "
            "them, or use Word or LibreOffice."
        )
        self.banner.show_message(message)

    def _show_engine_restarted_message(self) -> None:
        self.banner.show_message(
            tr("The engine stopped and was started again. Your text is intact.")
        )

    def _show_engine_failed_message(self) -> None:
        message = tr(
            "The engine keeps stopping, perhaps for lack of memory. Your text is intact. "
            "Close other programs or remove the model, then click a word."
        )
        self.banner.show_message(message, tr("See the Models…"), self.models.show_dialog)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """Accept a drag that carries a local file."""
        event.setAccepted(get_dragged_path(event.mimeData()) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        """Open the dropped file."""
        if path := get_dragged_path(event.mimeData()):
            self.editor.file_dropped.emit(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        """Close if every controller agrees, and store the window's geometry."""
        controllers = self.evaluation, self.annotation, self.files
        event.setAccepted(all(controller.confirm_close() for controller in controllers))
        if event.isAccepted():
            self.appearance.exit_focus_mode()
            self.preferences.window_geometry = bytes(self.saveGeometry().data()).hex()
            self.preferences.splitter_state = bytes(self.splitter.saveState().data()).hex()
