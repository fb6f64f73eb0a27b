import unicodedata
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from motjuste.text.edits import Edit, apply_edits
from motjuste.text.letters import fold_word
from motjuste.text.words import parse_word_set

REWRITE_CASES = [
    line.split("\t")
    for path in sorted(Path(__file__).with_name("cases").glob("*.tsv"))
    for line in path.read_text("utf-8").splitlines()[1:]
]
WORDS = sorted(
    parse_word_set(
        """le la l’ du de à au un ce son tout ne pas se me nous y en il elle est a été qui que et ,
        . « » * maison héros vieux grande partie fui va dit -il -t-elle -toi très 😀"""
    )
    | {"\n"}
)
LEMMAS = ["abri", "honte", "s'en aller", "partir", "mettre de côté", "beau", "âgé", "tout", "zyx"]


@pytest.mark.parametrize(("text", "lemma", "expected_text"), REWRITE_CASES)
def test_rewrite_produces_expected_sentence(replacer, text, lemma, expected_text):
    assert replacer(text, lemma) == expected_text


def test_edits_exclude_unchanged_words(slot_factory):
    for marked_text, lemma, _ in REWRITE_CASES:
        text = marked_text.replace("[", "").replace("]", "")
        rewrite = slot_factory(marked_text).rewrite(lemma)
        for edit in rewrite.edits if rewrite else ():
            old_words, new_words = (
                part.replace("’", " ").split() for part in (text[edit.start : edit.end], edit.text)
            )
            assert old_words[:1] != new_words[:1] and old_words[-1:] != new_words[-1:], marked_text


@pytest.mark.parametrize(
    ("text", "lemma", "expected_edits"),
    [
        ("Il dormit à l’[auberge].", "taverne", [Edit(12, 21, "la taverne")]),
        ("Il sort de la [maison].", "abri", [Edit(11, 20, "l’abri")]),
        ("Il y [va].", "se rendre", [Edit(3, 3, "s’"), Edit(5, 7, "rend")]),
        ("Il [paye] tout.", "payer", []),
    ],
)
def test_adjacent_changes_merge_into_one_edit(slot_factory, text, lemma, expected_edits):
    assert list(slot_factory(text).rewrite(lemma).edits) == expected_edits


@pytest.mark.parametrize(
    ("text", "lemma", "expected_text"),
    [
        ("Il voit la\u00a0[maison]\u202f!", "logis", "Il voit le\u00a0logis\u202f!"),
        ("Il entre dans la\n[maison] vide.", "abri", "Il entre dans\nl’abri vide."),
        ("Il s’en\n[va] demain.", "partir", "Il\npart demain."),
        ("De\u0301ja\u0300 la [maison] dort.", "abri", "De\u0301ja\u0300 l’abri dort."),
        ("Il pense a\u0300 la [maison].", "logis", "Il pense au logis."),
    ],
)
def test_rewrite_preserves_whitespace_and_decomposed_accents(replacer, text, lemma, expected_text):
    assert replacer(text, lemma) == expected_text


def test_sentence_apostrophe_overrides_default_apostrophe(replacer):
    assert replacer("Voici la [maison].", "abri", apostrophe="'") == "Voici l'abri."
    assert replacer("C’est la [maison].", "abri", apostrophe="'") == "C’est l’abri."


@pytest.mark.parametrize(
    ("text", "lemma", "expected_form", "expected_rewrite_form"),
    [
        ("[Partez] !", "s’enfuir", "enfuyez", "Enfuyez-vous"),
        ("Nous [partons].", "éloigner", "éloignons", "nous éloignons"),
        ("Il [part].", "s’en aller", "va", "s’en va"),
        ("Il se [tait].", "calmer", "calme", "calme"),
        ("Voici un [joli] arbre.", "beau", "beau", "bel"),
        ("Des [regards] fusent.", "coup d'oeil", "coups d'œil", "coups d’œil"),
        ("Il n’[épargne] pas.", "mettre de côté", "met de côté", "met de côté"),
        ("Il quitta ce [logis].", "zorglub", None, "zorglub"),
        ("Il marche [vite].", "maison", None, "maison"),
    ],
)
def test_rewrite_form_includes_added_pronoun_and_form_does_not(
    slot_factory, text, lemma, expected_form, expected_rewrite_form
):
    assert slot_factory(text).form(lemma) == expected_form
    assert slot_factory(text).rewrite(lemma).form == expected_rewrite_form


@pytest.mark.parametrize("lemma", ["", " ", "…", "42", "s’", "\t\n"])
def test_rewrite_returns_none_for_non_word(slot_factory, lemma):
    for text in ("Il [part].", "La [maison] dort.", "Il est [grand].", "Il court [vite]."):
        assert slot_factory(text).rewrite(lemma) is None


@pytest.mark.parametrize("separator", [", ", " et "])
def test_agreement_propagates_through_long_coordination(replacer, separator):
    actual_text = replacer(f"La [maison] est {separator.join(['vendue'] * 25)}.", "logis")
    assert actual_text == f"Le logis est {separator.join(['vendu'] * 25)}."


@settings(max_examples=150)
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=12), st.data())
def test_random_sentences_yield_disjoint_applicable_edits(slot_factory, words, data):
    index = data.draw(st.integers(0, len(words)))
    word = data.draw(st.sampled_from(["maison", "vieux", "partie", "va", "dit", "très"]))
    marked_text = " ".join([*words[:index], f"[{word}]", *words[index:]])
    marked_text = marked_text.replace(" -", "-").replace("’ ", "’")
    text = marked_text.replace("[", "").replace("]", "")
    target_slot = slot_factory(marked_text)
    for lemma in LEMMAS:
        if rewrite := target_slot.rewrite(target_slot.adapt(lemma)):
            assert all(a.end < b.start for a, b in pairwise(rewrite.edits))
            edited_text = apply_edits(text, rewrite.edits)
            assert fold_word(rewrite.form).split()[0] in fold_word(edited_text)
            assert [edited_text.count(mark) for mark in "*😀«"] == [
                text.count(mark) for mark in "*😀«"
            ]


@settings(max_examples=60)
@given(st.sampled_from(REWRITE_CASES), st.sampled_from(["😀 ", "𝔘n jour. ", "# Titre\n\n"]))
def test_offsets_are_correct_with_nfd_text_and_prefix(replacer, case, before):
    marked_text, lemma, expected_text = case
    actual_text = replacer(before + unicodedata.normalize("NFD", marked_text), lemma)
    assert unicodedata.normalize("NFC", actual_text).removeprefix(before) == expected_text
