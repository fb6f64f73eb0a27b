"""Find the irregular form that a writer inflected by the regular rule: "chevals", "faisent"."""

from collections.abc import Iterator

from motjuste.lexicon.forms import Forms, Morph, Tense

_PERSONS = [(person, number) for number in "sp" for person in "123"]
_ENDINGS_BY_TENSE = {
    Tense.FUTURE: ("ai", "as", "a", "ons", "ez", "ont"),
    Tense.CONDITIONAL: ("ais", "ais", "ait", "ions", "iez", "aient"),
}
_PLURAL = Morph(gender="m", number="p")
_PARTICIPLE = Morph(Tense.PAST_PARTICIPLE, gender="m", number="s")
# The written ending, the ending of the form that it was derived from, and the intended inflection.
_ANALOGIES = [
    *((ending, base, pos, _PLURAL) for pos in ("NOUN", "ADJ") for ending, base in (
        ("s", ""), ("x", ""), ("aux", "al"), ("aux", "ail"),
    )),
    ("ent", "ons", "VERB", Morph(Tense.PRESENT, "3", number="p")),
    ("ez", "ons", "VERB", Morph(Tense.PRESENT, "2", number="p")),
    ("u", "re", "VERB", _PARTICIPLE),
    ("i", "ir", "VERB", _PARTICIPLE),
    *(
        (f"r{ending}", base, "VERB", Morph(tense, person, number=number))
        for tense, endings in _ENDINGS_BY_TENSE.items()
        for ending, (person, number) in zip(endings, _PERSONS, strict=True)
        for base in ("r", "re")
    ),
]  # fmt: skip


def generate_intended_forms(forms: Forms, form: str) -> Iterator[str]:
    """Yield each known form that has the inflection for which the folded `form` was built."""
    for ending, base_ending, pos, morph in _ANALOGIES:
        if form.endswith(ending):
            for base in forms.get_readings(form.removesuffix(ending) + base_ending):
                is_base = base.pos == pos and (pos == "VERB" or base.form == base.lemma)
                if is_base and (entry := forms.inflect_lemma(base.lemma, pos, morph)):
                    yield entry.form
