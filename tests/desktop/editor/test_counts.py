"""Word and character counts of a line."""

import pytest

from motjuste_desktop.editor.counts import count_text


@pytest.mark.parametrize(
    ("line", "word_count", "character_count"),
    [
        ("«\u00a0L’eau, dit-il\u202f!\u00a0»", 2, 19),
        ("e\u0301te\u0301 😀", 1, 5),
        ("— Oui\u2028non", 2, 8),
        ("", 0, 0),
    ],
)
def test_words_and_characters_are_counted_by_publishing_conventions(
    line, word_count, character_count
):
    assert count_text(line) == (word_count, character_count)
