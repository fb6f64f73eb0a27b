"""Derive modern words from an old spelling by regular, model-written letter rules."""

import re
import unicodedata
from functools import lru_cache

from motjuste.lexicon.forms import get_lexicon
from motjuste.normalisation.keys import ABBREVIATION_MARKS, TILDE, align_letters

_VOWEL = "[aeiouyàâéèêëîïôûœ]"
_CONSONANT = "[bcdfgjlmnpqrstvxz]"
# Each row has the letter at which a match starts, its pattern, its replacements and their cost.
# Every rule is optional: the lexicon decides which ones apply.
_RULES = (
    # Letters that were interchangeable, and abbreviations.
    ("u", f"u(?={_VOWEL}|r)", "v", 0.1),
    ("v", "^v", "u", 0.1),
    ("i", f"i(?={_VOWEL})", "j", 0.1),
    ("i", f"(?<={_VOWEL})i(?={_VOWEL})", "y|ï", 0.5),
    ("y", "y", "i|î|ï", 0.3),
    ("i", f"(?<={_CONSONANT})i(?={_CONSONANT}..)", "y", 1.5),
    ("z", "z$", "s|x", 0.3),
    ("z", f"(?<={_VOWEL})z(?=.)", "s", 0.7),
    (TILDE, TILDE, "n|m", 0.1),
    ("q", f"q{TILDE}", "que|qu", 0.1),
    ("ß", "ß", "ss", 0.1),
    ("ꝰ", "ꝰ", "us|ous", 0.1),
    ("ꝯ", "ꝯ", "con|com", 0.1),
    ("ꝑ", "ꝑ", "par|per", 0.1),
    ("ꝓ", "ꝓ", "pro", 0.1),
    ("p", f"p{TILDE}", "pre|pré|prê", 0.1),
    # Accents, and the letters that they replaced.
    ("e", "e(?=.)", "é|è|ê", 0.3),
    ("e", "e$", "é", 1),
    ("é", "é(?=..)", "e|è|ê", 0.5),
    ("è", "è", "e|é|ê", 0.5),
    ("ë", "ë", "e|è", 0.3),
    ("ü", "ü", "u", 0.3),
    ("ï", "ï", "i|y", 0.3),
    ("û", "û", "u|eu|ue", 0.5),
    ("a", "a", "â", 1),
    ("i", "i(?=[tn])", "î", 0.7),
    ("i", "(?<=[aou])i", "ï", 0.7),
    ("o", "o", "ô", 1),
    ("u", "u", "û", 1),
    ("c", "ce?(?=[aou])", "ç", 0.3),
    ("e", f"es(?={_CONSONANT})", "é|ê|è|e", 0.5),
    ("a", f"as(?={_CONSONANT})", "â|a", 0.5),
    ("i", f"is(?={_CONSONANT})", "î|i", 0.5),
    ("y", f"ys(?={_CONSONANT})", "î|i", 0.8),
    ("o", f"os(?={_CONSONANT})", "ô|o", 0.5),
    ("u", f"us(?={_CONSONANT})", "û|u", 0.5),
    ("o", "oe(?=u)", "œ", 0.1),
    ("æ", "æ(?=.)", "é|e", 0.5),
    ("œ", "œ", "é", 0.5),
    # Endings: "osoye", "seroi", "aimarent", "beaus", "enfans", "langaige".
    ("o", "(?<=..)o[iy]e?$", "ais", 0.7),
    ("o", "(?<=..)o[iy]es$", "ais", 1),
    ("o", "(?<=..)o[eë]t$", "ait", 1),
    ("o", f"(?<=..)o[iy](?=[st]$|e[n{TILDE}]t$)", "ai|aî", 0.6),
    ("o", "o[iy](?=s?t[rs]|ss|bl|d|ses?$)", "ai|aî", 1),
    ("o", "(?<=nn)o[iy](?=es?$)", "ai", 1),
    ("o", "ois(?=t)", "aî", 1),
    ("a", "(?<=...)arent$", "èrent", 1),
    ("s", "(?<=[aeo]u)s$", "x", 0.5),
    ("x", "(?<=[ul])x$", "s|ds|ts", 0.7),
    ("s", f"(?<=[n{TILDE}])s$", "ts|ds", 0.7),
    ("s", "(?<=[aeiouyr])s$", "ts|ds", 1.5),
    ("z", "(?<=[aiouyr])z$", "ts|ds", 1.5),
    ("t", "(?<=[nr])t$", "d", 1.2),
    ("d", "(?<=[nru])d(?=[sz]?$)", "t", 1.2),
    ("e", "(?<=...)ey$", "é", 1),
    ("a", "a[iy](?=g[en])", "a", 0.5),
    ("i", "(?:(?<=ch)|(?<=g))ie(?=[rfz]|$)", "e|è|é", 1),
    # Silent letters: "aultre", "faict", "nepueu", "aduis", "ung", "congneu", "seur".
    ("l", f"(?<=[aeo]u)l(?={_CONSONANT})", "", 0.5),
    ("c", f"(?<=[aeiouyn{TILDE}])c(?=[tq])", "", 0.7),
    ("c", "(?<=e)c(?=t)", "t", 1),
    ("p", "(?<=[aeiouy])p(?=t|[uv][aeior])", "", 1),
    ("b", "(?<=[aeiouy])b(?=[dtj]|[uvi][aeior])", "", 1),
    ("d", "(?<=^a)d(?=[uvij][aeiou])", "", 0.5),
    ("f", "(?<=[aeiuy])f(?=[uv]e)", "", 0.7),
    ("g", f"(?<=[n{TILDE}])g(?=[sz]?$|n)", "", 0.7),
    ("n", "n(?=gn)", "", 0.7),
    (TILDE, f"{TILDE}(?=gn)", "", 0.7),
    ("s", "^s[cç](?=[aeé])", "s", 0.5),
    ("e", "(?<=.)e(?=[uü])", "", 1.2),
    ("e", "(?<=..[uiydv])e(?=r[ao]|ment)", "", 1.5),
    ("h", "(?<=[tr])h", "", 1),
    ("r", "(?<=n)r", "rh", 1.5),
    ("t", "^t(?=[eé])", "th", 1.5),
    # Spellings by sound, as the Pléiade's: "Nymfe", "ardant", "fueille", "umbre", "gracieus".
    ("f", "f", "ph", 1.2),
    ("p", "ph", "f", 1.2),
    ("a", f"a(?=[nm]{_CONSONANT}|{TILDE})", "e", 1.2),
    ("e", f"e(?=[nm]{_CONSONANT}|{TILDE})", "a", 1.2),
    ("e", "e(?=[iy]n)", "a", 1),
    ("a", "a(?=[iy]n)", "e", 1.2),
    ("u", "ue(?=[iy]l)", "eu", 0.5),
    ("u", f"u(?=m[bp]|n[ct]|{TILDE})", "o", 1.2),
    ("n", "n(?=[bfpm])", "m", 0.5),
    ("m", "m(?=[tfn])", "n|mp", 1),
    ("e", "e(?=mm|nn)", "a", 1.5),
    ("a", "a(?=mm)", "e", 1.2),
    ("e", "e(?=[lr]e?s?$)", "ai", 2),
    ("c", "(?<=[aeiouyn])c(?=[iy][eo])", "t", 1),
    ("t", "(?<=[aeiouyn])t(?=[iy][eo])", "c", 1),
    ("c", "(?<=[nlr])c(?=[eé])", "s", 1.2),
    ("s", "(?<=[nr])s(?=[eé])", "c", 1.5),
    # Doubled and single consonants.
    *((letter, letter * 2, letter, 1) for letter in "bcdflmnprt"),
    *(
        (letter, f"(?<={_VOWEL}){letter}(?={_VOWEL}|[lr])", letter * 2, 1.2)
        for letter in "cflmnprt"
    ),
    ("s", "(?<=[nr])ss", "s", 1),
)
_RULES_BY_LETTER = {
    letter: [
        (re.compile(pattern).match, replacements.split("|"), cost)
        for first_letter, pattern, replacements, cost in _RULES
        if first_letter == letter
    ]
    for letter in {rule[0] for rule in _RULES}
}
_MAX_COST = 3.6
_ELISION_COST = 1.5
_ELIDED_WORD = re.compile("(?:[dlmns]|qu)(?=[aeéiouyh]..)")
_REGULARISED_LETTER_PAIRS = {("u", "v"), ("v", "u"), ("i", "j"), ("j", "i"), ("ü", "v")}


def _search_lexicon(key: str, initial_cost: float) -> dict[str, float]:
    """Return the cost of each lexicon word that the rules derive from `key`."""
    forms = get_lexicon()
    # Item i maps each lexicon prefix that is derived from key[:i] to its lowest cost.
    prefixes_by_index: list[dict[str, float]] = [{"": initial_cost}, *({} for _ in key)]
    for index, letter in enumerate(key):
        if not (prefixes := prefixes_by_index[index]):
            continue
        steps = [(index + 1, letter, 0.0)]
        for match_rule, replacements, rule_cost in _RULES_BY_LETTER.get(letter, ()):
            if match := match_rule(key, index):
                steps += [(match.end(), replacement, rule_cost) for replacement in replacements]
        for prefix, prefix_cost in prefixes.items():
            for end, replacement, rule_cost in steps:
                text, cost = prefix + replacement, prefix_cost + rule_cost
                if cost < prefixes_by_index[end].get(text, _MAX_COST) and forms.has_prefix(text):
                    prefixes_by_index[end][text] = cost
    return {word: cost for word, cost in prefixes_by_index[-1].items() if word in forms}


@lru_cache(maxsize=5_000)
def derive_spellings(key: str) -> tuple[str, ...]:
    """Return the words and names that the rules derive from `key`, the most likely first."""
    forms = get_lexicon()
    splits = [("", key, 0.0)]
    if match := _ELIDED_WORD.match(key):
        splits.append((f"{match[0]}'", key[match.end() :], _ELISION_COST))
    scored_spellings = [
        (cost - forms.get_zipf(word) / 2, elided_word + word)
        for elided_word, remainder, split_cost in splits
        for word, cost in _search_lexicon(remainder, split_cost).items()
    ]
    return tuple(spelling for _, spelling in sorted(scored_spellings))


def regularise_spelling(key: str, modern: str) -> str:
    """Return `key` with only the u/v, i/j, expansions and word division of `modern`."""
    letters = []
    for letter, replacement in zip(key, align_letters(key, modern), strict=True):
        if letter in ABBREVIATION_MARKS + "&ß":
            letters.append(replacement or "n")
            continue
        base = unicodedata.normalize("NFD", replacement)[:1]
        letters.append(base if (letter, base) in _REGULARISED_LETTER_PAIRS else letter)
        letters += [mark for mark in replacement[1:] if mark in "' " and letter != "'"]
    return "".join(letters)
