import pytest

from motjuste.lexicon.forms import Forms, LexiconEntry, Morph
from motjuste.lexicon.tries import read_trie

FORMS = Forms()


@pytest.mark.parametrize(
    ("lemma", "pos", "morph_code", "expected"),
    [
        ("beau", "ADJ", "..m.s", "beau"),
        ("normand", "ADJ", "..f.p", "normandes"),
        ("social", "ADJ", "..m.p", "sociaux"),
        ("naval", "ADJ", "..m.p", "navals"),
        ("ciel", "NOUN", "...p", "cieux"),
        ("œil", "NOUN", "...p", "yeux"),
        ("lieu", "NOUN", "...p", "lieux"),
        ("laboratoire", "NOUN", "...s", "laboratoire"),
        ("chanteur", "NOUN", "...s", "chanteur"),
        ("devoir", "VERB", "K..m.p", "dus"),
        ("résoudre", "VERB", "K..m.s", "résolu"),
        ("inclure", "VERB", "K..m.s", "inclus"),
        ("pouvoir", "VERB", "P.1..s", "peux"),
        ("dire", "VERB", "P.2..p", "dites"),
        ("asseoir", "VERB", "P.3..s", "assied"),
    ],
)
def test_inflection_returns_the_preferred_form(lemma, pos, morph_code, expected):
    assert FORMS.inflect_lemma(lemma, pos, Morph(*morph_code.split("."))).form == expected


def test_a_defective_verb_has_no_form():
    assert FORMS.inflect_lemma("clore", "VERB", Morph("J", "3", "", "s")) is None


@pytest.mark.parametrize(("noun", "gender"), [("estime", "f"), ("épître", "f"), ("manque", "m")])
def test_a_noun_has_its_gender(noun, gender):
    assert {entry.morph.gender for entry in FORMS.get_paradigm(noun, "NOUN")} == {gender}


def test_a_variant_is_recognised_and_a_misspelling_is_not():
    assert "payer" in {entry.lemma for entry in FORMS.get_readings("Paye")}
    assert "bô" not in FORMS
    assert not FORMS.get_readings("fôte")


def test_lexicon_files_round_trip(tmp_path):
    preferred = LexiconEntry("yeux", "œil", "NOUN", Morph(gender="m", number="p"))
    variant = preferred._replace(form="œils")
    directory = tmp_path / "Hélène"
    sources = {preferred: "dicollecte", variant: "lefff"}
    Forms.write_files(
        directory, [preferred, variant], [preferred], {"yeux": 5.2, "œils": 1.0}, sources.get
    )
    assert list(read_trie(directory / "spellings.lefff.trie")) == ["œils"]
    forms = Forms(directory)
    assert forms.get_readings("Oeils") == (variant,)
    assert forms.get_paradigm("œil", "NOUN") == [preferred]
    assert (forms.get_zipf("yeux"), forms.get_zipf("nez")) == (5.2, 0)
    assert forms.has_prefix("ye")
