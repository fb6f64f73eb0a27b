"""Group the mentions of the same name, and classify each group as a person or a place."""

from collections import Counter
from collections.abc import Iterable, Sequence

from motjuste.tagging.ner.finder import MentionEvidence
from motjuste.tagging.ner.gazetteer import (
    PERSON_SCORE_BY_KIND,
    get_name_key,
    has_place_affix,
    look_up_name_kind,
)

# "Mazarini" and "Augustus" group with "Mazarin" and "Auguste", but "Louise" not with "Louis".
_FOREIGN_ENDINGS = ("i", "o", "us")
_MIN_STEM_LENGTH = 5
_LATIN_ENDING_SCORE = 1.5


def classify_mentions(
    spellings: Sequence[str], mention_evidence: Sequence[MentionEvidence]
) -> list[tuple[str, str]]:
    """Return each mention's group key and kind: person, place, other or ignored."""
    spelling_pairs = list(
        zip(spellings, (evidence.modern for evidence in mention_evidence), strict=True)
    )
    group_by_pair = _group_spellings(dict.fromkeys(spelling_pairs))
    evidence_by_group: dict[str, list[MentionEvidence]] = {}
    for pair, evidence in zip(spelling_pairs, mention_evidence, strict=True):
        evidence_by_group.setdefault(group_by_pair[pair], []).append(evidence)
    kind_by_group = {
        group: _classify_group(group_evidence)
        for group, group_evidence in evidence_by_group.items()
    }
    entities = []
    for pair, evidence in zip(spelling_pairs, mention_evidence, strict=True):
        group = group_by_pair[pair]
        kind = "ignored" if evidence.is_rejected else kind_by_group[group]
        entities.append((group, evidence.kind or kind))
    return entities


def _group_spellings(spelling_pairs: Iterable[tuple[str, str]]) -> dict[tuple[str, str], str]:
    """Map each (original, modern) spelling pair to a group; pairs that share a key are merged."""
    keys_by_pair = {
        pair: [get_name_key(spelling) or spelling for spelling in pair] for pair in spelling_pairs
    }
    parent_by_key = {key: key for pair in keys_by_pair.values() for key in pair}

    def find_root(key: str) -> str:
        while parent_by_key[key] != key:
            key = parent_by_key[key]
        return key

    links = [(original_key, modern_key) for original_key, modern_key in keys_by_pair.values()]
    for key in parent_by_key:
        for ending in _FOREIGN_ENDINGS:
            if key.endswith(ending) and len(stem := key.removesuffix(ending)) >= _MIN_STEM_LENGTH:
                # "Olympius" is not "Olympie".
                variants = (stem,) if stem.endswith("i") else (stem, f"{stem}e")
                links += [(key, other) for other in variants if other in parent_by_key][:1]
    for link in links:
        first, second = sorted(map(find_root, link))
        parent_by_key[second] = first
    return {pair: find_root(original_key) for pair, (original_key, _) in keys_by_pair.items()}


def _classify_group(mention_evidence: Sequence[MentionEvidence]) -> str:
    """Return the kind of the mentions that no title determines; the default is "person"."""
    gazetteer_kind = next(
        filter(
            None,
            map(look_up_name_kind, dict.fromkeys(evidence.modern for evidence in mention_evidence)),
        ),
        "",
    )
    untitled_evidence = [evidence for evidence in mention_evidence if not evidence.kind]
    if all(evidence.is_common_word and not evidence.kind for evidence in mention_evidence):
        return "ignored"
    plural_count = sum(
        evidence.is_plural and evidence.modern.lower().endswith(("s", "x"))
        for evidence in untitled_evidence
    )
    if gazetteer_kind == "other" or (
        gazetteer_kind != "place" and 2 * plural_count > len(untitled_evidence)
    ):
        return "other"
    count_by_kind = Counter(evidence.kind for evidence in mention_evidence)
    person_score = (
        sum(evidence.person_score for evidence in untitled_evidence)
        / (len(untitled_evidence) or 1) ** 0.5
    )
    person_score += max(-2, min(2, 2 * (count_by_kind["person"] - count_by_kind["place"])))
    person_score += PERSON_SCORE_BY_KIND.get(gazetteer_kind, 0.0)
    person_score += _LATIN_ENDING_SCORE * mention_evidence[0].modern.endswith("us")
    person_score -= has_place_affix(mention_evidence[0].modern)
    return "place" if person_score < -0.4 else "person"
