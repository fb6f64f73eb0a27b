from collections import defaultdict

import pytest

from exemplars.phrases import list_phrase_files, read_phrases
from exemplars.substitutes import parse_substitutes
from motjuste.lexicon.entry_archive import Headword
from motjuste.lexicon.exemplars import Exemplar, ExemplarContext, read_exemplars, write_exemplars
from motjuste.lexicon.forms import Forms


@pytest.fixture(scope="module")
def forms():
    return Forms()


def test_a_phrase_keeps_its_neighbours_and_cues_through_the_archive(forms, tmp_path):
    source_path, archive_path = tmp_path / "c.txt", tmp_path / "exemplars.zip"
    source_path.write_text(
        "# campagne NOUN\nlancer/mener une [campagne] électorale | course\n", "utf-8"
    )
    [(headword, exemplar)] = read_phrases(forms, source_path)
    neighbours = ("lancer", "mener"), ("un",), ("électorale",), ()
    context = ExemplarContext("campagne", neighbours, ("lancer", "mener"), ("électoral",), ())
    assert exemplar == Exemplar(context, ("course",), is_phrase=True)
    write_exemplars(archive_path, {headword: [exemplar]})
    assert read_exemplars("campagne", "NOUN", archive_path) == [exemplar]


def test_a_malformed_phrase_is_reported_with_its_line(forms, tmp_path):
    path = tmp_path / "c.txt"
    path.write_text("# campagne NOUN\nune campagne | course\n", "utf-8")
    with pytest.raises(ValueError, match=r"c\.txt:2"):
        list(read_phrases(forms, path))


@pytest.mark.parametrize(
    ("headword", "field", "expected"),
    [
        (Headword("maison", "NOUN"), "logis, maison, lojis", ("logis",)),
        (Headword("maison", "NOUN"), " -", ()),
        (Headword("maison", "NOUN"), "lojis", None),
        (Headword("exaspérer", "VERB"), "irrité, agacer", ("irriter", "agacer")),
        (Headword("garni", "ADJ"), "munir, plein", ("muni", "plein")),
    ],
)
def test_substitutes_are_known_lemmas_of_the_class_of_the_headword(
    forms, headword, field, expected
):
    assert parse_substitutes(forms, headword, field) == expected


def test_the_shipped_phrases_are_compiled_from_their_text_files(forms):
    expected = defaultdict(list)
    for path in list_phrase_files():
        for headword, exemplar in read_phrases(forms, path):
            expected[headword].append(exemplar)
    assert expected
    for headword, exemplars in expected.items():
        assert [item for item in read_exemplars(*headword) if item.is_phrase] == exemplars
