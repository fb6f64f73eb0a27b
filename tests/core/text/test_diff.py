import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from motjuste import Edit, apply_edits
from motjuste.documents.document import split_lines
from motjuste.text.diff import OffsetMapper, compute_diff, split_aligned

TEXTS = st.text("ab é\n😀", max_size=40)


def generate_lines(count):
    choose_items = random.Random(0).choices
    words = ["".join(choose_items("abcdefghilmnoprstu", k=5)) for _ in range(500)]
    return [" ".join(choose_items(words, k=10)) for _ in range(count)]


def count_edited_characters(edits):
    return sum(edit.end - edit.start + len(edit.text) for edit in edits)


@given(TEXTS, TEXTS, st.sampled_from([1, 1, 300]))
def test_applying_the_diff_gives_the_new_text(old, new, times):
    assert apply_edits(old * times, compute_diff(old * times, new * times)) == new * times


def test_a_deleted_word_is_not_matched_with_the_letters_of_its_neighbour():
    edits = compute_diff("le grand garçon", "le garçon")
    assert ["le grand garçon"[edit.start : edit.end].strip() for edit in edits] == ["grand"]


@pytest.mark.parametrize(
    "old", [generate_lines(3000), generate_lines(1) * 3000, generate_lines(30) * 100]
)
def test_an_edit_in_every_line_of_a_long_text_gives_only_those_edits(old):
    edits = compute_diff("\n".join(old), "\n".join(line.replace(" ", "X ", 1) for line in old))
    assert [edit.text for edit in edits] == ["X"] * 3000


def test_a_moved_passage_gives_a_small_diff():
    old = generate_lines(3000)
    new = old[1490:1510] + old[:1490] + old[1510:-1]
    assert count_edited_characters(compute_diff("\n".join(old), "\n".join(new))) < 50 * 60


def test_a_sentence_between_long_deletions_is_not_reinserted():
    old = generate_lines(6000)
    assert [edit.text for edit in compute_diff("\n".join(old), old[2500])] == ["", ""]


def test_an_edit_is_mapped_unless_its_span_changed():
    mapper = OffsetMapper("un roy et une reyne", "Il y a un roy et une dame")
    assert mapper.map_edits([Edit(3, 6, "roi"), Edit(14, 19, "reine")]) == [Edit(10, 13, "roi")]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (["con", "noiſſance"], "connaissance", ["con", "naissance"]),
        (["au", "-", "\n", "ois"], "av-\nais", ["av", "-", "\n", "ais"]),
        (["hõ", "me"], "homme", ["hom", "me"]),
    ],
)
def test_a_new_spelling_is_split_at_the_aligned_boundaries(old, new, expected):
    assert split_aligned(old, new) == expected


@pytest.mark.parametrize("text", ["", "\n", "a\n\n" * 100_000, "a" * 200_000 + "\n"], ids=range(4))
def test_split_lines_equals_str_split(text):
    assert split_lines(text) == text.split("\n")
