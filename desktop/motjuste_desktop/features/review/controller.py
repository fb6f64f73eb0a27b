"""The review workflow: normalise, review, save. The widgets are imported on first use."""

from collections.abc import Iterator
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from motjuste.errors import MotjusteError
from motjuste.text.edits import Span
from motjuste_desktop.context import EditorContext
from motjuste_desktop.editor.document import EditorDocument
from motjuste_desktop.editor.text_range import TextRange
from motjuste_desktop.features.review.edition_saver import EditionSaver
from motjuste_desktop.features.review.loader import ReviewLoader
from motjuste_desktop.features.review.menu import add_spelling_menu
from motjuste_desktop.shell.menus import MenuRegistry
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import create_button
from motjuste_desktop.widgets.dialogs import StandardButton, ask_question
from motjuste_desktop.widgets.lazy_window import LazyWindow

if TYPE_CHECKING:
    from motjuste.review.service import Review
    from motjuste_desktop.features.review.corrections_dialog import CorrectionsDialog
    from motjuste_desktop.features.review.page import ReviewPage


class ReviewController(QObject):
    """Load, display and save the normalisation review of each open document.

    A hidden review keeps its undo history until its text, level or corrections change.
    """

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context.root_widget)
        self._context, self._editor, self._preferences = (
            context,
            context.editor,
            context.preferences,
        )
        self._lazy_page = LazyWindow(
            context.root_widget, "motjuste_desktop.features.review.commands", self._build_page
        )
        self._reviews_by_document: dict[EditorDocument, Review] = {}
        self._loader = loader = ReviewLoader(context.engine_client, self)
        loader.correction_set_loaded.connect(self._show_correction_set_name)
        loader.review_loaded.connect(self._on_review_loaded)
        loader.failed.connect(self._on_load_failed)
        self.edition_saver = EditionSaver(context.root_widget, context.files.get_default_directory)
        self.edition_saver.saved.connect(self._on_edition_saved)
        self.normalise_button = create_button(tr("Normalise"), self.start_review, "quiet")
        self.normalise_button.hide()
        context.status_bar.add_indicator(self.normalise_button)
        context.engine_state.changed.connect(self._update_normalise_button)
        context.engine_client.restarted.connect(self._on_engine_restarted)
        context.engine_client.restart_limit_reached.connect(self._on_engine_unavailable)
        self._editor.document_switched.connect(self._hide_page)
        context.tabs.document_removed.connect(self._close_review)
        context.events.editor_page_requested.connect(self._return_to_editor_if_reviewing)

    def add_actions(self, menus: MenuRegistry) -> None:
        """Add the Spelling menu."""
        add_spelling_menu(self._context, self.start_review, self.show_corrections)

    @property
    def review(self) -> "Review | None":
        """The review of the current document, or None if none is loaded."""
        return self._reviews_by_document.get(self._editor.current_document)

    @property
    def is_page_visible(self) -> bool:
        """Whether the review page is displayed instead of the editor."""
        return self._context.pages.currentWidget() is self._lazy_page.window

    @property
    def page(self) -> "ReviewPage":
        """The review page, which exists once the first review has begun."""
        assert self._lazy_page.window is not None
        return self._lazy_page.window

    def _build_page(self) -> Iterator["ReviewPage"]:
        from motjuste_desktop.features.review.commands import ReviewActions
        from motjuste_desktop.features.review.page import ReviewPage

        context, page = self._context, ReviewPage()
        self.review_actions = ReviewActions(context, page, self.save_edition, self.restart_review)
        page.decisions_changed.connect(context.events.corrections_changed)
        page.exit_requested.connect(self.return_to_editor)
        page.toolbar.exit_requested.connect(self.return_to_editor)
        page.toolbar.level_switch.value_requested.connect(self.start_review)
        page.toolbar.corrections_requested.connect(self.show_corrections)
        page.toolbar.save_requested.connect(partial(self.save_edition, None))
        context.pages.addWidget(page)
        self.review_actions.set_review_mode(False)
        yield page

    @cached_property
    def corrections_dialog(self) -> "CorrectionsDialog":
        """The corrections dialog, which is built on first use."""
        from motjuste_desktop.features.review.corrections_dialog import CorrectionsDialog

        dialog = CorrectionsDialog(
            self._context.root_widget, self._context.files.get_default_directory
        )
        dialog.corrections_modified.connect(self._invalidate_reviews)
        return dialog

    def show_corrections(self) -> None:
        """Open the corrections dialog at the current normalisation level."""
        self.corrections_dialog.select_level(self._preferences.level)
        self.corrections_dialog.open()

    def start_review(self, level: str | None = None) -> None:
        """Normalise the current document and show its review; `level` defaults to the last used."""
        self._lazy_page.call_when_ready(lambda _: self._show_review(level))

    def _show_review(self, level: str | None) -> None:
        level = level or self._preferences.level
        if level != self._preferences.level:
            self._preferences.level = level
            self._loader.cancel_loading()
        document, previous_review = self._editor.current_document, self.review
        if previous_review and (
            previous_review.text,
            previous_review.path,
            previous_review.level,
        ) != (document.text, document.path, level):
            self._close_review(document)
        self.page.toolbar.level_switch.set_value(level)
        self._switch_page(is_reviewing=True)
        if self.review:
            self.page.show_review(self.review)
        elif not self._loader.is_loading:
            self._load_review()

    def return_to_editor(self) -> None:
        """Return to the editor, with the cursor on the word under review."""
        self._hide_page()
        if self.review and (word := self.review.current_word):
            text_range = TextRange(self._editor.document(), 0, self.review.text)
            self._editor.setTextCursor(text_range.select_span(Span(word.start, word.start)))

    def _return_to_editor_if_reviewing(self) -> None:
        if self.is_page_visible:
            self.return_to_editor()

    def _hide_page(self) -> None:
        self._loader.cancel_loading()
        if self.is_page_visible:
            self._switch_page(is_reviewing=False)
            self.page.show_review(None)
            self._editor.setFocus()

    def save_edition(self, format: str | None) -> None:
        """Save the edition as `format`, or to the file of the last save if `format` is None."""
        if self.review and format:
            self.edition_saver.save_edition_as(self.review, self._editor.current_document, format)
        elif self.review:
            self.edition_saver.save_edition(self.review, self._editor.current_document)

    def restart_review(self) -> None:
        """Ask for confirmation, discard every decision of the review, and load it again."""
        question = tr("Forget every decision of this review? The set of corrections stays.")
        answer = ask_question(
            self._context.root_widget,
            question,
            StandardButton.Yes | StandardButton.Cancel,
            StandardButton.Cancel,
        )
        if answer == StandardButton.Yes and (
            review := self._reviews_by_document.pop(self._editor.current_document, None)
        ):
            self.page.show_review(None)
            # Discarding rewrites the database. The next review is loaded after it, on the same
            # thread.
            discard_decisions = partial(review.close, discard=True)
            self._loader.thread_runner.submit(discard_decisions).add_callbacks(
                lambda _: self._context.events.corrections_changed.emit(),
                self.page.banner.show_error,
            )
            if self.is_page_visible:
                self._load_review()

    def _switch_page(self, is_reviewing: bool) -> None:
        self._context.events.substitutes_close_requested.emit()
        if is_reviewing:
            self._context.pages.show_page(self.page)
        else:
            self._context.pages.show_editor()
        self.review_actions.set_review_mode(is_reviewing)
        self._update_normalise_button()

    def _update_normalise_button(self) -> None:
        self.normalise_button.setVisible(
            self._context.engine_state.period == "early-modern" and not self.is_page_visible
        )

    def _load_review(self) -> None:
        self.page.banner.hide()
        self.page.show_review(None)
        self._loader.load_review(self._editor.current_document, self._preferences.level)

    def _show_correction_set_name(self, set_name: str) -> None:
        from motjuste_desktop.features.review.corrections_dialog import format_correction_set_name

        self.page.toolbar.show_correction_set_name(format_correction_set_name(set_name))

    def _on_load_failed(self, error: MotjusteError) -> None:
        self._hide_page()
        self._context.banner.show_error(error)

    def _on_review_loaded(self, review: "Review") -> None:
        self._reviews_by_document[self._editor.current_document] = review
        self.page.show_review(review)

    def _on_engine_restarted(self) -> None:
        if self._loader.is_loading:
            self._load_review()

    def _on_engine_unavailable(self) -> None:
        if self._loader.is_loading:
            self._hide_page()

    def _reload_current_review(self) -> None:
        self._close_review(self._editor.current_document)
        self._context.events.corrections_changed.emit()
        if self.is_page_visible:
            self._load_review()

    def _invalidate_reviews(self) -> None:
        for document in list(self._reviews_by_document):
            self._close_review(document)
        self._reload_current_review()

    def _close_review(self, document: EditorDocument) -> None:
        if review := self._reviews_by_document.pop(document, None):
            review.close()

    def _on_edition_saved(self, path: Path, replaced_document: EditorDocument | None) -> None:
        if replaced_document is self._editor.current_document:
            # The file no longer matches the open document, and saving that would overwrite the
            # edition: reload it.
            self._editor.document().setModified(False)
            self._context.files.open_file(path)
        banner = self.page.banner if self.is_page_visible else self._context.banner
        banner.show_message(tr("The edition is saved as “{name}”.", name=path.name))
