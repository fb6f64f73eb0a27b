"""Compile the graph of synonyms. usage: neighbours.py SOURCES (after forms.py)"""

import sys
from collections import defaultdict
from itertools import permutations, product
from math import log1p, log10
from pathlib import Path
from typing import NamedTuple

import numpy as np
from marisa_trie import Trie

from antonyms import find_antonym_pairs
from freedict import read_freedict_articles
from motjuste.lexicon.forms import Forms
from motjuste.lexicon.graph_format import (
    LEMMA_SOURCES,
    LINK_DTYPE,
    NODE_DTYPE,
    STRENGTH_UNIT,
    write_graph,
)
from motjuste.lexicon.pronominal import split_reflexive_pronoun
from motjuste.lexicon.tries import write_trie_union
from motjuste_resources import RESOURCE_DIRECTORY
from pretrained_vectors import compute_lemma_vectors, count_readings
from relations import (
    CitationFormResolver,
    LemmaKey,
    LinkWeights,
    compute_translation_links,
    derive_adverbs,
    read_thesaurus_links,
)
from senses import read_sense_articles

# This threshold excludes two words whose only evidence is their proximity in one list.
MIN_LINK_STRENGTH = 0.4
ADVERB_INHERITANCE_FACTOR = 0.6


class LinkStrength(NamedTuple):
    """A link's strength, and the part of it that comes from the thesaurus."""

    total: float = 0
    thesaurus: float = 0


StrengthByPair = dict[tuple[LemmaKey, LemmaKey], LinkStrength]


def strip_reflexive_pronoun(lemma: str) -> str:
    """Return `lemma` without its reflexive pronoun."""
    return split_reflexive_pronoun(lemma)[0]


def compute_link_strengths(links: dict[str, LinkWeights]) -> StrengthByPair:
    """Combine each kind of evidence in `links` into one strength per pair of words."""
    listed_links = links["listed"]
    pairs = {pair for kind in links.values() for a, b in kind for pair in ((a, b), (b, a))}
    strength_by_pair = {}
    for a, b in pairs:
        proximity, language_score, cooccurrence = (
            log1p(links[kind].get((a, b), 0)) for kind in ("close", "languages", "together")
        )
        thesaurus_score = ((a, b) in listed_links) + ((b, a) in listed_links) + proximity
        strength = language_score + (thesaurus_score + cooccurrence) / 2
        if strength >= MIN_LINK_STRENGTH and strip_reflexive_pronoun(
            a[0]
        ) != strip_reflexive_pronoun(b[0]):
            strength_by_pair[a, b] = LinkStrength(strength, thesaurus_score / 2)
    return strength_by_pair


def is_synonym_candidate(word: LemmaKey, total_strength: float) -> bool:
    """Return whether `word` is a single word, or a compound with strong enough links.

    A compound that one dictionary lists once is a term or a definition, seldom a synonym.
    """
    return " " not in strip_reflexive_pronoun(word[0]) or total_strength > (
        3 if word[1] == "NOUN" else 1.5
    )


def compute_lemma_zipf(lemma: str, pos: str, forms: Forms) -> float:
    """Return a lemma's Zipf frequency, dividing each form's frequency among its readings."""
    spellings = sorted({entry.form for entry in forms.get_paradigm(lemma, pos)} or {lemma})
    return log10(
        1 + sum(10 ** forms.get_zipf(form) / count_readings(form, forms) for form in spellings)
    )


def add_adverb_links(strength_by_pair: StrengthByPair, forms: Forms) -> StrengthByPair:
    """Return the strengths with added adverb links, inherited from the adjectives' links.

    Adverbs have few direct links.
    """
    adverbs_by_adjective = {
        word: derive_adverbs(word[0], forms)
        for word in {a for a, _ in strength_by_pair if a[1] == "ADJ"}
    }
    inherited: StrengthByPair = {}
    for (a, b), link_strength in strength_by_pair.items():
        for pair in product(adverbs_by_adjective.get(a, ()), adverbs_by_adjective.get(b, ())):
            inherited[pair] = max(inherited.get(pair, LinkStrength()), link_strength)
    derived = {}
    for (a, b), link_strength in inherited.items():
        direct_strength = strength_by_pair.get((a, b), LinkStrength())
        total = ADVERB_INHERITANCE_FACTOR * link_strength.total + direct_strength.total
        if total >= MIN_LINK_STRENGTH and a != b:
            derived[a, b] = LinkStrength(
                total,
                ADVERB_INHERITANCE_FACTOR * link_strength.thesaurus + direct_strength.thesaurus,
            )
    return strength_by_pair | derived


def quantise_strength(strength: float) -> int:
    """Return `strength` in units of `STRENGTH_UNIT`, as one byte."""
    return min(255, round(strength / STRENGTH_UNIT))


def main(source_directory: Path, output_directory: Path) -> None:
    """Write the synonym graph and its antonym pairs to `output_directory`."""
    forms = Forms()
    resolver = CitationFormResolver(forms)
    sense_articles = list(read_sense_articles())
    links = read_thesaurus_links(source_directory, resolver) | compute_translation_links(
        [*read_freedict_articles(source_directory), *sense_articles], resolver
    )
    for sense in sense_articles:
        synonyms = [
            word for spelling in sense.senses[0] for word in resolver(spelling, [sense.pos])
        ]
        links["listed"].update(dict.fromkeys(permutations(synonyms, 2), 1))
    strength_by_pair = add_adverb_links(compute_link_strengths(links), forms)
    total_strengths: defaultdict[LemmaKey, float] = defaultdict(float)
    for (a, _), link_strength in sorted(strength_by_pair.items()):
        total_strengths[a] += link_strength.total
    graph_words = {
        word for word, total in total_strengths.items() if is_synonym_candidate(word, total)
    }
    graph_words |= {(strip_reflexive_pronoun(lemma), pos) for lemma, pos in graph_words}
    trie = Trie([f"{lemma}\t{pos}" for lemma, pos in graph_words])
    index_by_word = {(lemma, pos): trie[f"{lemma}\t{pos}"] for lemma, pos in graph_words}
    words = sorted(graph_words, key=index_by_word.__getitem__)

    def build_link_record(a: LemmaKey, b: LemmaKey) -> tuple[int, ...]:
        listed_flags = ((a, b) in links["listed"]) + 2 * ((b, a) in links["listed"])
        language_count = int(links["languages"].get((a, b), 0))
        shared_translation_score = log1p(links["shared"].get((a, b), 0))
        return (
            index_by_word[b],
            quantise_strength(strength_by_pair[a, b].total),
            listed_flags,
            language_count,
            round(shared_translation_score / STRENGTH_UNIT),
        )

    pairs = sorted(
        (index_by_word[a], index_by_word[b])
        for a, b in strength_by_pair
        if a in graph_words and b in graph_words
    )
    link_records = np.array([build_link_record(words[a], words[b]) for a, b in pairs], LINK_DTYPE)
    link_origins = np.array([a for a, _ in pairs])
    non_pronominal_indices = np.array(
        [index_by_word[strip_reflexive_pronoun(lemma), pos] for lemma, pos in words]
    )
    nodes = np.zeros(len(words), NODE_DTYPE)
    nodes["plain"] = non_pronominal_indices
    nodes["zipf"] = [
        compute_lemma_zipf(strip_reflexive_pronoun(lemma), pos, forms) for lemma, pos in words
    ]
    nodes["count"] = np.bincount(link_origins, minlength=len(words))
    thesaurus_strengths = np.array(
        [quantise_strength(strength_by_pair[words[a], words[b]].thesaurus) for a, b in pairs],
        np.uint8,
    )
    antonym_pairs = sorted(
        (index_by_word[a], index_by_word[b])
        for a, b in find_antonym_pairs(words, links["languages"], forms)
    )
    _, nodes["own_vector"] = compute_lemma_vectors(source_directory, words, forms)

    keys = [f"{lemma}\t{pos}" for lemma, pos in words]
    has_thesaurus_link = np.isin(np.arange(len(words)), link_origins[thesaurus_strengths > 0])
    has_thesaurus_link[non_pronominal_indices[has_thesaurus_link]] = True
    keys_by_source: dict[str, list[str]] = {source: [] for source in LEMMA_SOURCES}
    for key, is_in_thesaurus in zip(keys, has_thesaurus_link, strict=True):
        keys_by_source["thesaurus" if is_in_thesaurus else "freedict"].append(key)
    lemmas = write_trie_union(output_directory, "lemmas", keys_by_source)
    nodes["key"] = [lemmas.get_id(key) for key in keys]
    write_graph(output_directory, nodes, link_records, thesaurus_strengths)
    np.save(output_directory / "antonyms.npy", np.array(antonym_pairs, np.uint16))
    print(f"{len(words)} lemmas, {len(pairs) // 2} links, {len(antonym_pairs) // 2} opposite pairs")


if __name__ == "__main__":
    main(Path(sys.argv[1]), RESOURCE_DIRECTORY / "lexicon")
