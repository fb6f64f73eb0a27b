import json

import pytest
from click.testing import CliRunner

from motjuste.cli import command
from motjuste.documents import convert_for_path, create_document
from motjuste.storage.vocabulary import VocabularyStore
from motjuste.storage.vocabulary_entries import VocabularyEntry, VocabularyKind

TEXT = (
    "😀 Il veut apeler!\n"
    "Ce ce logis est une auberge. On y dort comme un loir, à peu de frais. Une auberge brûle.\n"
)


def run_check(*arguments, **options):
    result = CliRunner().invoke(command, ["check", *map(str, arguments)], **options)
    assert result.exit_code == 0
    return result


def list_kinds(*arguments):
    lines = run_check("-", "--json", *arguments, input=TEXT).stdout.splitlines()
    return [json.loads(line)["kind"] for line in lines]


@pytest.mark.parametrize("name", ["a.txt", "a.docx", "a.odt"])
def test_each_finding_is_one_json_line_in_every_format(tmp_path, name):
    path = tmp_path / name
    path.write_bytes(convert_for_path(path, create_document(TEXT), TEXT).encode(TEXT))
    records = [
        json.loads(line)
        for line in run_check(path, "--json", "--substitutes", 0).stdout.splitlines()
    ]
    assert {tuple(record) for record in records} == {
        ("kind", "start", "end", "line", "text", "replacements")
    }
    assert [(r["kind"], r["line"], r["text"], r["replacements"][:1]) for r in records] == [
        ("spelling", 1, "apeler", ["appeler"]),
        ("typography", 1, "!", ["\u202f!"]),
        ("style", 2, "Ce ce", ["Ce"]),
        ("repetition", 2, "auberge", []),
        ("repetition", 2, "auberge", []),
    ]
    assert all(TEXT[record["start"] : record["end"]] == record["text"] for record in records)


def test_the_default_output_has_one_line_per_finding():
    lines = run_check("-", input=TEXT).stdout.splitlines()
    assert lines[1:3] == [
        '1: typography: "!" -> "⍽!"',
        '2: style (doubled-word): "Ce ce" -> "Ce"',
    ]
    assert lines[3].startswith('2: repetition (word): "auberge" [auberge] -> "')


def test_each_finding_has_replacements_by_default():
    lines = run_check("-", "--json", input=TEXT).stdout.splitlines()
    assert [bool(json.loads(line)["replacements"]) for line in lines] == [True] * 5


def test_a_text_without_findings_prints_nothing_to_standard_output():
    result = run_check("-", input="")
    assert (result.stdout, result.stderr) == ("", "No findings.\n")


def test_kinds_and_rules_can_be_skipped():
    assert list_kinds("--skip", "spelling", "--skip", "word") == ["typography", "style"]


def test_the_vocabulary_applies_unless_disabled():
    with VocabularyStore() as vocabulary:
        vocabulary.update_entries(
            [
                VocabularyEntry(VocabularyKind.REPEATABLE, "auberge"),
                VocabularyEntry(VocabularyKind.SPELT, "apeler"),
            ]
        )
    assert list_kinds() == ["typography", "style"]
    assert len(list_kinds("--no-vocabulary")) == 5
