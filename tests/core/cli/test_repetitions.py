import json

import pytest
from click.testing import CliRunner

from motjuste.cli import command
from motjuste.documents import convert_for_path, create_document
from motjuste.storage.vocabulary import VocabularyStore
from motjuste.storage.vocabulary_entries import VocabularyEntry, VocabularyKind

TEXT = "L’auberge était fermée.\nIl chercha longtemps une autre auberge, déçu.\n"


def run_repetitions(*arguments, **options):
    return CliRunner().invoke(command, ["repetitions", *map(str, arguments)], **options)


def test_the_report_is_a_table():
    assert run_repetitions("-", input=TEXT).stdout.splitlines() == [
        "lemma    weight  close   uses  first lines",
        "auberge     1.7      2      2  1, 2",
    ]


@pytest.mark.parametrize("name", ["a.txt", "a.docx", "a.odt"])
def test_every_format_gives_the_same_report(tmp_path, name):
    path = tmp_path / name
    if name == "a.txt":
        path.write_bytes(TEXT.replace("\n", "\r\n").encode("cp1252"))
    else:
        path.write_bytes(convert_for_path(path, create_document(TEXT), TEXT).encode(TEXT))
    assert json.loads(run_repetitions(path, "--json").stdout) == [
        {"lemma": "auberge", "uses": 2, "close": 2, "weight": 1.7, "lines": [1, 2]}
    ]


def test_a_shorter_distance_finds_nothing():
    result = run_repetitions("-", "--distance", 5, input=TEXT)
    assert (result.exit_code, result.stdout, result.stderr) == (0, "", "No repetitions.\n")


def test_repeatable_vocabulary_entries_are_excluded():
    with VocabularyStore() as vocabulary:
        vocabulary.update_entries([VocabularyEntry(VocabularyKind.REPEATABLE, "auberge")])
    assert "auberge" not in run_repetitions("-", input=TEXT).stdout
    assert "auberge" in run_repetitions("-", "--no-vocabulary", input=TEXT).stdout
