import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from motjuste import Edit
from motjuste.documents import create_document, parse_document
from motjuste.normalisation.changes import Change
from motjuste.review.service import Review

TEXT = "beaus Chevaus che-\nvaus cieus dieus Emmaus refus joyaus joyaus"
PROPOSALS = {"cieus": ("sioux", 0.1), "dieus": ("dieu", 0.8)}


def open_review(directory, text=TEXT, proposals=PROPOSALS, document=None):
    """Return a review in which every word is doubtful, and unchanged unless in `proposals`."""
    changes = []
    for word in re.finditer(r"\w+(?:-\n\w+)?", text):
        spelling, confidence = proposals.get(word[0], (word[0], 0.6))
        changes.append(Change(Edit(*word.span(), spelling), confidence, (), True))
    return Review(document or create_document(text), text, changes, directory / "a.txt")


@pytest.fixture
def review(tmp_path):
    review = open_review(tmp_path)
    yield review
    review.close()


def choose_spelling(review, original, spelling):
    review.choose_spelling(review.words.find_word_at(review.text.index(original)), spelling)


def list_spellings(review):
    return [word.spelling for word in review.words]


def test_a_decision_gives_proposals_that_are_known_words_and_stay_doubtful(review):
    choose_spelling(review, "beaus", "beaux")
    expected = "beaux Chevaux che-\nvaux cieux dieu Emmaus refus joyaux joyaux"
    assert " ".join(list_spellings(review)) == expected
    word = review.words.find_word_at(TEXT.index("Chevaus"))
    assert (word.decision, word.is_doubtful, word.analogy.example_form) == (None, True, "beaus")
    assert list(word.choices) == ["Chevaux", "Chevaus"]
    assert review.queue.doubtful_count == len(review.words) - 1


def test_an_edition_records_an_analogy_as_a_doubtful_proposal(review, tmp_path):
    choose_spelling(review, "beaus", "beaux")
    edition = parse_document(review.encode_edition("tei"), "edition.xml")
    review.undo()
    resumed = open_review(tmp_path, edition.text, document=edition)
    resumed.close()
    first, second = list(resumed.words)[:2]
    assert first.decision.spelling == "beaux"
    assert (second.spelling, second.decision, second.is_doubtful) == ("Chevaux", None, True)


def test_undo_withdraws_the_proposals(review):
    expected = list_spellings(review)
    choose_spelling(review, "beaus", "beaux")
    review.undo()
    assert list_spellings(review) == expected


def test_keeping_one_occurrence_withdraws_the_proposal_for_its_form_only(review):
    choose_spelling(review, "beaus", "beaux")
    choose_spelling(review, "joyaus", "joyaus")
    assert list_spellings(review)[-2:] == ["joyaus", "joyaus"]
    assert "Chevaux" in list_spellings(review)


@settings(max_examples=15, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(st.integers(0, 8), st.sampled_from("xsz"), st.booleans()), max_size=5))
def test_a_resumed_review_has_the_same_proposals(tmp_path, steps):
    review = open_review(tmp_path)
    for index, letter, is_undone in steps:
        word = list(review.words)[index]
        review.choose_spelling(word, word.original[:-1] + letter)
        if is_undone:
            review.undo()
    review.close()
    resumed = open_review(tmp_path)
    resumed.close(discard=True)
    assert list_spellings(resumed) == list_spellings(review)


def test_the_queue_starts_with_the_form_whose_decision_removes_most_errors(tmp_path):
    text = "ou ou ou ou ou gorgias nauf nauf nauf"
    proposals = {"ou": ("où", 0.7), "gorgias": ("gorgias", 0.1), "nauf": ("nef", 0.6)}
    review = open_review(tmp_path, text, proposals)
    review.close()
    assert [group.form for group in review.queue.groups] == ["ou", "nauf", "gorgias"]
    assert review.current_word.original == "ou"


@pytest.mark.parametrize(("confidence", "expected"), [(0.1, "gorgias"), (0.8, "nauf")])
def test_after_deciding_one_occurrence_the_queue_takes_the_greater_gain(
    tmp_path, confidence, expected
):
    proposals = {"gorgias": ("gorgias", confidence), "nauf": ("nef", 0.6), "huis": ("huis", 0.9)}
    review = open_review(tmp_path, "gorgias nauf nauf nauf huis", proposals)
    review.choose_spelling(review.current_word, "nef")
    assert review.current_word.original == expected
    review.keep_original(review.current_word)
    review.close()
    assert review.current_word.original == "nauf"
