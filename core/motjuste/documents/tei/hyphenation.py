"""Classification of a hyphen before break="no": part of a compound, or only a line-break mark."""

import re
from functools import cache, lru_cache

from marisa_trie import Trie

from motjuste.documents.xml_tree import XmlElement
from motjuste.text.letters import fold_word
from motjuste.text.words import parse_word_set
from motjuste_resources import RESOURCE_DIRECTORY

HYPHENS = ("-", "\u2010")
MAX_CONTEXT_LENGTH = 40
_WORD = re.compile(r"[\w\u0300-\u036f'’\u2010-]*")
# The modern letters that a period letter can stand for: "auoit" is "avait", "estre" is "être".
_MODERN_LETTERS = {
    "a": ("a", "à", "â"),
    "c": ("c", "ç"),
    "e": ("e", "é", "è", "ê"),
    "i": ("i", "î", "ï", "j"),
    "o": ("o", "ô"),
    "s": ("s", ""),
    "u": ("u", "û", "ù", "v"),
    "v": ("v", "u"),
    "y": ("y", "i"),
    "z": ("z", "s"),
}
# Hardly any word ends in one of these syllables, so the verb need not be in the lexicon.
_UNAMBIGUOUS_ENCLITICS = parse_word_set(
    "je il ils nous vous moi moy toi toy t même mêmes mesme mesmes"
)
# These also end many words: "puissan-ce", "vil-le", "va-leur".
_AMBIGUOUS_ENCLITICS = parse_word_set("ie tu elle elles on ce lui luy leur le la les en y ci cy là")
# Single words whose period spelling looks like a word and a pronoun: "fidel-le", "deu-il".
_PERIOD_SPELLING = re.compile(r"l-(?:les?|leur)$|[uü]-ils?$")
_PREFIXES = parse_word_set("tres très dix vingt trente quarante cinquante soixante")


def get_word_halves(before: str, after: str) -> tuple[str, str]:
    """Return the word characters at the end of `before` and at the start of `after`."""
    reversed_left = _WORD.findall(before[: -MAX_CONTEXT_LENGTH - 1 : -1])[0]
    return reversed_left[::-1], _WORD.findall(after[:MAX_CONTEXT_LENGTH])[0]


@lru_cache(maxsize=10_000)
def is_compound(left: str, right: str) -> bool:
    """Return whether `left` and `right` are hyphenated even within a line, as in "peut-eſtre"."""
    if not (left[-1:].strip("'’-") and right[:1].isalpha()):
        return False
    if right[0].isupper() and left[-1].islower():
        return True
    left, right = (
        fold_word(half.replace("ſ", "s").replace("\u2010", "-")) for half in (left, right)
    )
    last_part, first_part = re.split("['-]", left)[-1], re.split("['-]", right)[0]
    compound_spellings = f"{left}-{right}", left.rpartition("'")[2] + f"-{right}"
    if ("-" in left + right) and any(map(is_known_word, compound_spellings)):
        return True
    if _PERIOD_SPELLING.search(f"{last_part}-{first_part}") or is_known_word(
        last_part + first_part
    ):
        return False
    return (
        first_part in _UNAMBIGUOUS_ENCLITICS
        or last_part in _PREFIXES
        or (first_part in _AMBIGUOUS_ENCLITICS and is_known_word(last_part))
        or is_known_word(f"{last_part}-{first_part}")
    )


def is_known_word(word: str) -> bool:
    """Return whether the folded `word` is a modern or period spelling of a listed word."""
    tries, prefixes = _load_spellings(), {""}
    for index, letter in enumerate(word):
        letters = ("o", "a") if word[index : index + 2] in ("oi", "oy") else None
        options = letters or _MODERN_LETTERS.get(letter, (letter,))
        extended = {prefix + option for prefix in prefixes for option in options}
        prefixes = {p for p in extended if any(next(trie.iterkeys(p), "") for trie in tries)}
    return any(prefix in trie for prefix in prefixes for trie in tries)


@cache
def _load_spellings() -> list[Trie]:
    # `motjuste.lexicon` is a higher layer, so its word lists are read as plain resources.
    paths = (RESOURCE_DIRECTORY / "lexicon").glob("spellings.*.trie")
    return [Trie().frombytes(path.read_bytes()) for path in paths]


def is_marked_as_hyphen(milestone: XmlElement) -> bool:
    """Return whether `milestone` has rend="hyphen", which editions older than @break use for it."""
    return milestone.attributes.get("rend") == "hyphen" and "break" not in milestone.attributes
