"""Weight the links between French lemmas in the thesaurus and the bilingual dictionaries."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations, permutations
from pathlib import Path

from freedict import BilingualArticle
from motjuste.lexicon.forms import Forms, Morph, Tense
from motjuste.lexicon.pronominal import to_pronominal_key
from motjuste.tagging.target import OPEN_CLASSES
from motjuste.text.letters import fold_word

LemmaKey = tuple[str, str]
LinkWeights = defaultdict[tuple[LemmaKey, LemmaKey], float]

POS_BY_THESAURUS_LABEL = {"Nom": "NOUN", "Verbe": "VERB", "Adjectif": "ADJ", "Adverbe": "ADV"}
LEMMA_PATTERN = re.compile(r"[a-zà-ÿœ]+(?:[-' ][a-zà-ÿœ]+){0,3}")
REFLEXIVE_PRONOUN_PATTERN = re.compile(r"^(se |s')(?!en |y )")
ADVERBIAL_PREFIX_PATTERN = re.compile(r"(à|au|aux|avec|dans|de|en|par|pour|sans|sous|sur|tout) |d'")
# A dictionary's examples have an unfilled argument: "tenir à quelque chose".
OPEN_SLOT_PATTERN = re.compile(
    r"\b(de|à|que|quelqu'un|quelque chose|qn|qqn|qch|qqch|son|sa|ses|le|la)$"
)
CITATION_MORPH_BY_POS = {
    "NOUN": Morph(number="s"),
    "VERB": Morph(tense=Tense.INFINITIVE),
    "ADJ": Morph(gender="m", number="s"),
    "ADV": Morph(),
}
# The thesaurus concatenates short lists of synonyms, so nearby items share a sense.
PROXIMITY_WINDOW_SIZE = 3
MAX_TRANSLATION_GROUP_SIZE = 40


class CitationFormResolver:
    """Map a citation form to its possible (lemma, part of speech) pairs, with a cache."""

    def __init__(self, forms: Forms) -> None:
        self.forms = forms
        self._cache: dict[str, tuple[LemmaKey, ...]] = {}

    def __call__(self, spelling: str, pos: Iterable[str] = OPEN_CLASSES) -> list[LemmaKey]:
        if spelling not in self._cache:
            is_name = not spelling.islower()
            self._cache[spelling] = (
                () if is_name else tuple(self._resolve_spelling(fold_word(spelling)))
            )
        return [word for word in self._cache[spelling] if word[1] in pos]

    def _resolve_spelling(self, spelling: str) -> Iterator[LemmaKey]:
        lemma = REFLEXIVE_PRONOUN_PATTERN.sub("", spelling)
        parts = re.findall(r"[^ ']+'?", lemma)
        if not LEMMA_PATTERN.fullmatch(lemma) or not all(part in self.forms for part in parts):
            return
        if len(parts) > 1 and OPEN_SLOT_PATTERN.search(lemma):
            return
        head = lemma.removeprefix("s'en ").split(" ")[0]
        for pos in OPEN_CLASSES if lemma == spelling else ("VERB",):
            if " " in lemma and pos in ("ADJ", "ADV"):
                if self._is_citation_form(lemma, pos) or (
                    pos == "ADV" and ADVERBIAL_PREFIX_PATTERN.match(lemma)
                ):
                    yield lemma, pos
            elif self._is_citation_form(head, pos) and not (
                head != lemma and ADVERBIAL_PREFIX_PATTERN.match(lemma)
            ):
                yield (lemma if lemma == spelling else to_pronominal_key(lemma)), pos

    def _is_citation_form(self, form: str, pos: str) -> bool:
        for entry in self.forms.get_readings(form):
            # A noun may be cited in the feminine, and a participle is cited as an adjective.
            if entry.pos == pos and (
                entry.lemma == form or entry.morph.is_compatible_with(CITATION_MORPH_BY_POS[pos])
            ):
                return True
            is_participle = (
                entry.morph.tense == Tense.PAST_PARTICIPLE
                and entry.morph.is_compatible_with(CITATION_MORPH_BY_POS["ADJ"])
            )
            if pos == "ADJ" and is_participle:
                return True
        return False


def derive_adverbs(adjective: str, forms: Forms) -> list[LemmaKey]:
    """Return the adverbs of `adjective`: "lentement", "poliment", "précisément", "prudemment"."""
    feminine = forms.inflect_lemma(adjective, "ADJ", Morph(gender="f", number="s"))
    stems = {adjective, adjective.removesuffix("nt") + "m"}
    stems |= {feminine.form, feminine.form[:-1] + "é"} if feminine else set()
    entries = (entry for stem in sorted(stems) for entry in forms.get_readings(f"{stem}ment"))
    return [(entry.form, "ADV") for entry in entries if entry.pos == "ADV"]


def _disambiguate_by_neighbours(readings: list[list[LemmaKey]]) -> list[LemmaKey]:
    """Select each synonym's parts of speech by a vote of its neighbours in the list.

    An entry mixes parts of speech: "solide" is an adjective next to "consistant".
    """
    selected_words = []
    for index, candidates in enumerate(readings):
        neighbour_readings = readings[max(0, index - 2) : index + 3]
        votes = {
            pos: sum(
                1 / len(reading) ** 2
                for reading in neighbour_readings
                for _, neighbour_pos in reading
                if neighbour_pos == pos
            )
            for _, pos in candidates
        }
        selected_words += [
            word for word in candidates if votes[word[1]] >= 0.7 * max(votes.values())
        ]
    return selected_words


def read_thesaurus_links(
    source_directory: Path, resolver: CitationFormResolver
) -> dict[str, LinkWeights]:
    """Return the headword-to-synonym links ("listed") and the proximity links ("close")."""
    listed_links: LinkWeights = defaultdict(float)
    proximity_links: LinkWeights = defaultdict(float)
    text = (source_directory / "debian/usr/share/mythes/thes_fr.dat").read_text("utf-8")
    for headword, label, line in re.findall(r"^(.+)\|\d+\n\((.*?)\)\|(.+)", text, re.MULTILINE):
        labelled_pos = [pos for name, pos in POS_BY_THESAURUS_LABEL.items() if name in label]
        headword_keys = resolver(headword, labelled_pos) or resolver(headword)
        synonyms = re.sub(r"([^|]+?) ?\(s[e']\)", r"se \1", line).split("|")
        allowed_pos = [pos for _, pos in headword_keys]
        synonym_keys = _disambiguate_by_neighbours(
            [candidates for synonym in synonyms if (candidates := resolver(synonym, allowed_pos))]
        )
        for headword_key in headword_keys:
            same_pos_synonyms = [word for word in synonym_keys if word[1] == headword_key[1]]
            for index, word in enumerate(same_pos_synonyms):
                listed_links[headword_key, word] = 1
                for distance, other in enumerate(
                    same_pos_synonyms[index + 1 : index + 1 + PROXIMITY_WINDOW_SIZE], 1
                ):
                    proximity_links[word, other] += 1 / distance
                    proximity_links[other, word] += 1 / distance
    return {"listed": listed_links, "close": proximity_links}


def compute_translation_links(
    articles: list[BilingualArticle], resolver: CitationFormResolver
) -> dict[str, LinkWeights]:
    """Link each two French words that have a translation in common.

    The result's "languages" counts the languages that link a pair, "shared" weights each common
    translation by its specificity, and "together" counts the senses that list both words.
    """
    groups: defaultdict[tuple[str, str, str], Counter[LemmaKey]] = defaultdict(Counter)
    cooccurrence_links: LinkWeights = defaultdict(float)
    for article in articles:
        allowed_pos = [article.pos] if article.pos else OPEN_CLASSES
        for sense in article.senses:
            if article.source_language == "fra":
                for word in resolver(article.headword, allowed_pos):
                    for translation in sense:
                        groups[article.target_language, translation.lower(), word[1]][word] += 1
                continue
            french_words = [word for spelling in sense for word in resolver(spelling, allowed_pos)]
            for word in french_words:
                groups[article.source_language, article.headword.lower(), word[1]][word] += 1
            for a, b in permutations(set(french_words), 2):
                if a[1] == b[1]:
                    cooccurrence_links[a, b] += 1
    languages_by_pair: defaultdict[tuple[LemmaKey, LemmaKey], set[str]] = defaultdict(set)
    shared_translation_links: LinkWeights = defaultdict(float)
    for (language, _, _), group in groups.items():
        for a, b in combinations(group if len(group) <= MAX_TRANSLATION_GROUP_SIZE else (), 2):
            for pair in (a, b), (b, a):
                languages_by_pair[pair].add(language)
                shared_translation_links[pair] += group[a] * group[b] / group.total()
    language_counts = defaultdict(
        float,
        {pair: float(len(pair_languages)) for pair, pair_languages in languages_by_pair.items()},
    )
    return {
        "languages": language_counts,
        "shared": shared_translation_links,
        "together": cooccurrence_links,
    }
