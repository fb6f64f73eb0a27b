"""The dialog that lists every substitute, with a preview of the sentence."""

from __future__ import annotations

from concurrent.futures import Future
from typing import Any

import unohelper
from com.sun.star.awt import XActionListener, XCallback, XItemListener
from com.sun.star.awt.PosSize import POS

from motjuste_libreoffice.context_menu import group_by_sense
from motjuste_libreoffice.engine_client import EngineClient, EngineUnavailableError, JsonObject
from motjuste_libreoffice.preview import format_preview
from motjuste_libreoffice.target import WriterTarget, get_empty_list_reason
from motjuste_libreoffice.translation import Translator

# Sizes are in dialog units, which scale with the interface font.
_WIDTH, _HEIGHT, _MARGIN = 250, 216, 6
_OK_BUTTON_TYPE, _CANCEL_BUTTON_TYPE = 1, 2


class SubstituteDialog(unohelper.Base, XActionListener, XCallback, XItemListener):
    """A modal dialog that opens at once, and is filled when the engine replies."""

    def __init__(
        self, context: Any, target: WriterTarget, client: EngineClient, translator: Translator
    ) -> None:
        self._target, self._client, self._translator = target, client, translator
        self._request = target.build_request()
        self._future: Future[JsonObject] | None = None
        self._reply: JsonObject = {}
        self._substitutes: list[JsonObject] = []
        self._glosses: list[str | None] = [None]
        self._is_accepted = False

        create_service = context.ServiceManager.createInstance
        self._main_thread_queue = create_service("com.sun.star.awt.AsyncCallback")
        self._dialog = create_service("com.sun.star.awt.UnoControlDialog")
        self._dialog.setModel(create_service("com.sun.star.awt.UnoControlDialogModel"))
        self._add_controls()
        parent_window = target.controller.getFrame().getContainerWindow()
        self._dialog.createPeer(parent_window.getToolkit(), parent_window)
        parent_bounds, bounds = parent_window.getPosSize(), self._dialog.getPosSize()
        x, y = (
            (parent_bounds.Width - bounds.Width) // 2,
            (parent_bounds.Height - bounds.Height) // 2,
        )
        self._dialog.setPosSize(x, y, 0, 0, POS)

    def choose_substitute(self, gloss: str | None) -> JsonObject | None:
        """Run the dialog on the sense `gloss`, if any. Return the choice, or None if cancelled."""
        try:
            self._request_substitutes(gloss)
            self._substitute_list.setFocus()
            is_accepted = self._dialog.execute() or self._is_accepted
            return self._get_selected_substitute() if is_accepted else None
        finally:
            if self._future:
                self._future.cancel()
            self._future = None
            self._dialog.dispose()

    def notify(self, _data: None) -> None:
        """Show the engine's reply (`XCallback`, on the main thread)."""
        if not self._future or not self._future.done():
            return
        future, self._future = self._future, None
        try:
            self._show_reply(future.result())
        except EngineUnavailableError as error:
            self._show_message(str(error))

    def itemStateChanged(self, event: Any) -> None:
        """Request the selected sense, or preview the selected substitute (`XItemListener`)."""
        gloss = self._glosses[self._sense_list.getSelectedItemPos()]
        # `selectItemPos` also notifies the listeners.
        if event.Source == self._sense_list and gloss != self._request["sense"]:
            self._request_substitutes(gloss)
        else:
            self._update_preview()

    def actionPerformed(self, _event: Any) -> None:
        """Accept the substitute that was double-clicked (`XActionListener`)."""
        self._is_accepted = True
        self._dialog.endExecute()

    def disposing(self, _event: Any) -> None:
        """Do nothing: `choose_substitute` releases the dialog (`XEventListener`)."""

    def _add_controls(self) -> None:
        translate = self._translator.translate
        model = self._dialog.getModel()
        model.Width, model.Height, model.Title = _WIDTH, _HEIGHT, translate("Substitutes")
        width = _WIDTH - 2 * _MARGIN
        self._sense_list = self._add_control(
            "ListBox", (_MARGIN, 6, width, 14), Dropdown=True, LineCount=15
        )
        self._sense_list.addItem(translate("Likeliest senses"), 0)
        self._sense_list.selectItemPos(0, True)
        self._sense_list.addItemListener(self)
        self._substitute_list = self._add_control("ListBox", (_MARGIN, 24, width, 124))
        self._substitute_list.addItemListener(self)
        self._substitute_list.addActionListener(self)
        self._preview = self._add_control(
            "FixedText", (_MARGIN, 153, width, 40), MultiLine=True, NoLabel=True
        )
        self._replace_button = self._add_control(
            "Button",
            (140, 196, 50, 14),
            Label=translate("Replace"),
            PushButtonType=_OK_BUTTON_TYPE,
            DefaultButton=True,
        )
        self._add_control(
            "Button",
            (194, 196, 50, 14),
            Label=translate("Cancel"),
            PushButtonType=_CANCEL_BUTTON_TYPE,
        )

    def _add_control(self, kind: str, bounds: tuple[int, ...], **properties: object) -> Any:
        dialog_model = self._dialog.getModel()
        model = dialog_model.createInstance(f"com.sun.star.awt.UnoControl{kind}Model")
        model.PositionX, model.PositionY, model.Width, model.Height = bounds
        for property_name, value in properties.items():
            setattr(model, property_name, value)
        name = f"{kind}{len(dialog_model.getElementNames())}"
        dialog_model.insertByName(name, model)
        return self._dialog.getControl(name)

    def _request_substitutes(self, gloss: str | None) -> None:
        if self._future:
            self._future.cancel()
        self._show_message("Searching…")
        self._request["sense"] = gloss
        self._future = self._client.submit(dict(self._request))
        self._future.add_done_callback(lambda _: self._main_thread_queue.addCallback(self, None))

    def _show_message(self, message: str) -> None:
        self._substitutes = []
        self._substitute_list.removeItems(0, self._substitute_list.getItemCount())
        self._replace_button.setEnable(False)
        self._preview.setText(self._translator.translate(message))

    def _show_reply(self, reply: JsonObject) -> None:
        format_label = self._translator.format_label
        senses = reply.get("senses", ())
        for sense in senses:
            if sense["gloss"] not in self._glosses:
                label = format_label(sense["gloss"], sense["label"])
                self._sense_list.addItem(label, len(self._glosses))
                self._glosses.append(sense["gloss"])
        if self._request["sense"] in self._glosses:
            self._sense_list.selectItemPos(self._glosses.index(self._request["sense"]), True)
        self._reply = reply
        self._substitutes = group_by_sense(self._target.filter_substitutes(reply))
        if not self._substitutes:
            self._show_message(get_empty_list_reason(reply))
            return
        title = self._translator.translate("Substitutes for “{word}”")
        self._dialog.setTitle(title.format(word=reply["word"]))
        for index, substitute in enumerate(self._substitutes):
            label = format_label(substitute["form"], substitute.get("label"))
            if senses:
                label += f"  —  {senses[substitute['sense']]['gloss']}"
            self._substitute_list.addItem(label, index)
        self._substitute_list.selectItemPos(0, True)
        self._replace_button.setEnable(True)
        self._update_preview()

    def _get_selected_substitute(self) -> JsonObject | None:
        index: int = self._substitute_list.getSelectedItemPos()
        return self._substitutes[index] if 0 <= index < len(self._substitutes) else None

    def _update_preview(self) -> None:
        if substitute := self._get_selected_substitute():
            text = self._target.snapshot.text
            self._preview.setText(
                format_preview(text, self._reply["sentence"], substitute["edits"])
            )
