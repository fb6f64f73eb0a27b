import json

import pytest
from click.testing import CliRunner

from motjuste import Engine, MotjusteError, apply_edits
from motjuste.cli import command
from motjuste.storage.vocabulary import VocabularyStore, stored_entries
from motjuste.storage.vocabulary_entries import VocabularyEntry, VocabularyKind, merge_entry

TEXT = "Il dort dans les auberges."
TARGET_SPAN = 17, 25


def create_noun_entry(kind, word, lemma="auberge"):
    return VocabularyEntry(kind, word, lemma, "NOUN")


def get_substitute_lemmas(suggestions):
    return [substitute.lemma for substitute in suggestions.substitutes]


@pytest.fixture(scope="module")
def engine():
    return Engine(model="none")


def test_entries_apply_to_a_cached_ranking_without_modifying_the_cache(engine):
    default_lemmas = get_substitute_lemmas(engine.suggest(TEXT, *TARGET_SPAN))
    vocabulary = [
        create_noun_entry(VocabularyKind.HIDDEN, default_lemmas[0]),
        create_noun_entry(VocabularyKind.FAVOURITE, default_lemmas[-1]),
        create_noun_entry(VocabularyKind.ADDED, "caboulinou"),
        create_noun_entry(VocabularyKind.HIDDEN, default_lemmas[1], lemma="hôtel"),
    ]
    personalised = engine.suggest(TEXT, *TARGET_SPAN, vocabulary=vocabulary)
    assert personalised.cached
    assert get_substitute_lemmas(personalised)[:3] == [
        default_lemmas[-1],
        "caboulinou",
        default_lemmas[1],
    ]
    assert [substitute.own for substitute in personalised.substitutes[:3]] == [
        VocabularyKind.FAVOURITE,
        VocabularyKind.ADDED,
        None,
    ]
    assert default_lemmas[0] not in get_substitute_lemmas(personalised)
    assert get_substitute_lemmas(engine.suggest(TEXT, *TARGET_SPAN)) == default_lemmas


def test_an_added_synonym_is_inflected_even_for_an_unknown_word(engine):
    text = "Il aime la zorglube."
    lemma = engine.suggest(text, 11, 19).lemma
    (substitute,) = engine.suggest(
        text, 11, 19, vocabulary=[create_noun_entry(VocabularyKind.ADDED, "vin", lemma)]
    ).substitutes
    assert apply_edits(text, substitute.edits) == "Il aime le vin."


def test_a_substitute_that_is_used_nearby_comes_last(engine):
    assert "hôtel" in get_substitute_lemmas(engine.suggest(TEXT, *TARGET_SPAN))[:5]
    substitutes = engine.suggest(
        TEXT, *TARGET_SPAN, nearby="Les hôtels étaient pleins."
    ).substitutes
    assert [
        (substitute.lemma, substitute is substitutes[-1])
        for substitute in substitutes
        if substitute.repeats
    ] == [("hôtel", True)]


def test_stored_entries_apply_to_a_single_cli_request_but_not_to_batches_or_the_api(engine):
    with VocabularyStore() as vocabulary:
        vocabulary.update_entries([create_noun_entry(VocabularyKind.ADDED, "caboulinou")])
    arguments = ["suggest", "--model", "none", "Il dort dans les [auberges]."]
    batch_input = json.dumps({"text": TEXT, "start": TARGET_SPAN[0], "end": TARGET_SPAN[1]})
    outputs = [
        CliRunner().invoke(command, arguments).stdout,
        CliRunner().invoke(command, [*arguments[:3], "--batch", "-"], input=batch_input).stdout,
    ]
    assert [("caboulinou" in output, "hôtel" in output) for output in outputs] == [
        (True, True),
        (False, True),
    ]
    assert "caboulinou" not in get_substitute_lemmas(engine.suggest(TEXT, *TARGET_SPAN))


def test_entries_are_stored_and_removed(home_directory):
    assert stored_entries() == []
    assert not (home_directory / "data").exists()
    first, second = (
        VocabularyEntry(VocabularyKind.SPELT, "l'x\"; drop table entries"),
        create_noun_entry(VocabularyKind.HIDDEN, "hôtel"),
    )
    with VocabularyStore() as vocabulary:
        vocabulary.update_entries([first, second, first])
    assert stored_entries() == [second, first]
    with VocabularyStore() as vocabulary:
        vocabulary.update_entries(removed=[first])
    assert stored_entries() == [second]


def test_the_latest_entry_for_a_substitute_replaces_earlier_ones():
    dictionary_entry, hidden_entry = (
        VocabularyEntry(VocabularyKind.SPELT, "hôtel"),
        create_noun_entry(VocabularyKind.HIDDEN, "hôtel"),
    )
    assert merge_entry(
        [dictionary_entry, create_noun_entry(VocabularyKind.FAVOURITE, "hôtel")], hidden_entry
    ) == [dictionary_entry, hidden_entry]
    assert (
        len(merge_entry([dictionary_entry], VocabularyEntry(VocabularyKind.REPEATABLE, "hôtel")))
        == 2
    )


def test_the_error_for_a_corrupt_database_names_the_file(home_directory):
    (home_directory / "data").mkdir()
    (home_directory / "data" / "vocabulary.sqlite").write_text("not a database, " * 20)
    with pytest.raises(MotjusteError, match=r"vocabulary\.sqlite"):
        stored_entries()
