"""Read Dicollecte, the French dictionary of Hunspell: its inflected forms and its usage labels."""

import re
from collections.abc import Iterator
from pathlib import Path

from motjuste.lexicon.forms import NON_FINITE_TENSES, LexiconEntry, Morph, Tense
from motjuste.text.letters import fold_word

TENSE_BY_TAG = {
    "Ip": Tense.PRESENT,
    "Iq": Tense.IMPERFECT,
    "Is": Tense.SIMPLE_PAST,
    "If": Tense.FUTURE,
    "K": Tense.CONDITIONAL,
    "Sp": Tense.PRESENT_SUBJUNCTIVE,
    "Sq": Tense.IMPERFECT_SUBJUNCTIVE,
    "E": Tense.IMPERATIVE,
    "Y": Tense.INFINITIVE,
    "P": Tense.PRESENT_PARTICIPLE,
    "Q": Tense.PAST_PARTICIPLE,
}
POS_BY_TAG = {"N": "NOUN", "A": "ADJ", "W": "ADV"}


def read_dicollecte_entries(source_directory: Path) -> Iterator[LexiconEntry]:
    """Yield the forms of nouns, verbs, adjectives and adverbs, except 1990 reform spellings."""
    for line in (source_directory / "dicollecte/French.lex").read_text("utf-8").splitlines():
        if not (match := re.fullmatch(r"(.+)\t(.+)\t:([^;/#]+).*/[*MC]", line)):
            continue
        form, lemma, tags = fold_word(match[1]), fold_word(match[2]), match[3].split(":")
        if not match[1].islower() or "G" in tags:
            continue
        gender = next((tag for tag in tags if tag in ("m", "f")), "")
        number = next((tag for tag in tags if tag in ("s", "p")), "")
        if tags[0].startswith("V"):
            persons = [tag for tag in tags if re.match("[123][sp]", tag)]
            for tense in (TENSE_BY_TAG[tag] for tag in tags if tag in TENSE_BY_TAG):
                if tense in NON_FINITE_TENSES:
                    yield LexiconEntry(form, lemma, "VERB", Morph(tense, "", gender, number))
                    continue
                for person in persons:
                    yield LexiconEntry(form, lemma, "VERB", Morph(tense, person[0], "", person[1]))
        else:
            for tag in POS_BY_TAG.keys() & tags:
                morph = Morph() if tag == "W" else Morph(gender=gender, number=number)
                yield LexiconEntry(form, lemma, POS_BY_TAG[tag], morph)


def read_dicollecte_headwords(source_directory: Path) -> Iterator[tuple[str, list[str]]]:
    """Yield each lower-case lemma with its fields, such as "po:v1_it_q__a" and "lx:fam"."""
    for line in (source_directory / "dicollecte/FRANCAIS.dic").read_text("utf-8").splitlines():
        word, *fields = line.split("\t")
        if (lemma := word.split("/")[0]).islower():
            yield fold_word(lemma), fields
