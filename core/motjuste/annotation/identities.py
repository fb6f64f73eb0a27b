"""Decide which names denote the same entity, within a text or across a corpus."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple


class NameIdentity(NamedTuple):
    """The kind of a name, with its `identifier` (TEI's @ref) and @key, which may be empty."""

    kind: str
    identifier: str
    key: str

    @property
    def is_explicit(self) -> bool:
        """Whether an identifier or a key decides the entity, whatever the spelling."""
        return bool(self.identifier or self.key)

    @property
    def entity(self) -> "NameIdentity":
        """The fields that distinguish one entity from another: an identifier outranks a key."""
        return self._replace(key="") if self.identifier else self


def complete_identities(
    identities: Sequence[NameIdentity], spelling_groups: Sequence[str]
) -> list[NameIdentity]:
    """Return `identities` with the fields that each can take from the others.

    A name with neither identifier nor key takes those of its group of spellings, unless the group
    has several entities of its kind.
    """
    explicit = [identity for identity in dict.fromkeys(identities) if identity.is_explicit]
    # <name key="a"> is the same entity as <persName key="a">.
    kind_by_pointer = {
        pointer: kind
        for kind, *pointers in explicit
        for pointer in pointers
        if pointer and kind != "other"
    }
    identifier_by_key = {(kind, key): ref for kind, ref, key in explicit if key and ref}

    def complete_fields(kind: str, identifier: str, key: str) -> NameIdentity:
        if kind == "other":
            kind = kind_by_pointer.get(identifier) or kind_by_pointer.get(key, kind)
        return NameIdentity(kind, identifier or identifier_by_key.get((kind, key), ""), key)

    completed = [complete_fields(*identity) for identity in identities]
    entities_by_group: defaultdict[tuple[str, str], set[NameIdentity]] = defaultdict(set)
    for identity, group in zip(completed, spelling_groups, strict=True):
        if identity.is_explicit:
            entities_by_group[group, identity.kind].add(identity.entity)
    entity_by_group = {
        group: entities.pop() for group, entities in entities_by_group.items() if len(entities) == 1
    }
    return [
        identity if identity.is_explicit else entity_by_group.get((group, identity.kind), identity)
        for identity, group in zip(completed, spelling_groups, strict=True)
    ]
