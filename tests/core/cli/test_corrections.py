import pytest
from click.testing import CliRunner

from motjuste import MotjusteError
from motjuste.cli import command


def run_corrections(*arguments):
    result = CliRunner().invoke(
        command, ["corrections", *map(str, arguments)], catch_exceptions=False
    )
    assert result.exit_code == 0, result.output
    return result.stdout


def test_corrections_are_stored_in_the_current_set():
    run_corrections("add", "veu", "vu")
    run_corrections("use", "l'équipe")
    run_corrections("protect", "Azur")
    run_corrections("add", "veu", "vœu")
    assert run_corrections() == "  default (1)\n* l'équipe (2)\n"
    run_corrections("remove", "veu")
    assert (run_corrections("show"), run_corrections("show", "--set", "default")) == (
        "Azur\tAzur\n",
        "veu\tvu\n",
    )
    run_corrections("delete", "l'équipe", "--yes")
    assert run_corrections() == "* default (1)\n"


def test_export_round_trips_and_does_not_overwrite_without_force(tmp_path):
    run_corrections("add", "q̃", "que")
    run_corrections("export", tmp_path / "a.tsv")
    run_corrections("import", tmp_path / "a.tsv", "--set", "team")
    assert run_corrections("show", "--set", "team") == "q̃\tque\n"
    with pytest.raises(MotjusteError, match="--force"):
        run_corrections("export", tmp_path / "a.tsv")


def test_levels_survive_export_and_import(tmp_path):
    run_corrections("add", "Roy", "Sire")
    run_corrections("add", "veu", "vœu", "--level", "modernised")
    run_corrections("protect", "veu", "--level", "regularised")
    run_corrections("export", tmp_path / "a.tsv")
    run_corrections("import", tmp_path / "a.tsv", "--set", "team")
    expected = "Roy\tSire\nveu\tveu\tregularised\nveu\tvœu\tmodernised\n"
    assert run_corrections("show", "--set", "team") == run_corrections("show") == expected
    run_corrections("remove", "veu")
    run_corrections("add", "veu", "vu", "--set", "team")
    assert (run_corrections("show"), run_corrections("show", "--set", "team")) == (
        "Roy\tSire\n",
        "Roy\tSire\nveu\tvu\n",
    )


def test_the_error_for_an_unknown_set_lists_the_existing_sets():
    with pytest.raises(MotjusteError, match=r"“teem”.*default"):
        run_corrections("show", "--set", "teem")


def test_a_corrupt_database_is_reported_and_not_modified(home_directory):
    path = home_directory / "data" / "corrections.sqlite"
    path.parent.mkdir()
    path.write_bytes(b"damaged" * 100)
    with pytest.raises(MotjusteError, match="cannot be read or saved"):
        run_corrections("add", "veu", "vu")
    assert path.read_bytes() == b"damaged" * 100


def test_options_belong_to_a_set_and_survive_export_and_import(tmp_path):
    assert run_corrections("keep", "names", "ampersand", "metre") == "ampersand\nnames\nmetre\n"
    assert run_corrections("keep", "--off", "metre") == "ampersand\nnames\n"
    run_corrections("export", tmp_path / "a.tsv")
    run_corrections("import", tmp_path / "a.tsv", "--set", "team")
    run_corrections("delete", "default", "--yes")
    assert run_corrections("keep") == run_corrections("show", "--set", "team") == ""
    assert run_corrections("keep", "--set", "team") == "ampersand\nnames\n"
    result = CliRunner().invoke(
        command, ["normalise", "-", "--corrections", "team"], "Le Roy & la Reyne"
    )
    assert result.stdout == "Le Roi & la Reine"


@pytest.mark.parametrize("content", ["Keep;NAMES\nForm;Spelling\n", "names,keep\nspelling,form\n"])
def test_an_option_is_imported_whatever_its_case_or_column(tmp_path, content):
    (tmp_path / "a.csv").write_text(content)
    run_corrections("import", tmp_path / "a.csv")
    assert run_corrections("keep") == "names\n"
