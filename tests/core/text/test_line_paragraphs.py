"""The detection of one-line paragraphs."""

import pytest

from motjuste.text.line_paragraphs import has_one_line_paragraphs


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", True),
        ("Titre\nIl dort.\n— Viens !\nElle lit.\n", True),
        ("Il dort.\n\nElle lit.\n", False),
        ("Le soir tombait sur la\nlande déserte.\nIl reprit le\nchemin.", False),
        ("Demain, dès l’aube,\nJe partirai,\nVois-tu.", False),
    ],
)
def test_only_adjacent_whole_paragraphs_count(text, expected):
    assert has_one_line_paragraphs(text) is expected
