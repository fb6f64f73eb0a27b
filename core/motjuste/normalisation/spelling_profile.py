"""Learn a document's spelling conventions, and apply them to modern words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import Prefix

from motjuste.lexicon.forms import get_lexicon
from motjuste.normalisation.attestations import get_spelling_variants
from motjuste.normalisation.keys import align_letters, is_abbreviated, to_lookup_key
from motjuste.normalisation.normaliser import Normaliser
from motjuste.normalisation.spelling_rules import (
    LEXICAL_RULE_NAME,
    SPELLING_RULES,
    find_rule_matches,
)
from motjuste.normalisation.tokenisation import SpellingToken, tokenise_paragraphs
from motjuste.text.letters import copy_case
from motjuste.text.sampling import sample_text

_WORD = re.compile(r"[^\W\d_]+")
_INNER_S = re.compile(r"s(?=[^\W\d_])")
_SAMPLE_SLICE_COUNT = 24
_MIN_NOUN_COUNT = 20


def _get_most_attested_spelling(word: str) -> str | None:
    counts = get_spelling_variants(word)
    return max(sorted(counts), key=counts.__getitem__, default=None)


@lru_cache(maxsize=20_000)
def _align_attested_spelling(word: str) -> tuple[str, ...]:
    """Return each letter's form in the usual old spelling of `word`, or else of its lemma."""
    for reference_word in (word, *(entry.lemma for entry in get_lexicon().get_readings(word))):
        if spelling := _get_most_attested_spelling(reference_word):
            prefix_length = (
                len(word)
                if reference_word == word
                else max(Prefix.similarity(word, reference_word) - 1, 0)
            )
            return (*align_letters(reference_word, spelling)[:prefix_length], *word[prefix_length:])
    return tuple(word)


def _generate_rule_votes(word: str, spelling: str) -> Iterator[tuple[str, bool]]:
    """Yield the name of each rule that applies to `word`, and whether `spelling` follows it."""
    letters, attested_letters = align_letters(word, spelling), list(_align_attested_spelling(word))
    for rule_name, start, end, old in find_rule_matches(word):
        observed = "".join(letters[start:end])
        if observed in (old, word[start:end]):
            yield rule_name, observed == old
        if "".join(attested_letters[start:end]) == old:
            attested_letters[start:end] = word[start:end]
    for modern, usual, observed in zip(word, attested_letters, letters, strict=True):
        if usual != modern and observed in (usual, modern):
            yield LEXICAL_RULE_NAME, observed == usual


def _is_noun(word: str) -> bool:
    return {entry.pos for entry in get_lexicon().get_readings(word)} - {"PROPN"} == {"NOUN"}


def _iter_aligned_words(
    text: str, normaliser: Normaliser
) -> Iterator[tuple[SpellingToken, str, bool]]:
    """Yield each word token, its modern spelling, and whether it starts a sentence or line."""
    edits = {change.edit.start: change.edit for change in normaliser.normalise_text(text)}
    edited_end = 0
    for paragraph in tokenise_paragraphs(text, normaliser.get_predictor("modernised").is_word):
        previous_key = "."
        for (start, token), gap in zip(
            paragraph.iter_tokens_with_offsets(), paragraph.gaps, strict=False
        ):
            modern = token.key if start >= edited_end else ""
            if edit := edits.get(start):
                edited_end = edit.end
                modern = to_lookup_key(edit.text) if edited_end == start + len(token.text) else ""
            if modern.rstrip("'").isalpha() and not token.is_fixed:
                yield token, modern, previous_key in ".!?:«" or "\n" in gap
            previous_key = token.key


@dataclass(frozen=True, slots=True)
class SpellingProfile:
    """The spelling conventions of one document.

    `spellings` maps modern words to the document's spellings. `rule_names` are the keys of
    `SPELLING_RULES` that it follows.
    """

    spellings: dict[str, str]
    rule_names: frozenset[str]
    uses_long_s: bool
    capitalised_nouns: frozenset[str]
    capitalises_nouns: bool

    @classmethod
    def from_text(cls, text: str, normaliser: Normaliser) -> "SpellingProfile":
        """Learn the profile from a sample of `text`."""
        text = sample_text(text, _SAMPLE_SLICE_COUNT)
        spelling_counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        capital_flags: defaultdict[str, list[bool]] = defaultdict(list)
        for token, modern, is_sentence_start in _iter_aligned_words(text, normaliser):
            if token.key == "⁊" or not is_abbreviated(token.key):
                spelling_counts[modern.rstrip("'")][token.key.rstrip("'")] += 1
            if not is_sentence_start and token.shape != "AA":
                capital_flags[modern].append(token.shape == "A")
        spellings = {word: counts.most_common(1)[0][0] for word, counts in spelling_counts.items()}
        votes = Counter(vote for pair in spellings.items() for vote in _generate_rule_votes(*pair))

        uses_long_s = text.count("ſ") > len(_INNER_S.findall(text)) / 2

        def follows_rule(name: str, visited_names: tuple[str, ...] = ()) -> bool:
            rule = SPELLING_RULES[name]
            if votes[name, True] or votes[name, False]:
                return votes[name, True] >= votes[name, False]
            if rule.fallback_rule and rule.fallback_rule not in visited_names:
                return follows_rule(rule.fallback_rule, (*visited_names, name))
            return rule.applies_by_default

        nouns = {word: flags for word, flags in capital_flags.items() if _is_noun(word)}
        capitalised_count = sum(map(all, nouns.values()))
        return cls(
            spellings,
            frozenset(filter(follows_rule, SPELLING_RULES)),
            uses_long_s,
            capitalised_nouns=frozenset(
                word for word, flags in nouns.items() if len(flags) > 2 and all(flags)
            ),
            capitalises_nouns=len(nouns) >= _MIN_NOUN_COUNT
            and capitalised_count > 0.8 * len(nouns),
        )

    def apply_spelling(self, modern_words: str) -> str:
        """Return `modern_words` in the document's spelling, with separators unchanged."""
        return _WORD.sub(lambda match: self._spell_word(match[0]), modern_words)

    def _spell_word(self, modern: str) -> str:
        word = modern.lower()
        spelling = copy_case(modern, self.spellings.get(word) or self._apply_rules(word))
        if word in self.capitalised_nouns or (self.capitalises_nouns and _is_noun(word)):
            spelling = spelling[0].upper() + spelling[1:]
        return _INNER_S.sub("ſ", spelling) if self.uses_long_s else spelling

    def _apply_rules(self, word: str) -> str:
        letters = list(
            _align_attested_spelling(word) if LEXICAL_RULE_NAME in self.rule_names else word
        )
        for rule_name, start, end, old in find_rule_matches(word):
            if "".join(letters[start:end]) in (old, word[start:end]):
                replacement = old if rule_name in self.rule_names else word[start:end]
                letters[start:end] = [replacement, *[""] * (end - start - 1)]
        return "".join(letters)
