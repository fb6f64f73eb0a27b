"""Fixed expressions in which a word loses its own sense, and so does not repeat its other uses."""

from collections import defaultdict
from collections.abc import Sequence

from motjuste.lexicon.forms import Forms
from motjuste.proofreading.lemmatiser import ContentLemma
from motjuste.text.letters import fold_word
from motjuste.text.words import split_tokens

# Model-written. The content word is in brackets.
_IDIOMS = """tout à [coup], tout d'un [coup], [coup] d'œil, coup d'[œil], tout de [suite],
    tout à [fait], tout à l'[heure], de bonne [heure], sans [doute], à [peine], en [effet],
    du [reste], au [reste], d'[abord], à [travers], à [cause], à [force], à [mesure], au [lieu],
    au [bout], au [milieu], au [moins], à [côté], en [face], en [train] de, en [train] d',
    de [nouveau], à [nouveau], à [présent], à la [fois], sans [cesse], en [somme], par [exemple],
    tout le [monde], quelque [chose], quelque [part], nulle [part], bien [entendu], bien [sûr],
    au [courant], au [fond], en [revanche], en [vain], le [long], en même [temps], [grâce] à"""
# The verb is inflected, and an adverb may follow it: "ne fit même pas semblant".
_VERB_BY_COMPLEMENT = {
    "semblant": "faire",
    "mine": "faire",
    "part": "faire",
    "compte": "rendre",
    "garde": "prendre",
}
_MAX_VERB_DISTANCE = 3
_IDIOM_ZIPF = 5.0


def _index_idioms() -> dict[str, list[tuple[list[str], list[str], ContentLemma]]]:
    """Map each content word to the tokens before and after it in an idiom, and to that idiom."""
    patterns = defaultdict(list)
    for idiom in map(str.strip, _IDIOMS.split(",")):
        before, word, after = idiom.replace("]", "[").split("[")
        label = (before + word + after).replace("train d'", "train de").replace("'", "’")
        before_tokens, after_tokens = split_tokens(before), split_tokens(after)
        patterns[word].append(
            (before_tokens, after_tokens, ContentLemma(label, "ADV", _IDIOM_ZIPF))
        )
    return dict(patterns)


_PATTERNS_BY_WORD = _index_idioms()


def find_idiom(forms: Forms, tokens: Sequence[str], index: int) -> ContentLemma | None:
    """Return the idiom whose content word is `tokens[index]`, or None."""
    word = tokens[index].lower()
    if verb := _VERB_BY_COMPLEMENT.get(word):
        for token in reversed(tokens[max(0, index - _MAX_VERB_DISTANCE) : index]):
            entries = forms.get_readings(token.lstrip("-"))
            if any(entry.lemma == verb for entry in entries):
                return ContentLemma(f"{verb} {word}", "VERB", _IDIOM_ZIPF)
            if not token.startswith("-") and all(entry.pos != "ADV" for entry in entries):
                break
    for before, after, lemma in _PATTERNS_BY_WORD.get(word, ()):
        context = tokens[max(0, index - len(before)) : index + len(after) + 1]
        if list(map(fold_word, context)) == [*before, word, *after]:
            return lemma
    return None
