"""The printable index of names: merged across files, and written as a table or as TEI."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from motjuste.annotation.identities import NameIdentity, complete_identities
from motjuste.documents.table import encode_table
from motjuste.documents.tei.document import encode_new_tei
from motjuste.documents.xml_tree import escape_xml
from motjuste.errors import check_choice
from motjuste.normalisation.keys import strip_accents, to_lookup_key
from motjuste.tagging.ner.finder import MentionEvidence
from motjuste.tagging.ner.grouping import classify_mentions

_HEADER = "name", "kind", "identifier", "count", "spellings", "references"
_TEI_ELEMENTS_BY_KIND = {"person": ("listPerson", "persName"), "place": ("listPlace", "placeName")}
_XML_ID = re.compile(r"[A-Za-z_][\w.-]*", re.ASCII)


class IndexEntry(NamedTuple):
    """One entity. `spellings` maps each spelling to its mention count, most frequent first."""

    label: str
    modern_label: str
    identity: NameIdentity
    spellings: dict[str, int]
    references: list[str]

    @property
    def mention_count(self) -> int:
        """The number of mentions, in all spellings."""
        return sum(self.spellings.values())


def get_label_sort_key(label: str) -> str:
    """Return the key that sorts `label` alphabetically, whatever its accents and letter forms."""
    return strip_accents(to_lookup_key(label)).replace("æ", "ae").replace("œ", "oe")


def merge_index_entries(entries_by_file: Mapping[str, Sequence[IndexEntry]]) -> list[IndexEntry]:
    """Return one alphabetical index, in which each reference starts with its file."""
    entries = [
        entry._replace(references=[f"{file}: {reference}" for reference in entry.references])
        for file, file_entries in entries_by_file.items()
        for entry in file_entries
    ]
    evidence = [MentionEvidence(entry.modern_label) for entry in entries]
    groups = [group for group, _ in classify_mentions([e.label for e in entries], evidence)]
    identities = complete_identities([entry.identity for entry in entries], groups)
    entries_by_entity: defaultdict[tuple[NameIdentity, str], list[IndexEntry]] = defaultdict(list)
    for entry, identity, group in zip(entries, identities, groups, strict=True):
        entity = identity.entity, "" if identity.is_explicit else group
        entries_by_entity[entity].append(entry._replace(identity=identity))
    merged_entries = map(_merge_entries, entries_by_entity.values())
    return sorted(
        merged_entries, key=lambda entry: (get_label_sort_key(entry.label), entry.identity)
    )


def _merge_entries(entries: Sequence[IndexEntry]) -> IndexEntry:
    """Merge `entries` under the label of the most mentioned, preferably in mixed case."""
    spellings: Counter[str] = Counter()
    for entry in entries:
        spellings.update(entry.spellings)
    main_entry = min(entries, key=lambda entry: (entry.label.isupper(), -entry.mention_count))
    return main_entry._replace(
        spellings=dict(spellings.most_common()),
        references=list(dict.fromkeys(r for entry in entries for r in entry.references)),
    )


def encode_index_entries(
    entries: Sequence[IndexEntry], format: str, source_name: Path | str
) -> bytes:
    """Return `entries` as a "csv" or "tsv" table, or their persons and places as "tei"."""
    check_choice("format", format, ("csv", "tsv", "tei"))
    if format == "tei":
        return encode_new_tei(source_name, "\n".join(_iter_tei_lines(entries)))
    rows = (
        (
            entry.label,
            entry.identity.kind,
            entry.identity.identifier or entry.identity.key,
            str(entry.mention_count),
            "; ".join(entry.spellings),
            "; ".join(entry.references),
        )
        for entry in entries
    )
    return encode_table([_HEADER, *rows], format)


def _iter_tei_lines(entries: Sequence[IndexEntry]) -> Iterator[str]:
    used_ids: set[str] = set()
    for kind, (list_element, name_element) in _TEI_ELEMENTS_BY_KIND.items():
        if not (listed_entries := [entry for entry in entries if entry.identity.kind == kind]):
            continue
        yield f"      <{list_element}>"
        for number, entry in enumerate(listed_entries, 1):
            _, identifier, key = entry.identity
            # With ref="#a" or key="a" in the texts, xml:id="a" is the target that they point to.
            pointers = filter(
                _XML_ID.fullmatch, (identifier.removeprefix("#"), key.removeprefix("#"))
            )
            xml_id = next(pointers, f"{kind}_{number}")
            while xml_id in used_ids:
                xml_id += "_"
            used_ids.add(xml_id)
            children = [
                (name_element, "main", entry.label),
                *(
                    (name_element, "variant", name)
                    for name in entry.spellings
                    if name != entry.label
                ),
                ("idno", "URI", identifier),
                ("idno", "key", key),
                ("note", "references", "; ".join(entry.references)),
            ]
            yield f'        <{kind} xml:id="{xml_id}">'
            for element, type_name, text in children:
                if text:
                    yield f'          <{element} type="{type_name}">{escape_xml(text)}</{element}>'
            yield f"        </{kind}>"
        yield f"      </{list_element}>"
