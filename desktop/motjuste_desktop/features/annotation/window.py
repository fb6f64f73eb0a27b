"""The annotation window: the tokens, concordance, names and frequencies of the current document."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QWidget

from motjuste.annotation.annotated import Annotated
from motjuste.annotation.concordance import ConcordanceLine
from motjuste.text.diff import OffsetMapper
from motjuste.text.edits import Span
from motjuste_desktop.context import EditorContext
from motjuste_desktop.features.annotation.concordance_page import ConcordancePage
from motjuste_desktop.features.annotation.frequencies_page import FrequenciesPage
from motjuste_desktop.features.annotation.import_export import (
    AnnotationImportExport,
    get_export_format_names,
)
from motjuste_desktop.features.annotation.names_page import NamesPage
from motjuste_desktop.features.annotation.session import AnnotationSession
from motjuste_desktop.features.annotation.tokens_page import TokensPage
from motjuste_desktop.features.annotation.word_analysis import get_whole_text_range
from motjuste_desktop.shell.menus import StandardKey
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import create_button, raise_window
from motjuste_desktop.widgets.dialogs import StandardButton, ask_question
from motjuste_desktop.widgets.job_panel import JobPanel
from motjuste_desktop.widgets.layouts import create_column, create_row
from motjuste_desktop.widgets.letter_palette import open_letter_palette
from motjuste_desktop.widgets.pages import PageTabs, configure_tool_window


class AnnotationWindow(QWidget):
    """Show the annotation of the current document, and refresh it on each activation."""

    def __init__(self, context: EditorContext) -> None:
        super().__init__()
        self._context = context
        self._pending_offset: int | None = None
        self.activity = JobPanel()
        self.session = session = AnnotationSession(context, self.activity)
        self.import_export = AnnotationImportExport(
            self, session, context.files.get_default_directory
        )
        self.tokens_page, self.names_page = TokensPage(session), NamesPage(session)
        self.concordance_page = ConcordancePage(session, context.engine_client)
        pages = {tr("Tokens"): self.tokens_page, tr("Concordance"): self.concordance_page}
        self.frequencies_page = FrequenciesPage(session, context.engine_client)
        self.pages = PageTabs(
            pages | {tr("Names"): self.names_page, tr("Frequencies"): self.frequencies_page}
        )
        self.pages.setCornerWidget(self._build_command_bar())
        self.setLayout(create_column(self.pages, self.activity, stretch=self.pages, spacing=0))
        self.setMinimumSize(1000, 540)
        configure_tool_window(self)
        QShortcut(QKeySequence("F9"), self, session.refresh_annotation)
        QShortcut(QKeySequence("Ctrl+L"), self, lambda: open_letter_palette(self.focusWidget()))
        self.pages.currentChanged.connect(lambda: self.pages.currentWidget().setFocus())
        self.tokens_page.token_opened.connect(self._show_span)
        self.names_page.mention_opened.connect(self._show_span)
        self.concordance_page.line_opened.connect(self._show_line)
        self.concordance_page.correction_requested.connect(
            lambda line: self.show_token_at(line.start)
        )
        self.concordance_page.export_requested.connect(
            lambda: self.import_export.export_concordance(self.concordance_page.table.records)
        )
        self.frequencies_page.table_export_requested.connect(
            lambda result: self.import_export.export_table("frequencies.csv", result.table.encode)
        )
        self.frequencies_page.chart_export_requested.connect(
            lambda result: self.import_export.export_chart(result.chart_svg)
        )
        session.annotation_replaced.connect(self._refresh_controls)
        session.changed.connect(self._refresh_controls)
        session.annotation_replaced.emit()

    def _build_command_bar(self) -> QWidget:
        self.undo_button = create_button(tr("Undo"), self._undo_decision, "quiet")
        self.redo_button = create_button(tr("Redo"), self._redo_decision, "quiet")
        QShortcut(StandardKey.Undo, self, self.undo_button.click)
        QShortcut(StandardKey.Redo, self, self.redo_button.click)
        self.restart_button = create_button(tr("Start Again…"), self._discard_decisions, "quiet")
        self.import_button = create_button(tr("&Import…"), self.import_export.import_table, "quiet")
        self.import_button.setToolTip(tr("Take the corrections of a Pyrrha table"))
        self.export_button = create_button(tr("E&xport"), lambda: None, "menu")
        self.export_button.setMenu(menu := QMenu(self))
        for format, name in get_export_format_names().items():
            menu.addAction(f"{name}…", partial(self.import_export.export_annotation, format))
        menu.addAction(tr("Index of names") + "…", self.import_export.export_names)
        command_bar = QWidget()
        command_bar.setLayout(
            create_row(
                self.undo_button,
                self.redo_button,
                self.restart_button,
                self.import_button,
                self.export_button,
            )
        )
        command_bar.setContentsMargins(0, 2, 18, 2)
        return command_bar

    def show_page(self, page: QWidget) -> None:
        """Raise the window on `page`, and tag the text if its annotation is stale."""
        self.pages.setCurrentWidget(page)
        raise_window(self)
        self.session.refresh_annotation()
        page.setFocus()

    def show_token_at(self, offset: int) -> None:
        """Show the tokens page, and select the token at `offset` once the text is tagged."""
        self.show_page(self.tokens_page)
        self._pending_offset = offset
        self._refresh_controls()

    def _refresh_controls(self) -> None:
        annotated, name = self.session.annotated, self.session.document.name
        self.setWindowTitle(tr("Annotation of {name}", name=name) + " — motjuste")
        idle_annotation = None if self.session.is_busy else annotated
        self.undo_button.setEnabled(idle_annotation is not None and idle_annotation.can_undo)
        self.redo_button.setEnabled(idle_annotation is not None and idle_annotation.can_redo)
        for command_button in (self.restart_button, self.import_button, self.export_button):
            command_button.setEnabled(idle_annotation is not None)
        if self._pending_offset is not None and not self.session.is_busy:
            self.tokens_page.select_token_at(self._pending_offset)
            self._pending_offset = None

    def _undo_decision(self) -> None:
        if (annotated := self.session.annotated) is not None:
            self.session.apply_history_step(
                tr("Undo") + "…", Annotated.undo, len(annotated.decisions.history.undo_stack[-1])
            )

    def _redo_decision(self) -> None:
        if (annotated := self.session.annotated) is not None:
            self.session.apply_history_step(
                tr("Redo") + "…", Annotated.redo, len(annotated.decisions.history.redo_stack[-1])
            )

    def _discard_decisions(self) -> None:
        question = tr("Forget every correction to the tokens and names of this text?")
        is_confirmed = (
            ask_question(
                self, question, StandardButton.Yes | StandardButton.Cancel, StandardButton.Cancel
            )
            == StandardButton.Yes
        )
        if is_confirmed:
            self.session.run_in_background(tr("Start Again…"), Annotated.discard_decisions)

    def _show_span(self, span: Span) -> None:
        if (annotated := self.session.annotated) is not None:
            self._select_in_editor(annotated.text, span)

    def _show_line(self, line: ConcordanceLine) -> None:
        span, context = Span(line.start, line.end), self._context
        if self.concordance_page.searched_directory is None:
            self._show_span(span)
            return
        context.files.open_file(Path(line.file))
        if context.editor.current_document.has_path(Path(line.file)):
            self._select_in_editor(context.editor.current_document.source.text, span)

    def _select_in_editor(self, original_text: str, span: Span) -> None:
        """Select `span` of `original_text` in the editor, allowing for edits made since."""
        context, editor = self._context, self._context.editor
        text_range = get_whole_text_range(editor)
        context.events.editor_page_requested.emit()
        if current_span := OffsetMapper(original_text, text_range.text).map_span(*span):
            editor.setTextCursor(text_range.select_span(current_span))
            editor.centerCursor()
        raise_window(context.root_widget)

    def changeEvent(self, event: QEvent) -> None:
        """Refresh the annotation when the window becomes active."""
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.session.refresh_annotation()
