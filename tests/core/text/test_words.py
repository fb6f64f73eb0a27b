import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from motjuste.text.letters import APOSTROPHES, fold_word
from motjuste.text.words import find_word_at, iter_token_spans, parse_word_set

TOKENISATIONS = [
    "l'|eau",
    "jusqu'|aujourd'hui",
    "ç'|a|été",
    "quelqu'un|presqu'île|prud'homme",
    "quelqu'|autre|presqu'|aussi|entr'|eux",
    "dit|-il",
    "murmure|-t-elle",
    "qu'|est|-ce|que",
    "donne|-le|-moi",
    "va|-t'|en",
    "allez|-vous|-en",
    "ce|jour|-là",
    "celui-là|là-bas|lui-même",
    "peut-être|peut|-on",
    "arc-en-ciel|trompe-l'œil|va-nu-pieds",
    "un|rendez-vous|au|garde-à-vous",
    "c'est-à-dire",
    "du|au|aux|des",
    "3,5|1er|1914-1918",
    "«|eh|...|!|»",
]
TYPOGRAPHY_VARIANTS = [
    str,
    str.upper,
    lambda text: unicodedata.normalize("NFD", text),
    lambda text: text.replace("-", "\u2011"),
    lambda text: text.replace(" ", "\u202f"),
    *(
        lambda text, apostrophe=apostrophe: text.replace("'", apostrophe)
        for apostrophe in APOSTROPHES
    ),
]
TEXTS = st.lists(
    st.sampled_from(["l", "qu", "dit", "il", "t", "en", "é", "1", *"'’- .\n"]) | st.characters()
).map("".join)


@pytest.mark.parametrize("expected", TOKENISATIONS)
def test_tokenisation_is_independent_of_typography(expected):
    source_text = expected.replace("'|", "'").replace("|-", "-").replace("|", " ")
    for apply_variant in TYPOGRAPHY_VARIANTS:
        text = apply_variant(source_text)
        assert (
            "|".join(fold_word(text[start:end]) for start, end in iter_token_spans(text))
            == expected
        )


@given(TEXTS)
def test_tokens_cover_all_non_whitespace_once_and_in_order(text):
    spans = list(iter_token_spans(text))
    assert "".join(text[start:end] for start, end in spans) == "".join(text.split())
    assert all(before.end <= after.start for before, after in pairwise(spans))


@given(TEXTS)
def test_every_offset_in_a_word_finds_that_word(text):
    for span in iter_token_spans(text):
        if any(map(str.isalnum, text[span.start : span.end])):
            assert {find_word_at(text, offset) for offset in range(*span)} == {span}


@pytest.mark.parametrize(
    ("marked_text", "expected"),
    [("l'|eau", "eau"), ("l'eau|.", "eau"), ("di|t-il", "dit"), ("a | b", None), ("|", None)],
)
def test_an_offset_finds_the_next_adjacent_word_or_else_the_previous(marked_text, expected):
    text = marked_text.replace("|", "")
    span = find_word_at(text, marked_text.index("|"))
    assert (span and text[span.start : span.end]) == expected


def test_a_word_is_found_far_into_a_text():
    text = "aujourd'hui " * 10_000
    assert find_word_at(text, 60_003) == (60_000, 60_011)


def test_a_word_set_can_contain_a_multiword_expression():
    assert parse_word_set("bien\n à_moins") == {"bien", "à moins"}
