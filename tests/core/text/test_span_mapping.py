import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from motjuste.text.span_mapping import SpanMapper


def map_marked_span(marked_old_text, new_text):
    """Return `new_text` with brackets around the span that `marked_old_text` has in brackets."""
    start, end = marked_old_text.index("["), marked_old_text.index("]") - 1
    span = SpanMapper(re.sub(r"[\[\]]", "", marked_old_text), new_text).map_span(start, end)
    return span and f"{new_text[: span.start]}[{new_text[slice(*span)]}]{new_text[span.end :]}"


@pytest.mark.parametrize(
    ("old_text", "expected"),
    [
        ("Le Roy y [a] mandé.\nLe Duc y a mandé.", "Le Duc y a mandé.\nLe Roy y [a] mandé."),
        ("Le Roy y [a] mandé.\nLe Duc y a mandé.", "Le Duc y a écrit.\nLe Roy y [a] parlé."),
        ("Vn duc a veu ſa [mer]\nFin.", "Vn duc a veu la [mer]\nOr ſa Cour rit\nFin."),
        ("Le [Roy] dort.", "Le [Roy] rit."),
        ("Le Roy [a] veu la mer.", "Le Duc [a] pris la mer."),
        ("Il vint. Le Roy [a] veu la mer.", "Le Roy [a] veu la mer. Il vint."),
        ("Il vint. Le [Roy] rit.", "Il vint.\nLe [Roy] rit."),
        ("Il vint.\nLe [Roy] rit.", "Il vint. Le [Roy] rit."),
        ("vn deux trois\nquatre [cinq] six\nſept", "vn deux\ntrois quatre [cinq]\nsix ſept"),
        ("Fin.\nla [con-\nnoiſſance] du Roy", "Or la [con-\nnoiſſance] du Roy\nFin."),
        ("Vn.\nRefrain\nDeux.\n[Refrain]\nTrois.", "Deux.\n[Refrain]\nTrois.\nVn.\nRefrain"),
        ("Il dit oui.\n[CINNA]\nIl dit non.\nCINNA", "Il dit ſi.\n[CINNA]\nIl dit ça.\nCINNA"),
        ("Vn 🙂.\u2029Le[ ,] Roy", "Le[ ,] Roy\u2029Vn 🙂."),
    ],
)
def test_an_unedited_span_is_mapped(old_text, expected):
    assert map_marked_span(old_text, re.sub(r"[\[\]]", "", expected)) == expected


@pytest.mark.parametrize(
    ("old_text", "new_text"),
    [
        ("Le [roy] dort.", "Le royaume dort."),
        ("Le Roy y [a] mandé.\nLe Duc y a mandé.", "Le Duc y a mandé."),
        ("Le Roy y [a] mandé.\nLe Duc y a mandé.", "Le Duc y a mandé hier."),
        ("Vn.\n[Refrain]\nRefrain\nDeux.", "Vn.\nRefrain\nDeux."),
        ("Il y [a] a mandé.", "Il y a mandé."),
        ("Vn.\nLe Roy [a] veu la mer\nDeux.", "Vn.\nQui donc a pris ce liure\nDeux."),
        ("[lors que] le Roy vint", "lors meſme que le Roy vint"),
        ("vn duc mandé il [de] a pour veu", "il veu pour veu de a vn duc"),
        ("[Roy]", ""),
    ],
)
def test_an_edited_or_ambiguous_span_is_not_mapped(old_text, new_text):
    assert map_marked_span(old_text, new_text) is None


def test_only_whole_paragraphs_are_matched_beyond_max_edited_length():
    mapper = SpanMapper("Le Roy dort.\nFin.", "Fin.\nLe Roy rit.", max_edited_length=5)
    assert (mapper.map_span(3, 6), mapper.map_span(13, 16)) == (None, (0, 3))


TEXTS = st.lists(st.sampled_from(["le", "roy", "a", ",", " ", " ", "\n", "🙂"])).map("".join)


@given(TEXTS, TEXTS, TEXTS)
def test_mapped_words_are_equal_whole_and_distinct(prefix, old_suffix, new_suffix):
    old_text, new_text = prefix + old_suffix, new_suffix + prefix
    mapper = SpanMapper(old_text, new_text)
    new_words = {match.span(): match[0] for match in re.finditer(r"\w+", new_text)}
    for match in re.finditer(r"\w+", old_text):
        if span := mapper.map_span(*match.span()):
            assert new_words.pop(span) == match[0]


def test_moving_20_of_100_paragraphs_loses_no_word():
    generator = random.Random(1)
    paragraphs = [f"Le Roy a veu {index} fois la mer." for index in range(100)]
    moved = paragraphs.copy()
    for paragraph in generator.sample(paragraphs, 20):
        moved.remove(paragraph)
        moved.insert(generator.randrange(100), paragraph)
    old_text, new_text = "\n".join(paragraphs), "\n".join(moved)
    mapper = SpanMapper(old_text, new_text)
    for paragraph in paragraphs:
        old_start, new_start = old_text.index(paragraph) + 3, new_text.index(paragraph) + 3
        assert mapper.map_span(old_start, old_start + 3) == (new_start, new_start + 3)
