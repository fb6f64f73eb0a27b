"""The spans of the words that an edit changes."""

import random

import pytest

from motjuste.text.changed_words import find_changed_words


@pytest.mark.parametrize(
    ("old_text", "new_text", "expected"),
    [
        ("la très vieille maison", "le très vieux logis", ["le", "vieux", "logis"]),
        ("dans la maison", "dans l’abri", ["l’", "abri"]),
        ("elle est grise.", "elle est gris.", ["gris"]),
        ("il songe à elle", "il songe elle", []),
        ("😀 il dort", "😀 il se\nrepose", ["se", "repose"]),
    ],
)
def test_each_changed_word_is_returned_whole(old_text, new_text, expected):
    assert [new_text[slice(*span)] for span in find_changed_words(old_text, new_text)] == expected


def test_exactly_the_replaced_words_are_returned():
    generator = random.Random(0)
    for _ in range(200):
        old_words = generator.choices(["le", "chat", "dort", "😀", "."], k=12)
        new_words = ["neuf" if generator.random() < 0.3 else word for word in old_words]
        new_text = " ".join(new_words)
        spans = find_changed_words(" ".join(old_words), new_text)
        assert [new_text[slice(*span)] for span in spans] == ["neuf"] * new_words.count("neuf")
