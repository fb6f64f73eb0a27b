import unicodedata

import pytest

from motjuste.errors import MotjusteError
from motjuste.evaluation.runs import score_answer_file
from motjuste.evaluation.semdis.benchmark import read_answers, read_benchmark
from support.semdis_sample import SEMDIS_FILES, write_semdis_dataset

SENTENCES_XML = SEMDIS_FILES["phrases.xml"]


def test_sentences_are_untokenised_around_their_target(tmp_path):
    items = read_benchmark(write_semdis_dataset(tmp_path)).items
    assert items[0].text == "L'été, sa maison (au bord de l'eau) dort."
    assert items[1].text == "- Cette maison vend thés & cafés."
    assert [(item.text[item.start : item.end], item.lemma, item.pos) for item in items[2:]] == [
        ("part", "partir", "VERB"),
        ("fermée", "fermé", "ADJ"),
        ("vite", "vite", "ADV"),
    ]
    assert items[4].gold == {"rapidement": 6, "d'un bon pas": 2}


def test_an_indented_context_reads_like_one_line(tmp_path):
    indented = SENTENCES_XML.replace("Il marche <head>", "\n\tIl <!-- note -->marche\n\t<head>")
    item = read_benchmark(write_semdis_dataset(tmp_path, phrases=indented)).items[4]
    assert (item.text, item.start, item.end) == ("Il marche vite.", 10, 14)


@pytest.mark.parametrize(
    ("index", "lemma", "canonical"),
    [
        (2, "s’enfuir", "enfuir"),
        (2, "se sauver", "sauver"),
        (2, "semer", "semer"),
        (2, "verrouiller", "verrouiller"),
        (3, "verrouiller", "verrouillé"),
        (3, "se verrouiller", "verrouillé"),
        (3, "se clore", "clos"),
        (4, "d’un bon pas", "d'un bon pas"),
    ],
)
def test_answers_are_converted_to_canonical_form(tmp_path, index, lemma, canonical):
    benchmark = read_benchmark(write_semdis_dataset(tmp_path))
    assert benchmark.canonicalise_lemma(benchmark.items[index], lemma) == canonical


def test_the_second_gold_has_decimal_scores_and_lacks_items(tmp_path):
    second_gold_path = tmp_path / "second.txt"
    second_gold_path.write_text(
        "maison.n 1 :: logis 2.5; type 3 0,33; niche 0\nmaison.n 2 ::\nx.n 99 :: y 1"
    )
    benchmark = read_benchmark(write_semdis_dataset(tmp_path / "set"), second_gold_path)
    assert [item.gold for item in benchmark.items] == [{"logis": 2.5, "type 3": 0.33}]
    assert benchmark.excluded_ids == ("2", "3", "4", "5")


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("cp1252"),
        lambda text: text.replace("\n", " \n\n").encode("utf-16"),
        lambda text: unicodedata.normalize("NFD", text).replace("'", "’").encode(),
        lambda text: text.replace(" ::", "\t:::").replace("; l", "\u00a0;L").encode(),
    ],
)
def test_scores_are_independent_of_encoding_and_whitespace(tmp_path, encode):
    clean_directory, variant_directory = (
        write_semdis_dataset(tmp_path / "clean"),
        write_semdis_dataset(tmp_path / "saved", encode),
    )
    first, second = (
        score_answer_file(read_benchmark(directory), directory / "system.txt")
        for directory in (clean_directory, variant_directory)
    )
    assert [outcome.measures for outcome in first.outcomes] == [
        outcome.measures for outcome in second.outcomes
    ]


@pytest.mark.parametrize(
    ("file_overrides", "message"),
    [
        ({"gold": "\nmaison.n 1 : logis 2"}, "gold.txt, line 2: expected"),
        ({"gold": "maison.n :: logis 2"}, "line 1: expected"),
        ({"gold": "maison.n 1 :: logis"}, "line 1: “logis” is not"),
        ({"gold": "maison.n 1 :: logis nan"}, "line 1: “logis nan” is not"),
        ({"gold": "maison.n 1 :: logis -1"}, "line 1: “logis -1” is not"),
        ({"gold": "maison.n 1 :: logis 2, foyer 1"}, "line 1: “logis 2, foyer 1” is not"),
        ({"gold": "maison.n 1 :: a 1\nmaison.n 1 :: b 1"}, "line 2: item 1 comes twice"),
        ({"gold": "partir.v 1 :: fuir 1"}, "line 1: item 1 is partir.v here, but maison.n"),
        ({"gold": "maison.n 77 :: logis 1"}, "gold.txt has nothing for these sentences"),
        ({"gold": ""}, "gold.txt has nothing for these sentences"),
        ({"gold": "\0\1\2"}, "gold.txt is not text"),
        ({"mapping": "#\nverrouiller => verrouillé"}, "mapping.txt, line 2: expected"),
        (
            {"phrases": SENTENCES_XML.replace("&amp;", "&")},
            "phrases.xml, line 7: the XML is broken",
        ),
        ({"phrases": SENTENCES_XML.replace("&amp;", "&eacute;")}, "line 7: the XML is broken"),
        ({"phrases": SENTENCES_XML.replace("partir.v", "partir")}, "line 10: “partir” must be"),
        ({"phrases": SENTENCES_XML.replace("<head>part</head>", "part")}, "line 11: an <instance>"),
        ({"phrases": SENTENCES_XML.replace("nuit", "<head>nuit</head>")}, "line 11: an <instance>"),
        ({"phrases": SENTENCES_XML.replace('id="3"', 'id="1"')}, "line 11: item 1 comes twice"),
        ({"phrases": "<corpus/>"}, "has no <instance>"),
        ({"phrases": ""}, "the XML is broken"),
    ],
)
def test_a_malformed_file_is_reported_with_its_line(tmp_path, file_overrides, message):
    with pytest.raises(MotjusteError, match=message):
        read_benchmark(write_semdis_dataset(tmp_path, **file_overrides))


@pytest.mark.parametrize("answers", [SEMDIS_FILES["gold.txt"], "maison.n 1 :: logis, demeure"])
def test_answers_that_would_silently_score_nothing_are_refused(tmp_path, answers):
    benchmark = read_benchmark(write_semdis_dataset(tmp_path, system=answers))
    with pytest.raises(MotjusteError, match=r"system\.txt, line 1: .* is not one substitute"):
        read_answers(tmp_path / "system.txt", benchmark)


def test_two_gold_files_require_a_choice_but_backups_are_ignored(tmp_path):
    for name in ("._gold.txt", "gold.txt~"):
        (write_semdis_dataset(tmp_path) / name).touch()
    assert len(read_benchmark(tmp_path).items) == 5
    (tmp_path / "GOLD2.txt").touch()
    with pytest.raises(MotjusteError, match="it holds 2"):
        read_benchmark(tmp_path)
    assert len(read_benchmark(tmp_path, tmp_path / "gold.txt").items) == 5


def test_the_dicosyn_baseline_has_its_known_scores(corpora_directory):
    directory = corpora_directory / "semdis"
    info = score_answer_file(read_benchmark(directory), directory / "baseline_dicosyn.txt").info
    assert (round(info.best, 3), round(info.oot, 3)) == (0.149, 0.317)
    assert (info.items, info.official) == (150, False)
