import pytest

from motjuste.grammar.lexemes import parse_lexeme


@pytest.mark.parametrize(
    ("lemma", "pos", "expected_head"),
    [
        ("mettre de côté", "VERB", "mettre"),
        ("s’en aller", "VERB", "aller"),
        ("coup d’œil", "NOUN", "coup"),
        ("fine fleur", "NOUN", "fleur"),
        ("très fin", "ADJ", "fin"),
        ("en retard", "ADJ", "en retard"),
        ("tout à coup", "ADV", "tout à coup"),
        ("zorglub", "NOUN", None),
        ("maison", "VERB", None),
    ],
)
def test_parse_lexeme_finds_inflecting_head(forms, lemma, pos, expected_head):
    parsed_lexeme = parse_lexeme(forms, lemma, pos)
    assert (parsed_lexeme and parsed_lexeme.head) == expected_head
