import pytest

from motjuste import Engine, apply_edits
from motjuste.engine.replacement_queries import answer_replacement_queries
from motjuste.engine.worker import SuggestionQuery
from motjuste.proofreading.line_analyser import TextLines
from motjuste.proofreading.search import SearchQuery
from motjuste.proofreading.service import find_matches
from motjuste.storage.recovery import split_terminated_paragraphs
from motjuste.substitution.replacement import Replacement, merge_replacements
from motjuste.text.edits import Edit, Span


@pytest.fixture(scope="module")
def engine():
    return Engine(model="none", cache=False)


def search_text(text, query, period="modern", may_wrap=True):
    return find_matches(
        TextLines(split_terminated_paragraphs(text + "\n"), period, may_wrap=may_wrap), query
    )


@pytest.mark.parametrize(
    ("query", "text", "expected"),
    [
        (SearchQuery("l'été"), "L’e\u0301te\u0301, l'été, l'ete", ["L’e\u0301te\u0301", "l'été"]),
        (SearchQuery("cœur !"), "Coeur\u202f! cœur !", ["Coeur\u202f!", "cœur !"]),
        (SearchQuery("the"), "the\u0301 thé the", ["the"]),
        (SearchQuery("Mer", match_case=True), "mer Mer", ["Mer"]),
        (SearchQuery("mer", whole_words=True), "amer, l’outre-mer, merci", ["mer"]),
        (SearchQuery("a.(b"), "axb a.(b", ["a.(b"]),
        (SearchQuery("\u00ad"), "abc", []),
        (SearchQuery("la mer"), "la\nmer, la \n  mer, la\n\nmer", ["la\nmer", "la \n  mer"]),
        (SearchQuery(" mer "), "la\nmer\nla mer bat", [" mer "]),
        (SearchQuery("aller", by_lemma=True), "Va !\nIls iront. L’allée", ["Va", "iront", "allée"]),
        (SearchQuery("porte", by_lemma=True), "les portes, il portait", ["portes"]),
        (SearchQuery("chevaux", by_lemma=True), "un cheval", ["cheval"]),
        (SearchQuery("s’enfuir", by_lemma=True), "il s’enfuit", ["enfuit"]),
        (
            SearchQuery("zorglub", by_lemma=True),
            "un Zorglub, des zorglubs",
            ["Zorglub", "zorglubs"],
        ),
    ],
)
def test_a_query_matches_the_expected_substrings(query, text, expected):
    assert [text[slice(*span)] for span in search_text(text, query)] == expected


def test_matches_map_to_line_relative_spans():
    matches = search_text("a b a\n\nb a", SearchQuery("a"))
    assert [matches.get_spans_in_line(line_index) for line_index in range(3)] == [
        [(0, 1), (4, 5)],
        [],
        [(2, 3)],
    ]
    assert (matches.get_line_span(2), matches.count_before(0, 1), matches.count_before(2, 3)) == (
        (2, (2, 3)),
        1,
        3,
    )


def test_a_match_spans_a_newline_only_if_lines_may_wrap():
    text = "sur la\nmer, la\u2028mer, la\u2029mer"
    matches = search_text(text, SearchQuery("la mer"))
    assert [matches.get_spans_in_line(line_index) for line_index in range(3)] == [
        [(4, 6)],
        [(0, 3), (5, 11)],
        [],
    ]
    assert list(search_text(text, SearchQuery("la mer"), may_wrap=False)) == [(12, 18)]


@pytest.mark.parametrize(
    ("replacement", "expected"),
    [("un vieux logis", "un vieux\n logis"), ("le logis", "le\n logis"), ("ici", "ici")],
)
def test_a_replacement_preserves_a_newline_in_the_match(replacement, expected):
    matched_text = "la vieille\n maison"
    assert (
        SearchQuery("la vieille maison")
        .build_replacement_edit(matched_text, Span(0, len(matched_text)), replacement)
        .text
        == expected
    )


def test_a_replacement_preserves_case_unless_the_search_is_case_sensitive():
    assert SearchQuery("mer").build_replacement_edit("Mer", Span(0, 3), "eau").text == "Eau"
    assert (
        SearchQuery("Mer", match_case=True).build_replacement_edit("Mer", Span(0, 3), "eau").text
        == "eau"
    )


def replace_lemma_everywhere(engine, text, old_lemma, new_lemma, period="modern"):
    spans = search_text(text, SearchQuery(old_lemma, by_lemma=True), period)
    queries = [SuggestionQuery(text, *span, {"period": period}) for span in spans]
    replacements = answer_replacement_queries(queries, old_lemma, new_lemma, engine)
    edits, _ = merge_replacements(
        replacement for replacement in replacements if not replacement.conflicting_reading
    )
    return apply_edits(text, edits)


@pytest.mark.parametrize(
    ("old_lemma", "new_lemma", "text", "expected"),
    [
        (
            "maison",
            "logis",
            "La vieille maison est grise. Il sort de la maison. Ces maisons sont belles.",
            "Le vieux logis est gris. Il sort du logis. Ces logis sont beaux.",
        ),
        (
            "regarder",
            "observer",
            "Je regarde. Elles le regardaient. Il l’a regardée.",
            "J’observe. Elles l’observaient. Il l’a observée.",
        ),
        ("porte", "portail", "Il porte la clé de la porte.", "Il porte la clé du portail."),
        ("porter", "tenir", "Il porte la clé de la porte.", "Il tient la clé de la porte."),
    ],
)
def test_a_lemma_is_replaced_with_its_agreements(engine, old_lemma, new_lemma, text, expected):
    assert replace_lemma_everywhere(engine, text, old_lemma, new_lemma) == expected


def test_period_text_is_searched_and_rewritten_in_its_own_spelling(engine):
    text = "Il eſtoit ſeul, & regardoit la mer."
    expected = "Il eſtoit ſeul, & contemploit la mer."
    assert (
        replace_lemma_everywhere(engine, text, "regarder", "contempler", "early-modern") == expected
    )


def test_merging_deduplicates_shared_edits_and_skips_conflicting_ones():
    def build_replacement(*edits):
        return Replacement(Span(0, 1), Span(0, 30), edits, None)

    a, b, c, shared_edit = Edit(0, 1, "a"), Edit(4, 5, "b"), Edit(8, 9, "c"), Edit(20, 25, "x")
    conflicting_edit = Edit(22, 28, "y")
    assert merge_replacements(
        [
            build_replacement(a, shared_edit),
            build_replacement(b, shared_edit),
            build_replacement(c, conflicting_edit),
        ]
    ) == ([a, b, shared_edit], 1)
