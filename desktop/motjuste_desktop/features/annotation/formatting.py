"""Translated display text for tags and kinds of names."""

from collections.abc import Iterable

from motjuste_desktop.translation import tr


def format_tag_components(components: Iterable[tuple[str, str]]) -> str:
    """Translate the field and value of each tag component, and join the results.

    A kind is joined to its category by a translatable pattern: French writes "nom commun", with no
    comma.
    """
    labels: list[str] = []
    for field, value in components:
        if field == "kind" and labels:
            labels.append(tr("{category}, {kind}", category=labels.pop(), kind=tr(value)))
        else:
            labels.append(tr(value))
    return ", ".join(labels)


def get_kind_name(kind: str) -> str:
    """Return the translated name of an index entry's `kind`."""
    return {
        "person": tr("Person"),
        "place": tr("Place"),
        "other": tr("Other name"),
        "ignored": tr("Not a name"),
    }[kind]
