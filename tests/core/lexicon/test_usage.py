import pytest

from motjuste.lexicon.usage import Register, Usage


@pytest.mark.parametrize(
    ("lemma", "pos", "expected"),
    [
        ("bagnole", "NOUN", Register.FAMILIAR),
        ("pognon", "NOUN", Register.SLANG),
        ("caisse", "NOUN", Register.STANDARD),
        ("chouette", "NOUN", Register.STANDARD),
        ("zorglub", "NOUN", Register.STANDARD),
    ],
)
def test_only_a_word_with_no_standard_sense_is_labelled(lemma, pos, expected):
    assert Usage().get_register(lemma, pos) == expected


def test_a_verb_has_its_valency():
    get_valency = Usage().get_valency
    assert get_valency("enfuir").is_only_pronominal
    assert not get_valency("dormir").transitive
    assert get_valency("éloigner").transitive and not get_valency("éloigner").intransitive
