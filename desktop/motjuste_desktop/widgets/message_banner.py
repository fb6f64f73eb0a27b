"""A non-modal message banner."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame

from motjuste.errors import MotjusteError
from motjuste_desktop.translation import tr, translate_error
from motjuste_desktop.widgets.controls import create_button, create_label
from motjuste_desktop.widgets.details_button import DetailsButton
from motjuste_desktop.widgets.layouts import create_row

_AUTO_HIDE_DELAY_MS = 10_000


class MessageBanner(QFrame):
    """Show one message at a time, with a Close button and an optional action button."""

    def __init__(self) -> None:
        super().__init__()
        self._callback: Callable[[], object] | None = None
        self.hide_timer = QTimer(self, singleShot=True, interval=_AUTO_HIDE_DELAY_MS)
        self.hide_timer.timeout.connect(self.hide)
        self.message_label = create_label(wrap=True)
        self.action_button = create_button("", self._run_action, "primary")
        self.details_button = DetailsButton()
        self.close_button = create_button(tr("Close"), self.hide, "quiet")
        layout = create_row(
            self.message_label,
            self.action_button,
            self.details_button,
            self.close_button,
            stretch=self.message_label,
            spacing=10,
        )
        layout.setContentsMargins(16, 10, 10, 10)
        self.setLayout(layout)
        self.hide()

    def show_message(
        self, message: str, action_label: str = "", callback: Callable[[], object] | None = None
    ) -> None:
        """Show `message` until it is closed, with a button if `callback` is given."""
        self.hide_timer.stop()
        self._callback = callback
        self.message_label.setText(message)
        self.action_button.setText(action_label)
        self.action_button.setVisible(callback is not None)
        self.details_button.set_error(None)
        self.show()

    def show_error(
        self,
        error: MotjusteError,
        action_label: str = "",
        callback: Callable[[], object] | None = None,
    ) -> None:
        """Show the message of `error`, with a Details button if it has a traceback."""
        self.show_message(translate_error(error), action_label, callback)
        self.details_button.set_error(error)

    def show_temporary_message(
        self, message: str, action_label: str = "", callback: Callable[[], object] | None = None
    ) -> None:
        """Show a hint or a confirmation that hides after `_AUTO_HIDE_DELAY_MS`."""
        self.show_message(message, action_label, callback)
        self.hide_timer.start()

    def _run_action(self) -> None:
        self.hide()
        if self._callback:
            self._callback()
