"""The menu actions of a review, which replace the text-editing actions while it is visible."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction

from motjuste_desktop.context import EditorContext
from motjuste_desktop.features.review.edition_saver import get_edition_format_name
from motjuste_desktop.features.review.page import ReviewPage
from motjuste_desktop.shell.menus import StandardKey
from motjuste_desktop.translation import tr


class ReviewActions:
    """Build the Review menu and the actions that save an edition.

    `save_edition` takes a format, or None to reuse the file and format of the last save.
    """

    def __init__(
        self,
        context: EditorContext,
        page: ReviewPage,
        save_edition: Callable[[str | None], object],
        restart_review: Callable[[], object],
    ) -> None:
        menus, editor_save_actions = context.menus, context.files.save_actions
        self._menus, self._page = menus, page
        self.menu = menus.insert_menu(tr("&Review"), before=menus.edit_menu)
        self._add_decision_actions()
        self._add_navigation_actions()
        self.menu.addSeparator()
        self.restart_action = self._add_action(tr("&Start Again…"), restart_review)
        self._add_action(tr("Return to the Te&xt") + "\t" + tr("Esc"), page.exit_requested.emit)

        self._save_actions = [
            menus.add_action(
                menus.file_menu,
                tr("&Save the Edition"),
                partial(save_edition, None),
                StandardKey.Save,
            )
        ]
        self.formats_menu = formats_menu = menus.file_menu.addMenu(tr("Save the Edition &As"))
        for format, shortcuts in (
            ("tei", ["Ctrl+Shift+S"]),
            ("text", []),
            ("tsv", []),
            ("html", []),
        ):
            menus.add_action(
                formats_menu,
                f"{get_edition_format_name(format)}…",
                partial(save_edition, format),
                *shortcuts,
            )
        self._save_actions.append(formats_menu.menuAction())
        menus.file_menu.insertActions(editor_save_actions[0], self._save_actions)
        self._editor_actions = [menus.edit_menu.menuAction(), *editor_save_actions]
        page.changed.connect(self._update_enabled_actions)

    def set_review_mode(self, is_reviewing: bool) -> None:
        """Show the review's actions if `is_reviewing`, and the editor's actions otherwise."""
        for action in self._editor_actions:
            action.setVisible(not is_reviewing)
        for action in (self.menu.menuAction(), *self._save_actions):
            action.setVisible(is_reviewing)

    def _add_action(
        self, text: str, callback: Callable[[], object], *shortcuts: str | StandardKey
    ) -> QAction:
        return self._menus.add_action(self.menu, text, callback, *shortcuts)

    def _add_decision_actions(self) -> None:
        page = self._page
        self._undo_action = self._add_action(tr("&Undo"), page.undo_decision, StandardKey.Undo)
        self._redo_action = self._add_action(tr("&Redo"), page.redo_decision, StandardKey.Redo)
        self.menu.addSeparator()
        # Enter is only displayed here, not bound: the correction field handles it, not the window.
        self._decision_actions = [
            self._add_action(
                tr("&Accept Here") + "\t" + tr("Enter"), partial(page.accept_spelling, False)
            ),
            self._add_action(
                tr("Accept &Everywhere") + "\t" + tr("Shift+Enter"),
                partial(page.accept_spelling, True),
            ),
            self._add_action(
                tr("&Keep the Original Here"), partial(page.keep_original, False), "Ctrl+K"
            ),
            self._add_action(
                tr("Keep the &Original Everywhere"),
                partial(page.keep_original, True),
                "Ctrl+Shift+K",
            ),
        ]

    def _add_navigation_actions(self) -> None:
        page = self._page
        self.menu.addSeparator()
        self._add_action(tr("Next Form"), partial(page.step_form, 1), "Ctrl+Down")
        self._add_action(tr("Previous Form"), partial(page.step_form, -1), "Ctrl+Up")
        self._add_action(tr("Next Occurrence"), partial(page.step_occurrence, 1), "Alt+Down")
        self._add_action(tr("Previous Occurrence"), partial(page.step_occurrence, -1), "Alt+Up")
        self._add_action(tr("Next Word of the Text"), partial(page.step_word, 1), "Alt+Right")
        self._add_action(tr("Previous Word of the Text"), partial(page.step_word, -1), "Alt+Left")
        self._add_action(tr("&Find a Word"), self._focus_search_field, StandardKey.Find)
        self._add_action(tr("Find &Next"), page.find_next, StandardKey.FindNext)
        self._add_action(tr("&Change the Order"), self._toggle_order, "Ctrl+T")

    def _focus_search_field(self) -> None:
        self._page.toolbar.search_field.setFocus()
        self._page.toolbar.search_field.selectAll()

    def _toggle_order(self) -> None:
        if review := self._page.review:
            self._page.sort_queue("text" if review.queue.order == "doubt" else "doubt")

    def _update_enabled_actions(self) -> None:
        review = self._page.review
        self._undo_action.setEnabled(bool(review and review.can_undo))
        self._redo_action.setEnabled(bool(review and review.can_redo))
        for action in self._decision_actions:
            action.setEnabled(bool(review and review.current_word))
        for action in (self.restart_action, *self._save_actions):
            action.setEnabled(review is not None)
        self._page.toolbar.save_button.setEnabled(review is not None)
