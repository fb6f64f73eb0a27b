"""Compile the inflected forms. usage: forms.py SOURCES [OUTPUT_DIRECTORY] (see fetch_sources.sh)

Lefff provides the readings. Dicollecte corrects their genders, distinguishes words from
abbreviations and misspellings, and adds the words that Lefff lacks.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from pathlib import Path

from wordfreq import zipf_frequency

import dicollecte
from freedict import BilingualArticle, read_freedict_articles
from motjuste.grammar.lexemes import guess_lexeme
from motjuste.lexicon.forms import FORM_SOURCES, Forms, LexiconEntry, Morph, Tense
from motjuste.text.letters import fold_word
from motjuste_resources import RESOURCE_DIRECTORY
from sense_dictionary.source import list_source_files, read_source

LEFFF_CATEGORIES_BY_POS = {
    "NOUN": "nc",
    "PROPN": "np",
    "VERB": "v",
    "AUX": "auxAvoir auxEtre",
    "ADJ": "adj",
    "ADV": "adv advneg clneg",
    "ADP": "prep",
    "DET": "det",
    "PRON": "pro pri prel cln cla cld clr cll clg clar cldr ce ilimp caimp",
    "SCONJ": "csu que",
    "CCONJ": "coo",
    "INTJ": "pres",
}
POS_BY_LEFFF_CATEGORY = {
    category: pos for pos, names in LEFFF_CATEGORIES_BY_POS.items() for category in names.split()
}
WORD_PATTERN = re.compile(r"[^\W\d_]+(?:[-' ][^\W\d_]+)*'?")
INFLECTED_POS = ("NOUN", "ADJ", "VERB")
# Variants that frequency would wrongly select, and forms used only before a vowel.
DISPREFERRED_FORM_PATTERN = re.compile(
    r"bel|nouvel|vieil|fol|mol|puis|veuill(e|ons|ez)|ciels|œils|lieus|aïeuls|aulx|bravi|travails"
    r"|franques?|(final|idéal|glacial)s|(ban|nat|nav|fat)aux|r?asso[iy].*|ressortiss.*"
    r"|.*ay(e|es|ent|er.+)|(drôl|ivrogn|faun|doctor)esses?|dûs"
    r"|malines?|compagnonnes?|(ma|mes)demoiselles?|mam'zelles?|kilowattheures?"
)
# Forms that Lefff lists under another lemma, or with the wrong morphology.
SUPPLEMENTARY_ENTRIES = [
    LexiconEntry("yeux", "œil", "NOUN", Morph(gender="m", number="p")),
    LexiconEntry("compagne", "compagnon", "NOUN", Morph(gender="f", number="s")),
    LexiconEntry("compagnes", "compagnon", "NOUN", Morph(gender="f", number="p")),
    LexiconEntry("inclus", "inclure", "VERB", Morph(Tense.PAST_PARTICIPLE, gender="m", number="s")),
]
# The sources inflect these wrongly: "un remord", "reparcouri".
EXCLUDED_LEMMAS = {"remord", "reparcourir"}
# Masculine in Lefff, and now said of women too.
EPICENE_NOUN_PATTERN = re.compile(
    "ministre|militaire|juge|maire|malade|capitaine|porte-parole|notaire|gendarme|snob|misogyne"
)


@cache
def compute_form_zipf(form: str) -> float:
    """Return the Zipf frequency of `form` in wordfreq."""
    # wordfreq counts "cœur" and "coeur" separately.
    spellings = {form, form.replace("œ", "oe")}
    return float(max(zipf_frequency(spelling, "fr") for spelling in spellings))


def group_entries(
    entries: Iterable[LexiconEntry], field_name: str
) -> dict[tuple[str, str], list[LexiconEntry]]:
    """Group `entries` by their attribute `field_name` and their part of speech."""
    groups = defaultdict(list)
    for entry in entries:
        groups[getattr(entry, field_name), entry.pos].append(entry)
    return dict(groups)


def expand_lefff_tag(tag: str) -> Iterator[Morph]:
    """Yield each morphology in a Lefff tag such as "PS13s", ignoring the possessor after "_"."""
    tag = tag.split("_")[0]
    fields = (re.findall(letters, tag) or [""] for letters in ("[A-Z]", r"\d", "[mf]", "[sp]"))
    return (Morph(*values) for values in product(*fields))


def read_lefff_entries(source_directory: Path) -> Iterator[LexiconEntry]:
    """Yield Lefff's entries, except acronyms, non-words and unmapped categories."""
    for line in (
        next(source_directory.glob("lefff/**/lefff-3.4.mlex")).read_text("utf-8").splitlines()
    ):
        form, category, lemma, tag = line.split("\t")
        is_acronym = category != "np" and form.isupper()
        if category not in POS_BY_LEFFF_CATEGORY or not WORD_PATTERN.fullmatch(form) or is_acronym:
            continue
        lemma = form if lemma == category else lemma
        for morph in expand_lefff_tag(tag):
            yield LexiconEntry(
                fold_word(form), fold_word(lemma), POS_BY_LEFFF_CATEGORY[category], morph
            )


def generate_regular_forms(article: BilingualArticle) -> Iterator[LexiconEntry]:
    """Yield the forms of a FreeDict headword if it is invariable or regular."""
    lemma, pos = fold_word(article.headword), article.pos
    if pos == "ADV":
        yield LexiconEntry(lemma, lemma, pos, Morph())
    elif not lemma.isalpha() or compute_form_zipf(lemma) < 1.5:
        return
    elif (pos == "NOUN" and article.gender) or (pos == "ADJ" and lemma.endswith("e")):
        gender = article.gender if pos == "NOUN" else ""
        plural_suffix = "" if lemma[-1] in "sxz" else "x" if lemma.endswith(("au", "eu")) else "s"
        yield LexiconEntry(lemma, lemma, pos, Morph(gender=gender, number="s"))
        yield LexiconEntry(lemma + plural_suffix, lemma, pos, Morph(gender=gender, number="p"))


def correct_gender_and_number(entry: LexiconEntry, reference: list[LexiconEntry]) -> LexiconEntry:
    """Return a noun or adjective with the gender, and any missing number, of `reference`."""
    if entry.pos == "VERB" or entry.morph.tense:
        return entry
    _, _, gender, number = entry.morph
    genders = {other.morph.gender for other in reference}
    numbers = {other.morph.number for other in reference}
    if entry.pos == "NOUN" and EPICENE_NOUN_PATTERN.fullmatch(entry.lemma):
        gender = ""
    elif len(genders) == 1:
        gender = genders.pop() or gender
    if entry.pos == "ADJ" and len(numbers) == 1:
        number = number or numbers.pop()
    elif entry.pos == "NOUN" and numbers == {"s"} and entry.form == entry.lemma:
        number = "s"  # Lefff gives "humain" and "minéral" as plurals
    return entry._replace(morph=entry.morph._replace(gender=gender, number=number))


def is_abbreviation(form: str, lemma: str) -> bool:
    """Return whether `form` abbreviates `lemma`, as "h", "dr", "mins" and "kilos" do."""
    stem = form.removesuffix("s")
    return len(form) < 3 < len(lemma) or (lemma.startswith(stem) and len(stem) < len(lemma) - 2)


def select_preferred_forms(
    paradigm: list[LexiconEntry], reference: dict[tuple[str, str], list[LexiconEntry]]
) -> set[LexiconEntry]:
    """Select one form for each cell of `paradigm`: "laboratoire", not "labo"."""

    def compute_preference_key(entry: LexiconEntry, cell: Morph) -> tuple[bool | float | str, ...]:
        same_form_entries = reference.get((entry.form, "VERB" if cell.tense else entry.pos), [])
        compatible_entries = [
            other for other in same_form_entries if other.morph.is_compatible_with(cell)
        ]
        return (
            entry.form == entry.lemma and cell.number == "s" and cell.gender != "f",
            not DISPREFERRED_FORM_PATTERN.fullmatch(entry.form),
            any(other.lemma == entry.lemma for other in compatible_entries),
            bool(compatible_entries),
            compute_form_zipf(entry.form),
            entry.form,
        )

    entries_by_cell = defaultdict(list)
    for entry in paradigm:
        if entry.pos == "NOUN" and is_abbreviation(entry.form, entry.lemma):
            continue  # they would fill the cells that "heure" and "minute" leave empty
        tense, person, gender, number = entry.morph
        for gender_and_number in product(gender or "mf", number or "sp"):
            entries_by_cell[Morph(tense, person, *gender_and_number)].append(entry)
    cells_by_selected_entry: defaultdict[LexiconEntry, list[Morph]] = defaultdict(list)
    for cell, candidates in entries_by_cell.items():
        form = (
            max(candidates, key=lambda e: compute_preference_key(e, cell)).form
            if candidates[1:]
            else candidates[0].form
        )
        same_form_entries = (entry for entry in candidates if entry.form == form)
        cells_by_selected_entry[
            max(same_form_entries, key=lambda entry: count_covered_cells(entry.morph))
        ].append(cell)
    # "vieux" keeps an unspecified number; "gays" is selected as plural, so "gay" becomes singular.
    return {
        entry._replace(morph=morph)
        for entry, selected_cells in cells_by_selected_entry.items()
        for morph in (
            selected_cells
            if len(selected_cells) < count_covered_cells(entry.morph)
            else [entry.morph]
        )
    }


def count_covered_cells(morph: Morph) -> int:
    """Return the number of gender and number combinations that `morph` covers."""
    return len(morph.gender or "mf") * len(morph.number or "sp")


def find_missing_entries(
    entries: set[LexiconEntry], dicollecte_entries: set[LexiconEntry], source_directory: Path
) -> Iterator[LexiconEntry]:
    """Yield Dicollecte's forms that Lefff's paradigms lack, and missing thesaurus words."""
    thesaurus = (source_directory / "debian/usr/share/mythes/th_fr_FR_v2.dat").read_text("utf-8")
    thesaurus_words = set(re.split(r"[|\n]", fold_word(thesaurus)))
    entries_by_form, entries_by_lemma = (
        group_entries(entries, "form"),
        group_entries(entries, "lemma"),
    )
    for entry in dicollecte_entries:
        form, lemma, pos, morph = entry
        if (lemma, pos) in entries_by_lemma:
            same_lemma_entries = (
                other for other in entries_by_form.get((form, pos), []) if other.lemma == lemma
            )
            is_new = not any(other.morph.is_compatible_with(morph) for other in same_lemma_entries)
        else:
            is_new = lemma in thesaurus_words and (lemma, pos) not in entries_by_form
        # A rare reading of a common word, such as the adjective "porte", would mislead the tagger.
        if (
            is_new
            and WORD_PATTERN.fullmatch(form)
            and ("-" in form or pos == "VERB" or compute_form_zipf(form) < 4.3)
        ):
            yield entry


def read_dictionary_words() -> dict[tuple[str, str], str]:
    """Return the gender, if known, of the current words that the sense dictionary needs."""
    source = read_source(list_source_files())
    current_entries = (e for e in source.entries if e.is_current)
    words = {
        (fold_word(entry.headword), entry.pos): "" for entry in current_entries
    } | source.additions
    return {word: gender for word, gender in words.items() if not re.search("[ ']", word[0])}


def complete_paradigms(
    entries: set[LexiconEntry], dicollecte_entries: set[LexiconEntry]
) -> Iterator[LexiconEntry]:
    """Yield the plurals that nouns lack, and the words of the sense dictionary that are missing."""
    entries_by_form, entries_by_lemma = (
        group_entries(entries, "form"),
        group_entries(entries, "lemma"),
    )
    reference = group_entries(dicollecte_entries, "lemma")
    for (lemma, pos), paradigm in entries_by_lemma.items():
        if pos == "NOUN" and all(entry.morph.number == "s" for entry in paradigm):
            yield from (e for e in reference.get((lemma, pos), []) if e.morph.number == "p")
    for (lemma, pos), gender in read_dictionary_words().items():
        if (lemma, pos) in entries_by_form or pos not in (*INFLECTED_POS, "ADV"):
            continue
        if (lemma, pos) in reference:
            yield from reference[lemma, pos]
        elif pos == "ADV":
            yield LexiconEntry(lemma, lemma, pos, Morph())
        elif (analogical_lexeme := guess_lexeme(lemma, pos)) and analogical_lexeme.inflection_model:
            ending, model = analogical_lexeme.inflection_model
            stem, model_stem_length = lemma.removesuffix(ending), len(model) - len(ending)
            for form, _, _, morph in entries_by_lemma[model, pos]:
                yield LexiconEntry(
                    stem + form[model_stem_length:],
                    lemma,
                    pos,
                    morph._replace(gender=gender or morph.gender),
                )


class SourceIndex:
    """The entries of each of `FORM_SOURCES`, before any correction."""

    def __init__(self, *entries_by_source: Iterable[LexiconEntry]) -> None:
        self._morphs: defaultdict[tuple[str, ...], list[tuple[str, Morph]]] = defaultdict(list)
        for source, entries in zip(FORM_SOURCES, entries_by_source, strict=True):
            for entry in entries:
                self._morphs[entry[:3]].append((source, entry.morph))

    def get_source(self, entry: LexiconEntry) -> str:
        """Return the first source that has `entry`, or its form with the closest morphology.

        A noun whose gender Dicollecte corrects is thus Dicollecte's. An entry that no source has
        was inflected on a paradigm of Lefff.
        """

        def compute_distance(candidate: tuple[str, Morph]) -> tuple[bool, bool]:
            return candidate[1] != entry.morph, not candidate[1].is_compatible_with(entry.morph)

        candidates = self._morphs.get(entry[:3])
        return min(candidates, key=compute_distance)[0] if candidates else FORM_SOURCES[0]


def main(source_directory: Path, output_directory: Path = RESOURCE_DIRECTORY / "lexicon") -> None:
    """Merge the sources and write the compiled forms to `output_directory`."""
    dicollecte_entries = {
        entry
        for entry in dicollecte.read_dicollecte_entries(source_directory)
        if entry.lemma not in EXCLUDED_LEMMAS
    }
    reference = group_entries(dicollecte_entries, "form")
    lefff_entries = [
        entry
        for entry in read_lefff_entries(source_directory)
        if entry.lemma not in EXCLUDED_LEMMAS
    ]
    freedict_entries: list[LexiconEntry] = []
    entries = {
        correct_gender_and_number(e, reference.get((e.form, e.pos), [])) for e in lefff_entries
    }
    entries.update(
        SUPPLEMENTARY_ENTRIES, find_missing_entries(entries, dicollecte_entries, source_directory)
    )
    known_forms = {(entry.form, entry.pos) for entry in entries}
    for article in read_freedict_articles(source_directory):
        word = article.headword
        is_french = (
            article.source_language == "fra" and word.islower() and WORD_PATTERN.fullmatch(word)
        )
        if is_french and (fold_word(word), article.pos) not in known_forms:
            freedict_entries += generate_regular_forms(article)
    entries.update(
        correct_gender_and_number(e, reference.get((e.form, e.pos), [])) for e in freedict_entries
    )
    completions = set(complete_paradigms(entries, dicollecte_entries))
    entries |= completions
    paradigms: set[LexiconEntry] = set()
    for (_, pos), paradigm in group_entries(sorted(entries), "lemma").items():
        paradigms.update(
            select_preferred_forms(paradigm, reference) if pos in INFLECTED_POS else paradigm
        )
    # A dispreferred variant is recognised only if it is a word: "labo" or "paye", not "fôte".
    words = {entry.form for entry in dicollecte_entries | paradigms | completions}
    recognised_entries = [
        e for e in entries if e.form in words or compute_form_zipf(e.form) >= 3.5 or " " in e.form
    ]
    frequencies = {entry.form: compute_form_zipf(entry.form) for entry in recognised_entries}
    source_index = SourceIndex(lefff_entries, dicollecte_entries, freedict_entries)
    Forms.write_files(
        output_directory, recognised_entries, paradigms, frequencies, source_index.get_source
    )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
