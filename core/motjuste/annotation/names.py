"""The index of a text's names, which the user may merge, split, retype and identify."""

import re
import secrets
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from motjuste.annotation.corrections import TokenCorrections
from motjuste.annotation.decisions import AnnotationDecisions
from motjuste.annotation.identities import NameIdentity
from motjuste.annotation.mentions import EntityProposer, NameMention
from motjuste.annotation.name_index_export import (
    IndexEntry,
    encode_index_entries,
    get_label_sort_key,
)
from motjuste.annotation.source import AnnotationSource
from motjuste.annotation.tokens import TokenColumns, collapse_whitespace
from motjuste.documents.tei.annotations import TeiAnnotation
from motjuste.errors import MotjusteError, check_choice
from motjuste.storage.decisions.schema import DecisionSubject, DecisionValue

TEI_ELEMENT_BY_KIND = {"person": "persName", "place": "placeName", "other": "name"}
NAME_KINDS = (*TEI_ELEMENT_BY_KIND, "ignored")
# The kinds of stored decision. A "name" value is a label, a kind and an identifier. The other
# values are the ID of the entity that receives one mention, every mention of a spelling, or every
# mention of an entity that was merged into it.
NAME_DECISION, MENTION_DECISION, SPELLING_DECISION, MERGE_DECISION = (
    "name",
    "mention",
    "spelling",
    "merged",
)
_IDENTIFIER_PREFIXES = (
    (re.compile(r"Q\d+", re.IGNORECASE), "http://www.wikidata.org/entity/"),
    (re.compile(r"\d{8}[\dX]", re.IGNORECASE), "https://www.idref.fr/"),
)
_URI_OR_EMPTY = re.compile(r"([A-Za-z][\w+.-]*:|[\w./-]*#)[^\s<>\"]+|")


class NamedEntity(NamedTuple):
    """A person, place or other entity, with its mentions.

    `spellings` maps each spelling to its mention count, most frequent first. `key` is the
    @key of its TEI elements.
    """

    id: str
    label: str
    kind: str
    identifier: str
    mentions: tuple[NameMention, ...]
    spellings: dict[str, int]
    key: str = ""

    @property
    def tei_attributes(self) -> dict[str, str]:
        """The @ref and @key of the entity's TEI elements, unless they are empty."""
        return {
            name: value for name, value in (("ref", self.identifier), ("key", self.key)) if value
        }


class NameIndex:
    """The named entities of a text; `entries` lists them in alphabetical order."""

    def __init__(
        self,
        source: AnnotationSource,
        token_columns: TokenColumns,
        corrections: TokenCorrections,
        decisions: AnnotationDecisions,
    ) -> None:
        self._source, self._corrections, self._decisions = source, corrections, decisions
        self._token_columns = token_columns
        self._entity_proposer = EntityProposer(source, token_columns)
        self._applied_change_count = -1
        self.entries: list[NamedEntity] = []

    def refresh_entries(self) -> "NameIndex":
        """Rebuild `entries` if a decision changed since the last call, and return self."""
        if self._applied_change_count != (change_count := len(self._decisions.change_log)):
            self._rebuild_entries()
            self._applied_change_count = change_count
        return self

    def find_name_at(self, offset: int) -> NamedEntity | None:
        """Return the entity whose mention contains `offset`, if any."""
        index = bisect_right(self._mention_starts, offset) - 1
        if index >= 0 and offset < self._mentions[index].end:
            return self._name_by_id[self._entity_ids[index]]
        return None

    def update(
        self,
        name: NamedEntity,
        label: str | None = None,
        kind: str | None = None,
        identifier: str | None = None,
    ) -> None:
        """Change the fields of `name`; None keeps a field.

        A Wikidata or IdRef number in `identifier` is expanded to its URI.
        """
        check_choice("kind", kind or name.kind, NAME_KINDS)
        name = name._replace(
            label=collapse_whitespace(label or "") or name.label,
            kind=kind or name.kind,
            identifier=name.identifier if identifier is None else _resolve_identifier(identifier),
        )
        self._decisions.apply_changes(self._build_assignment_changes(name, name.mentions))

    def merge_names(self, names: Sequence[NamedEntity]) -> None:
        """Merge `names` into the first, which inherits an identifier if it has none."""
        merged_name, other_ids = names[0], {name.id for name in names} - {names[0].id}
        merged_name = merged_name._replace(
            identifier=next((n.identifier for n in names if n.identifier), "")
        )
        changes = self._build_assignment_changes(
            merged_name, [mention for name in names for mention in name.mentions]
        )
        earlier_merges = (
            subject
            for subject, value in self._decisions.iter_by_kind(MERGE_DECISION)
            if value[0] in other_ids
        )
        merge_subjects = [
            *earlier_merges,
            *(DecisionSubject(MERGE_DECISION, other_id) for other_id in other_ids),
        ]
        self._decisions.apply_changes(changes | dict.fromkeys(merge_subjects, (merged_name.id,)))

    def split_name(self, name: NamedEntity, mentions: Iterable[NameMention]) -> None:
        """Move `mentions`, which must be some but not all of those of `name`, to a new entity."""
        selected_mentions = set(mentions)
        moved_mentions = [mention for mention in name.mentions if mention in selected_mentions]
        remaining_mentions = [
            mention for mention in name.mentions if mention not in selected_mentions
        ]
        if not (moved_mentions and remaining_mentions):
            raise MotjusteError("Choose some of the mentions of this name, but not all.")
        new_name = _build_entity(secrets.token_hex(8), moved_mentions, name.kind, "")
        if name.label in new_name.spellings and all(
            m.spelling != name.label for m in remaining_mentions
        ):
            name = _build_entity(name.id, remaining_mentions, name.kind, name.identifier)
        self._decisions.apply_changes(
            self._build_assignment_changes(name, remaining_mentions)
            | self._build_assignment_changes(new_name, moved_mentions)
        )

    def iter_tei_marks(self) -> Iterator[TeiAnnotation]:
        """Yield the TEI element of each mention that is not ignored, in text order."""
        for mention, entity_id in zip(self._mentions, self._entity_ids, strict=True):
            if (name := self._name_by_id[entity_id]).kind in TEI_ELEMENT_BY_KIND:
                is_confirmed = (
                    DecisionSubject(NAME_DECISION, entity_id) in self._decisions.value_by_subject
                )
                yield TeiAnnotation(
                    mention.start,
                    mention.end,
                    TEI_ELEMENT_BY_KIND[name.kind],
                    name.tei_attributes,
                    is_confirmed,
                )

    def list_index_entries(self) -> list[IndexEntry]:
        """Return an entry of a printable index for each name that is not ignored."""
        return [
            IndexEntry(
                name.label,
                self._get_modern_label(name),
                NameIdentity(name.kind, name.identifier, name.key),
                name.spellings,
                list(
                    dict.fromkeys(self._source.get_line(m.start).reference for m in name.mentions)
                ),
            )
            for name in self.entries
            if name.kind in TEI_ELEMENT_BY_KIND
        ]

    def encode_index(self, format: str = "csv") -> bytes:
        """Return the names that are not ignored, as a "csv" or "tsv" table or as "tei"."""
        return encode_index_entries(self.list_index_entries(), format, self._source.name)

    def _get_modern_label(self, name: NamedEntity) -> str:
        """Return the label of `name` in modern spelling, or as it is if the user typed it."""
        analyses, starts, _, analysis_indices, *_ = self._token_columns
        for mention in name.mentions:
            if mention.spelling == name.label:
                first, last = starts.searchsorted(mention[:2])
                words = (analyses[index].modern for index in analysis_indices[first:last])
                return " ".join(words) or name.label
        return name.label

    def _build_assignment_changes(
        self, name: NamedEntity, mentions: Sequence[NameMention]
    ) -> dict[DecisionSubject, DecisionValue | None]:
        """Return the decisions that store `name` and assign `mentions` to it.

        If they include every mention of a spelling, the spelling itself is assigned, so that
        mentions typed later are covered too.
        """
        total_count_by_variant = Counter(mention.variant for mention in self._mentions)
        count_by_variant = Counter(mention.variant for mention in mentions)
        changes: dict[DecisionSubject, DecisionValue | None] = {
            DecisionSubject(NAME_DECISION, name.id): name[1:4]
        }
        for mention in mentions:
            mention_subject = DecisionSubject(MENTION_DECISION, "", mention.start, mention.end)
            if count_by_variant[mention.variant] < total_count_by_variant[mention.variant]:
                changes[mention_subject] = (name.id,)
            else:
                changes[DecisionSubject(SPELLING_DECISION, mention.variant)] = (name.id,)
                if mention_subject in self._decisions.value_by_subject:
                    changes[mention_subject] = None
        return changes

    def _rebuild_entries(self) -> None:
        proposals = self._entity_proposer.get_proposals(self._corrections.get_corrected_columns())
        id_by_span = {
            subject[2:]: value[0]
            for subject, value in self._decisions.iter_by_kind(MENTION_DECISION)
        }
        id_by_variant, id_by_merged_id = (
            {subject.key: value[0] for subject, value in self._decisions.iter_by_kind(kind)}
            for kind in (SPELLING_DECISION, MERGE_DECISION)
        )
        self._mentions = [proposal.mention for proposal in proposals]
        self._mention_starts = [mention.start for mention in self._mentions]
        self._entity_ids = [
            id_by_span.get(mention[:2])
            or id_by_variant.get(mention.variant)
            or id_by_merged_id.get(entity_id, entity_id)
            for mention, entity_id, *_ in proposals
        ]
        indices_by_id: dict[str, list[int]] = {}
        for index, entity_id in enumerate(self._entity_ids):
            indices_by_id.setdefault(entity_id, []).append(index)
        key_by_id = {proposal.entity_id: proposal.key for proposal in proposals if proposal.key}
        name_by_id = {}
        for entity_id, indices in indices_by_id.items():
            name = _build_entity(
                entity_id, [self._mentions[index] for index in indices], *proposals[indices[0]][2:4]
            )
            label, kind, identifier = self._decisions.value_by_subject.get(
                DecisionSubject(NAME_DECISION, entity_id), name[1:4]
            )
            name_by_id[entity_id] = NamedEntity(
                entity_id,
                label,
                kind,
                identifier,
                name.mentions,
                name.spellings,
                key_by_id.get(entity_id, ""),
            )
        self._name_by_id = name_by_id
        self.entries = sorted(
            self._name_by_id.values(),
            key=lambda name: (get_label_sort_key(name.label), name.id),
        )


def _build_entity(
    entity_id: str, mentions: Sequence[NameMention], kind: str, identifier: str
) -> NamedEntity:
    """Build an entity whose label is its most frequent spelling, preferably in mixed case."""
    count_by_spelling: dict[str, int] = {}
    for mention in mentions:
        count_by_spelling[mention.spelling] = count_by_spelling.get(mention.spelling, 0) + 1
    count_by_spelling = dict(sorted(count_by_spelling.items(), key=lambda item: -item[1]))
    label = min(count_by_spelling, key=lambda spelling: spelling.isupper() or spelling.islower())
    return NamedEntity(entity_id, label, kind, identifier, tuple(mentions), count_by_spelling)


def _resolve_identifier(identifier: str) -> str:
    """Return `identifier` as a URI; raise MotjusteError if it is neither a URI nor a known ID."""
    identifier = identifier.strip()
    for pattern, prefix in _IDENTIFIER_PREFIXES:
        if pattern.fullmatch(identifier):
            return prefix + identifier.upper()
    if not _URI_OR_EMPTY.fullmatch(identifier):
        raise MotjusteError(
            "“{text}” is not an identifier. Type a whole address, or a Wikidata or IdRef number.",
            text=identifier,
        )
    return identifier
