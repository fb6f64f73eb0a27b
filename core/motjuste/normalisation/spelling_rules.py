"""The rules by which Early Modern printers depart from modern spelling."""

import re
from functools import lru_cache
from typing import NamedTuple

from motjuste.lexicon.forms import get_lexicon
from motjuste.normalisation.attestations import get_spelling_variants, is_imperfect
from motjuste.normalisation.keys import strip_accents


class SpellingRule(NamedTuple):
    """A rule that writes `replacement` where a modern word matches `pattern`.

    If a text has no evidence for the rule, `fallback_rule` decides, or else `applies_by_default`.
    In `replacement`, "=" is the matched letter without its accent.
    """

    pattern: str
    replacement: str
    fallback_rule: str = ""
    applies_by_default: bool = False


# The rule for any other attested spelling of a word: "sçavoir", "escrire", "veuë".
LEXICAL_RULE_NAME = "word by word"
SPELLING_RULES = {
    "-oit": SpellingRule(r"a(?=i(?:s|t|ent)$)", "o", applies_by_default=True),
    "connoistre": SpellingRule(
        r"(?:(?<=conn)|(?<=par)(?=a[iî][ts])|(?<=f)(?=aibl))a(?=[iî])", "o", "-oit"
    ),
    "auoir": SpellingRule(r"(?<=.)v", "u", "vn"),
    "vn": SpellingRule(r"^u", "v", "auoir"),
    "uous": SpellingRule(r"^v", "u"),
    "ie": SpellingRule(r"j", "i", "auoir"),
    "roy": SpellingRule(r"(?<=[aou])(?<!qu)i$", "y", "amy"),
    "amy": SpellingRule(r"(?<=[^aeou])(?<!^s)i$", "y", "roy"),
    "teste": SpellingRule(r"[âêîôû](?=t|ch)|ê(?=[lmnq])", "=s", LEXICAL_RULE_NAME),
    "aimez": SpellingRule(r"és$", "ez", "teste"),
    "enfans": SpellingRule(r"(?<=..[ae]n)t(?=s$)", "", "-oit"),
    "pere": SpellingRule(r"è(?!s$)", "e", "teste"),
    "verité": SpellingRule(r"(?<=.)é(?!e?s?$)", "e", "teste"),
    # An initial "é" more often stood for "es", so it loses its accent only where the text shows so.
    "egal": SpellingRule(r"^é", "e"),
    "bonte": SpellingRule(r"é(?=e?$|es$)|^à$", "="),
    LEXICAL_RULE_NAME: SpellingRule(r"(?!)", "", "teste"),
}
_OLD_ENDING = re.compile("o[iy](?:s|t|ent)$")
_PATTERN_BY_RULE_NAME = {name: re.compile(rule.pattern) for name, rule in SPELLING_RULES.items()}


class SpellingRuleMatch(NamedTuple):
    """A span of a modern word where a rule applies, with its old spelling."""

    rule_name: str
    start: int
    end: int
    replacement: str


def _had_oi_ending(word: str) -> bool:
    """Return whether `word` had the o of "il savoit"; "il sait", "mais" and "niais" never did."""
    if any(entry.pos in ("NOUN", "ADJ") for entry in get_lexicon().get_readings(word)):
        return is_imperfect(word) and any(
            _OLD_ENDING.search(old) for old in get_spelling_variants(word)
        )
    return is_imperfect(word)


@lru_cache(maxsize=20_000)
def find_rule_matches(word: str) -> tuple[SpellingRuleMatch, ...]:
    """Return every match of a spelling rule in a folded modern `word`."""
    return tuple(
        SpellingRuleMatch(
            name,
            *match.span(),
            SPELLING_RULES[name].replacement.replace("=", strip_accents(match[0])),
        )
        for name, pattern in _PATTERN_BY_RULE_NAME.items()
        for match in pattern.finditer(word)
        if name != "-oit" or _had_oi_ending(word)
    )
