import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from motjuste import Edit, MotjusteError
from motjuste.documents import create_document, parse_document
from motjuste.normalisation.changes import Change
from motjuste.review.service import Review
from motjuste.review.word import ReviewWord
from motjuste.storage.corrections import CorrectionStore

TEXT = "Le Roy a veu vn roy.\nLE ROY a veu la con-\nnoiſſance, et encor l’Azur."
PROPOSALS = {
    "Roy": ("Roi", 0.99),
    "roy": ("roi", 0.98),
    "ROY": ("ROI", 0.99),
    "veu": ("vu", 0.6),
    "vn": ("un", 1.0),
    "con-\nnoiſſance": ("con-\nnaissance", 0.95),
    "encor": ("encor", 0.1),
}


@pytest.fixture
def review_factory(tmp_path):
    reviews = []

    def create_review(text=TEXT, name="a.txt", document=None, **options):
        changes = []
        for match in re.finditer(rf"\b(?:{'|'.join(PROPOSALS)})\b", text):
            spelling, confidence = PROPOSALS[match[0]]
            changes.append(Change(Edit(*match.span(), spelling), confidence, (), confidence < 0.9))
        document = document or create_document(text)
        reviews.append(Review(document, text, changes, name and tmp_path / name, **options))
        return reviews[-1]

    yield create_review
    for review in reviews:
        review.close()


def find_word(review, original):
    return review.words.find_word_at(review.text.index(original))


def get_normalised_text(review):
    """Return the concatenated normalised sides of the rows."""
    return "".join(review.rows[index].sides[1].text for index in range(len(review.rows)))


def load_corrections(name=None):
    with CorrectionStore() as correction_sets:
        return correction_sets.load_spellings(name)


def test_the_queue_is_grouped_by_form_and_starts_with_the_most_doubtful(review_factory):
    review = review_factory()
    forms = [(group.form, len(group.pending_words)) for group in review.queue.groups]
    assert forms == [("encor", 1), ("veu", 2), ("connoissance", 1), ("roy", 3), ("vn", 1)]
    assert review.current_word.original == "encor"
    review.set_queue_order("text")
    assert [group.form for group in review.queue.groups[:3]] == ["roy", "veu", "vn"]
    assert review.current_word.original == "Roy"


def test_accepting_visits_every_word_once(review_factory):
    review, visited_originals = review_factory(), []
    while review.current_word:
        visited_originals.append(review.current_word.original)
        review.choose_spelling(review.current_word, review.current_word.spelling)
    assert visited_originals == [
        "encor",
        "veu",
        "veu",
        "con-\nnoiſſance",
        "roy",
        "Roy",
        "ROY",
        "vn",
    ]


def test_a_local_decision_changes_one_word_and_stores_no_correction(review_factory):
    review = review_factory()
    review.choose_spelling(find_word(review, "veu"), "vœu")
    assert review.encode_edition().decode().startswith("Le Roi a vœu un roi.\nLE ROI a vu")
    assert load_corrections() == {}


@pytest.mark.parametrize(
    ("original", "spelling", "expected", "correction"),
    [
        ("Roy", "Rey", "Le Rey a vu un rey.\nLE REY a", {"Roy": "Rey"}),
        ("ROY", "REY", "Le Rey a vu un rey.\nLE REY a", {"ROY": "REY"}),
        ("roy", "roy", "Le Roy a vu un roy.\nLE ROY a", {"roy": "roy"}),
        ("a veu", "à", "Le Roi à vu un roi.\nLE ROI à vu la", {"a": "à"}),
        ("con-", "connoissance", "con-\nnoissance", {"connoiſſance": "connoissance"}),
    ],
)
def test_a_decision_everywhere_adapts_to_each_occurrence_and_is_stored(
    review_factory, original, spelling, expected, correction
):
    review = review_factory()
    review.choose_spelling(find_word(review, original), spelling, everywhere=True)
    assert expected in get_normalised_text(review)
    assert load_corrections() == correction


def test_everywhere_skips_parts_of_hyphenated_words_and_individual_decisions(review_factory):
    review = review_factory("la, la, là, la-\nrme, ce-\nla, La")
    review.keep_original(review.words.find_word_at(4))
    review.choose_spelling(review.words.find_word_at(0), "là", everywhere=True)
    assert get_normalised_text(review) == "là, la, là, la-\nrme, ce-\nla, Là"


def test_undo_and_redo_update_the_set_that_stored_the_correction(review_factory):
    review = review_factory()
    with CorrectionStore() as correction_sets:
        correction_sets.update_spellings({"veu": "vu"})
        review.choose_spelling(find_word(review, "veu"), "vœu", everywhere=True)
        correction_sets.select_set("other")
    review.undo()
    assert (load_corrections("default"), review.can_undo) == ({"veu": "vu"}, False)
    assert review.current_word is find_word(review, "veu")
    review.redo()
    assert (load_corrections("default"), load_corrections("other")) == ({"veu": "vœu"}, {})


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.integers(0, len(TEXT)), st.sampled_from(["x", "a b"]), st.booleans())))
def test_the_two_sides_stay_aligned_and_everything_can_be_undone(review_factory, decisions):
    review = review_factory()
    initial_text = get_normalised_text(review)
    for offset, spelling, everywhere in decisions:
        if target_word := review.words.find_word_at(offset):
            review.choose_spelling(target_word, spelling, everywhere)
    assert get_normalised_text(review) == review.encode_edition().decode()
    for review_word in review.words:
        row = review.rows[review.rows.get_row_index(review_word.start)]
        for side, text in enumerate([review_word.original, review_word.spelling]):
            span = row.get_word_span(side, review_word)
            assert row.sides[side].text[span.start : span.end] == text
            assert [row.to_text_offset(side, side_offset) for side_offset in span] == [
                review_word.start,
                review_word.end,
            ]
    while review.can_undo:
        review.undo()
    assert (
        get_normalised_text(review),
        load_corrections(),
        get_normalised_text(review_factory()),
    ) == (initial_text, {}, initial_text)


@pytest.mark.parametrize(
    ("first", "second"), [("a.txt", "a.txt"), ("a.txt", "b.txt"), (None, None)]
)
def test_a_review_resumes_at_its_stored_position(review_factory, first, second):
    review = review_factory(name=first)
    review.set_queue_order("text")
    review.choose_spelling(find_word(review, "Azur"), "azur")
    review.choose_spelling(find_word(review, "veu"), "vœu")
    review.close()
    resumed = review_factory(name=second)
    assert get_normalised_text(resumed) == get_normalised_text(review)
    assert (resumed.current_word.start, resumed.queue.order) == (TEXT.rindex("veu"), "text")


def test_decisions_follow_their_words_when_the_text_was_edited_elsewhere(review_factory):
    review = review_factory()
    for original, spelling in [("veu", "vœu"), ("roy", "rey"), ("vn", "son")]:
        review.choose_spelling(find_word(review, original), spelling)
    edited = "Il a veu ceci.\n" + TEXT.replace("vn roy", "vn royaume")
    resumed = review_factory(edited)
    assert get_normalised_text(resumed).startswith("Il a vu ceci.\nLe Roi a vœu son royaume.")
    resumed.keep_original(find_word(resumed, "veu"))
    assert get_normalised_text(review_factory(edited)).startswith(
        "Il a veu ceci.\nLe Roi a vœu son"
    )


def test_each_level_has_its_own_review_and_one_can_be_discarded(review_factory):
    review = review_factory()
    review.keep_original(find_word(review, "vn"))
    assert find_word(review_factory(level="regularised"), "vn").is_pending
    review.close(discard=True)
    assert find_word(review_factory(), "vn").is_pending


def test_tei_review_skips_protected_words_and_writes_choices(review_factory):
    old = "<choice><orig>roy</orig><reg>prince</reg></choice>"
    source = f"<TEI><text><p>Roy <foreign>roy</foreign> {old}</p></text></TEI>"
    document = parse_document(source.encode(), "a.xml")
    review = review_factory(document.text, document=document)
    assert review.words.find_word_at(5) is None
    review.choose_spelling(review.current_word, "Rey", everywhere=True)
    assert get_normalised_text(review) == "Rey roy prince"
    attributes = 'type="modernised" subtype="everywhere" resp="#motjuste-editor" cert="high"'
    new = f"<choice><orig>Roy</orig><reg {attributes}>Rey</reg></choice>"
    assert review.encode_edition().decode() == source.replace("Roy", new)


def test_an_empty_spelling_is_rejected(review_factory):
    review = review_factory()
    with pytest.raises(MotjusteError, match="Type a spelling"):
        review.choose_spelling(review.current_word, " ")


def test_a_decision_that_cannot_be_stored_is_not_applied(review_factory, home_directory):
    review = review_factory()
    (home_directory / "data").write_text("in the way")
    with pytest.raises(MotjusteError, match="cannot be read or saved"):
        review.keep_original(find_word(review, "vn"))
    assert find_word(review, "vn").is_pending


def test_a_review_resumes_at_a_doubtful_word_after_a_correction_is_stored(
    review_factory, monkeypatch
):
    review = review_factory()
    review.keep_original(review.current_word, everywhere=True)
    monkeypatch.setitem(PROPOSALS, "encor", ("encor", 1.0))
    monkeypatch.setitem(PROPOSALS, "roy", ("roi", 1.0))
    resumed = review_factory(TEXT + " Azur")
    assert (resumed.current_word.original, resumed.queue.doubtful_count) == ("veu", 2)


def test_all_doubtful_words_precede_all_certain_words(review_factory, monkeypatch):
    monkeypatch.setitem(PROPOSALS, "roy", ("roi", 0.1))
    review, visited_originals = review_factory(), []
    while review.current_word.is_doubtful:
        visited_originals.append(review.current_word.original)
        review.choose_spelling(review.current_word, review.current_word.spelling)
    assert visited_originals == ["roy", "encor", "veu", "veu"]


def test_looking_up_a_word_does_not_add_it_to_the_queue(review_factory):
    review = review_factory()
    first, again = find_word(review, "Azur"), find_word(review, "Azur")
    assert (first in review.queue, review.queue.get_group_words(first)) == (False, [first])
    review.choose_spelling(first, "azur")
    review.choose_spelling(again, "ciel")
    assert get_normalised_text(review).endswith("l’ciel.")
    assert [review_word.spelling for review_word in review.queue.groups[-1].words] == ["ciel"]


def test_a_hyphenated_word_is_typed_without_its_line_break(review_factory):
    review = review_factory()
    broken = find_word(review, "con-")
    assert list(broken.choices) == ["connaissance", "connoiſſance"]
    review.choose_spelling(broken, "connoiſſance")
    assert not broken.is_changed


def test_stepping_visits_every_word_in_both_directions_and_search_wraps(review_factory):
    review = review_factory("L’Azur, a veu ; vn roy.")
    forward, backward = (
        [review.words.find_adjacent_word(0, 1)],
        [review.words.find_adjacent_word(len(review.text), -1)],
    )
    while following := review.words.find_adjacent_word(forward[-1].end, 1):
        forward.append(following)
        backward.insert(0, review.words.find_adjacent_word(backward[0].start, -1))
    for words in (forward, backward):
        assert [review_word.original for review_word in words] == [
            "L’",
            "Azur",
            "a",
            "veu",
            "vn",
            "roy",
        ]
    assert (
        review.find_next_occurrence("azur").start,
        review.find_next_occurrence("ciel"),
        review.find_next_occurrence("¬"),
    ) == (2, None, None)


@settings(max_examples=30, derandomize=True, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from([*PROPOSALS, " ", ". ", "\n", "mot " * 120, "x" * 500])))
def test_rows_are_short_and_split_no_change(review_factory, pieces):
    review = review_factory(" ".join(pieces))
    rows = [review.rows[index] for index in range(len(review.rows))]
    assert "".join(row.sides[0].text for row in rows) == review.text
    for row in rows:
        assert row.end - row.start < 1000
        assert all(review_word.end <= row.end for review_word in row.sides[0].spans)


def test_a_form_that_spans_two_rows_is_shown_once(review_factory):
    review = review_factory("x " + "mot " * 199 + "a b " * 3 + "\na b")
    review.choose_spelling(
        ReviewWord.from_span(review.text, len(review.text) - 3, len(review.text)), "c", True
    )
    assert review.words.find_word_at(review.rows[1].start).start < review.rows[1].start
    assert get_normalised_text(review).endswith("mot c c c \nc")


def test_opening_a_review_keeps_decisions_on_temporarily_edited_words(review_factory):
    review = review_factory()
    review.choose_spelling(find_word(review, "vn"), "son")
    review_factory(TEXT.replace("vn", "ce"))
    assert find_word(review_factory(), "vn").spelling == "son"
