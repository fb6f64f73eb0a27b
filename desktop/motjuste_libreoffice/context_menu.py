"""Build the entries that the extension adds to Writer's context menu."""

from __future__ import annotations

from typing import Any, NamedTuple, Sequence

from motjuste_libreoffice.engine_client import JsonObject
from motjuste_libreoffice.translation import Translator

SERVICE_NAME = "org.motjuste.Writer"
LIST_COMMAND = "list"
# These two take an index, as in "apply-3".
APPLY_COMMAND = "apply"
SENSE_COMMAND = "sense"
MAX_SUBSTITUTE_COUNT = 10
_INDENT = " " * 6


class MenuEntry(NamedTuple):
    """A menu item. Writer hides disabled items, so a heading or a message has a `command` too."""

    text: str
    command: str = LIST_COMMAND
    children: Sequence[Any] = ()


SEPARATOR = MenuEntry("")


def group_by_sense(substitutes: Sequence[JsonObject]) -> list[JsonObject]:
    """Return `substitutes` with each sense contiguous, in the order of its best substitute."""
    sense_order = [substitute["sense"] for substitute in substitutes]
    return sorted(substitutes, key=lambda substitute: sense_order.index(substitute["sense"]))


def build_submenu(
    substitutes: Sequence[JsonObject], senses: Sequence[JsonObject], translator: Translator
) -> MenuEntry:
    """Return the submenu of `substitutes`, which are grouped by sense, under their glosses."""
    entries = []
    previous_sense_index = None
    for index, substitute in enumerate(substitutes):
        if senses and substitute["sense"] != previous_sense_index:
            previous_sense_index = substitute["sense"]
            sense = senses[substitute["sense"]]
            heading = translator.format_label(sense["gloss"], sense["label"])
            entries.append(MenuEntry(f"{heading}…", f"{SENSE_COMMAND}-{substitute['sense']}"))
        text = translator.format_label(substitute["form"], substitute.get("label"))
        indent = _INDENT if senses else ""
        entries.append(MenuEntry(indent + text, f"{APPLY_COMMAND}-{index}"))
    entries += [SEPARATOR, MenuEntry(translator.translate("All Substitutes…"))]
    return MenuEntry("motjuste", children=entries)


def prepend_entries(container: Any, entries: Sequence[MenuEntry]) -> None:
    """Insert `entries` at the top of `container`, a UNO `ActionTriggerContainer`."""
    for index, entry in enumerate(entries):
        container.insertByIndex(index, _create_trigger(container, entry))


def _create_trigger(factory: Any, entry: MenuEntry) -> Any:
    if entry is SEPARATOR:
        return factory.createInstance("com.sun.star.ui.ActionTriggerSeparator")
    trigger = factory.createInstance("com.sun.star.ui.ActionTrigger")
    # A single tilde marks a mnemonic.
    trigger.setPropertyValue("Text", entry.text.replace("~", "~~"))
    if entry.children:
        submenu = factory.createInstance("com.sun.star.ui.ActionTriggerContainer")
        prepend_entries(submenu, entry.children)
        trigger.setPropertyValue("SubContainer", submenu)
    else:
        trigger.setPropertyValue("CommandURL", f"service:{SERVICE_NAME}?{entry.command}")
    return trigger
