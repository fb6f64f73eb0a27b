"""Multiword targets: "tout à coup", "met de côté", "pommes de terre"."""

from collections.abc import Iterator, Sequence

from motjuste.lexicon.forms import Forms, Morph
from motjuste.tagging.disambiguation import ParsedWord
from motjuste.tagging.target import OPEN_CLASSES, Reading

MAX_EXPRESSION_WORD_COUNT = 8


def join_forms(forms: Sequence[str]) -> str:
    """Join `forms` with spaces, except after an apostrophe or before a hyphen."""
    return " ".join(forms).replace("' ", "'").replace(" -", "-")


def look_up_readings(forms: Forms, words: Sequence[ParsedWord]) -> list[Reading]:
    """Return the lexicon's open-class readings of `words` taken as one expression."""
    entries = forms.get_readings(join_forms([word.form for word in words]))
    return [Reading(entry.lemma, entry.pos) for entry in entries if entry.pos in OPEN_CLASSES]


def find_enclosing_expressions(
    forms: Forms, words: list[ParsedWord], index: int
) -> Iterator[tuple[Reading, range]]:
    """Yield each expression that contains words[index], with its word indices, longest first."""
    index_ranges = []
    for start in range(max(0, index - MAX_EXPRESSION_WORD_COUNT + 1), index + 1):
        for stop in range(start + 2, min(len(words), start + MAX_EXPRESSION_WORD_COUNT) + 1):
            if not forms.has_prefix(join_forms([word.form for word in words[start:stop]])):
                break
            if stop > index:
                index_ranges.append(range(start, stop))
    for index_range in sorted(index_ranges, key=len, reverse=True):
        for reading in look_up_readings(forms, words[index_range.start : index_range.stop]):
            yield reading, index_range


def trim_selection(forms: Forms, words: list[ParsedWord]) -> list[ParsedWord]:
    """Remove the function words at the ends of a selection: "l'auberge", "se tait", "dit-il"."""
    while len(words) > 1 and not look_up_readings(forms, words):
        first, last = words[0], words[-1]
        is_elided = first.form.endswith("'") and len(words) == 2
        if last.form.startswith("-") or (last.form, last.pos) == ("pas", "ADV"):
            words = words[:-1]
        elif is_elided or first.pos in ("DET", "PRON", "AUX") or first.lemma == "ne":
            words = words[1:]
        else:
            break
    return words


def find_expression_head(words: list[ParsedWord]) -> ParsedWord:
    """Return the first content word whose head is outside `words`, or else the first word."""
    indices = {word.index for word in words}
    heads = (word for word in words if word.head not in indices or word.head == word.index)
    return next((word for word in heads if word.pos in (*OPEN_CLASSES, "PROPN", "NUM")), words[0])


def select_expression_reading(forms: Forms, words: list[ParsedWord]) -> Reading:
    """Return the lexicon's reading of an expression, or else one derived from its head."""
    head = find_expression_head(words)
    if lexicon_readings := look_up_readings(forms, words):
        return max(
            lexicon_readings, key=lambda reading: (reading.pos == "ADV", reading.pos == head.pos)
        )
    if words[0].pos == "ADP":  # "à pas de loup"
        return Reading(join_forms([word.form for word in words]), "ADV")

    def get_citation_form(word: ParsedWord) -> str:
        if word is head:
            return word.lemma
        if word.pos != "ADJ" or word.head != head.index or word.morph.number != "p":
            return word.form
        singular = Morph(gender=word.morph.gender, number="s")  # "jeunes filles"
        paradigm = [
            e.form
            for e in forms.get_paradigm(word.lemma, "ADJ")
            if e.morph.is_compatible_with(singular)
        ]
        return word.lemma if word.lemma in paradigm else next(iter(paradigm), word.form)

    return Reading(join_forms([get_citation_form(word) for word in words]), head.pos)
