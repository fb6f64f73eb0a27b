"""The extension's single instance, which connects Writer's views to the engine."""

from __future__ import annotations

import time
from typing import Any, Sequence

import unohelper
from com.sun.star.beans import PropertyValue
from com.sun.star.document import XDocumentEventListener
from com.sun.star.frame import XTerminateListener
from com.sun.star.frame.InfobarType import WARNING
from com.sun.star.ui import XContextMenuInterceptor
from com.sun.star.ui.ContextMenuInterceptorAction import CONTINUE_MODIFIED, IGNORED

from motjuste_libreoffice import context_menu
from motjuste_libreoffice.dialog import SubstituteDialog
from motjuste_libreoffice.engine_client import EngineClient, JsonObject
from motjuste_libreoffice.menu_replies import MenuReplyFetcher
from motjuste_libreoffice.paragraph import iterate_elements
from motjuste_libreoffice.protection import is_protected
from motjuste_libreoffice.replacement import ReplacementRejectedError, apply_edits
from motjuste_libreoffice.target import WriterTarget, find_target, get_empty_list_reason
from motjuste_libreoffice.translation import Translator

# Writer is blocked while the menu is built. A reply usually takes a third of this; a
# shorter timeout leaves the menu without substitutes on words that have many senses.
_MENU_TIMEOUT_SECONDS = 0.3
_INFOBAR_ID = "motjuste"


def _is_writer_view(controller: Any) -> bool:
    return hasattr(controller, "getViewCursor")


def _read_interface_language(context: Any) -> str:
    provider = context.getByName("/singletons/com.sun.star.configuration.theDefaultProvider")
    settings = provider.createInstanceWithArguments(
        "com.sun.star.configuration.ConfigurationAccess",
        (PropertyValue(Name="nodepath", Value="/org.openoffice.Setup/L10N"),),
    )
    return str(settings.getByName("ooLocale"))


class WriterExtension(
    unohelper.Base, XContextMenuInterceptor, XDocumentEventListener, XTerminateListener
):
    """Add substitutes to every Writer view. The engine starts with the first view."""

    def __init__(self, context: Any, engine_command: Sequence[str]) -> None:
        self._context = context
        self._client = EngineClient(engine_command)
        self._reply_fetcher = MenuReplyFetcher(self._client)
        self._translator = Translator(_read_interface_language(context))
        self._menu_target: WriterTarget | None = None
        self._menu_substitutes: list[JsonObject] = []
        self._menu_senses: list[JsonObject] = []
        self._desktop = context.getByName("/singletons/com.sun.star.frame.theDesktop")
        self._desktop.addTerminateListener(self)
        broadcaster = context.getByName("/singletons/com.sun.star.frame.theGlobalEventBroadcaster")
        broadcaster.addDocumentEventListener(self)
        for document in iterate_elements(broadcaster):
            self._attach_view(document.getCurrentController())

    def run_command(self, command: str) -> None:
        """Run the `command` of a menu entry."""
        name, _, index = command.partition("-")
        if name == context_menu.LIST_COMMAND:
            self._show_dialog(self._desktop.getCurrentFrame().getController())
        elif self._menu_target and name == context_menu.SENSE_COMMAND:
            self._show_dialog(self._menu_target.controller, self._menu_senses[int(index)]["gloss"])
        elif self._menu_target and name == context_menu.APPLY_COMMAND:
            self._apply_substitute(self._menu_target, self._menu_substitutes[int(index)])

    def notifyContextMenuExecute(self, event: Any) -> Any:
        """Add the submenu, or one line that explains its absence (`XContextMenuInterceptor`)."""
        deadline = time.monotonic() + _MENU_TIMEOUT_SECONDS
        target = self._menu_target = find_target(event.Selection)
        if not target or not target.is_french or not target.snapshot.text.strip():
            return IGNORED
        entries = [self._build_menu_entry(target, deadline), context_menu.SEPARATOR]
        context_menu.prepend_entries(event.ActionTriggerContainer, entries)
        return CONTINUE_MODIFIED

    def documentEventOccured(self, event: Any) -> None:
        """Attach each new view (`XDocumentEventListener`)."""
        if event.EventName == "OnViewCreated":
            self._attach_view(event.ViewController)
        elif event.EventName == "OnViewClosed":
            self._menu_target = None

    def queryTermination(self, _event: Any) -> None:
        """Allow LibreOffice to quit (`XTerminateListener`)."""

    def notifyTermination(self, _event: Any) -> None:
        """Stop the engine (`XTerminateListener`)."""
        self._client.close()

    def disposing(self, _event: Any) -> None:
        """Do nothing: `notifyTermination` releases the engine (`XEventListener`)."""

    def _attach_view(self, controller: Any) -> None:
        if _is_writer_view(controller):
            # The first view can be reported twice: by the constructor and by its event.
            controller.releaseContextMenuInterceptor(self)
            controller.registerContextMenuInterceptor(self)
            self._client.start()

    def _build_menu_entry(self, target: WriterTarget, deadline: float) -> context_menu.MenuEntry:
        if is_protected(target.document, target.snapshot.paragraph):
            reply: JsonObject = {"reason": "This text is protected."}
        else:
            request = {**target.build_request(), "top": context_menu.MAX_SUBSTITUTE_COUNT}
            reply = self._reply_fetcher.fetch_reply(request, deadline)
        substitutes = target.filter_substitutes(reply)
        self._menu_substitutes = context_menu.group_by_sense(substitutes)
        self._menu_senses = reply.get("senses", [])
        if substitutes:
            return context_menu.build_submenu(
                self._menu_substitutes, self._menu_senses, self._translator
            )
        message = self._translator.translate(get_empty_list_reason(reply))
        return context_menu.MenuEntry(message if "motjuste" in message else f"motjuste — {message}")

    def _show_dialog(self, controller: Any, gloss: str | None = None) -> None:
        if not _is_writer_view(controller):
            return
        target = find_target(controller)
        if not target:
            self._show_warning(controller, "Select one word or a short expression.")
            return
        if is_protected(target.document, target.snapshot.paragraph):
            self._show_warning(controller, "This text is protected.")
            return
        dialog = SubstituteDialog(self._context, target, self._client, self._translator)
        if substitute := dialog.choose_substitute(gloss):
            self._apply_substitute(target, substitute)

    def _apply_substitute(self, target: WriterTarget, substitute: JsonObject) -> None:
        _remove_warning(target.controller)
        title = self._translator.translate("Replace with “{form}”").format(form=substitute["form"])
        try:
            apply_edits(target, substitute["edits"], title)
        except ReplacementRejectedError as error:
            self._show_warning(target.controller, str(error))

    def _show_warning(self, controller: Any, message: str) -> None:
        _remove_warning(controller)
        text = self._translator.translate(message)
        controller.appendInfobar(_INFOBAR_ID, "motjuste", text, WARNING, (), True)


def _remove_warning(controller: Any) -> None:
    if controller.hasInfobar(_INFOBAR_ID):
        controller.removeInfobar(_INFOBAR_ID)
