import pytest

from motjuste.tagging.sentences import MAX_SENTENCE_TOKEN_COUNT, find_sentence_tokens
from motjuste.text.edits import Span


def get_sentence_words(text, word="mot"):
    start = text.index(word)
    return [
        text[slice(*span)] for span in find_sentence_tokens(text, Span(start, start + len(word)))
    ]


@pytest.mark.parametrize(
    ("before", "sentence", "after"),
    [
        ("Il dort. ", "Un mot suffit.", " Elle part."),
        ("Quoi ?! ", "Un mot…", " Non."),
        ("", "Un mot… et puis rien.", ""),
        ("", "M. Homais dit un mot à MM. Roux et J.-J. Rousseau.", " Puis il sortit."),
        ("Il prit son vol. ", "Ce mot est au vol. II, p. 3.", ""),
        ("Il sert à la D.I. ", "Un mot de J. Le Goff suffit.", ""),
        ("", "Ce mot coûte 3.50 euros.", ""),
        ("", "« Un mot ! » dit-elle.", " Il se tut."),
        ("", "« Viens\u00a0!\u00a0», fut son mot.", ""),
        ("« Viens ! » ", "Ce mot le surprit.", ""),
        ('"Viens !" ', "Ce mot le surprit.", ""),
        ("Il se tut. ", "« Un mot encore. »", " Elle rit."),
        ("Il dit :\n", "— Un mot, je vous prie", "\n— Non."),
        ("Il dit :\n", "- Un mot, je vous prie", "\n- Non."),
        ("Il dort. ", "Elle avait dit un\nmot que personne\nne comprit.", " Fin."),
        ("", "Elle avait longtemps parlé de ce mot à\nJeanne.", ""),
        ("", "Il écrivit à\nJeanne un mot.", ""),
        ("Sans point final\n\n", "un mot", "\n \nla suite"),
        ("Sans point final\r\n\r\n", "un mot\r\nde plus", "\r\n\r\nla suite"),
        ("# Le retour au pays de ses pères\n", "Un mot suffit.", ""),
        ("## ", "Le mot de la fin", "\nil pleuvait."),
        ("CHAPITRE II\n", "Un mot suffit.", ""),
        ("Le retour\n", "Un mot suffit.", ""),
        ("*Il dort.* **", "Un mot suffit.", "**"),
        ("1. du pain\n", "2. un mot", "\n3. du vin"),
    ],
)
def test_a_sentence_is_separated_from_adjacent_text(before, sentence, after):
    assert "".join(get_sentence_words(before + sentence + after)) == "".join(sentence.split())


@pytest.mark.parametrize(
    "text",
    [
        "un *mot* dur",
        "un __mot__ dur",
        "> un mot\n> dur",
        "un [mot](a.md) dur",
        "un 👍🏽 mot ❤️ \ud83d dur",
    ],
)
def test_markdown_and_emoji_are_not_words(text):
    assert get_sentence_words(text) == ["un", "mot", "dur"]


@pytest.mark.parametrize(
    ("preceding_count", "following_count"), [(0, 5000), (2500, 2500), (5000, 0)]
)
def test_a_very_long_sentence_is_clipped_around_the_word(preceding_count, following_count):
    words = get_sentence_words("et puis " * preceding_count + "mot" + " et puis" * following_count)
    assert len(words) == MAX_SENTENCE_TOKEN_COUNT
    assert set(words) == {"et", "puis", "mot"}
