import pytest

from motjuste import MotjusteError
from motjuste.documents.corrections_file import read_corrections, write_corrections


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "table",
    [
        "veu\tvœu\nAzur\tAzur",
        "original\tspelling\r\nveu\tvœu\r\n\t\r\nAzur\r\n",
        'Nos corrections;;\r\r"Original";"Spelling";\r"veu"; "vœu";\rAzur ;;\r',
        "note,Correction,Forme\nà voir,vœu,veu\n,,Azur\n,vœu,veu\n",
    ],
)
def test_table_is_read_in_any_spreadsheet_dialect_and_encoding(tmp_path, table, encoding):
    (tmp_path / "a.tsv").write_bytes(table.encode(encoding))
    assert read_corrections(tmp_path / "a.tsv") == [("veu", "vœu", ""), ("Azur", "Azur", "")]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("veu\tvu\nveu\tvœu", "line 2: “veu” already has another spelling"),
        ("veu\tvu\n\tvœu", "line 2: expected an original form"),
        ('"veu\tvu\nroy\troi\nvn\tun', "expected an original form"),
        ("original\tspelling\n", "contains no corrections"),
        ("1\tveu\tvu", "line 1 has more than two columns"),
    ],
)
def test_invalid_table_error_names_the_line(tmp_path, table, message):
    (tmp_path / "a.tsv").write_text(table, "utf-8")
    with pytest.raises(MotjusteError, match=message):
        read_corrections(tmp_path / "a.tsv")


def test_export_escapes_formulas_and_round_trips(tmp_path):
    spellings = {"=a": "-b", "'=c": '"d"', "forme": "correction", "q̃": "que"}
    corrections = sorted((form, spelling, "") for form, spelling in spellings.items())
    write_corrections(tmp_path / "a.tsv", corrections)
    assert "'=a\t'-b" in (tmp_path / "a.tsv").read_text("utf-8")
    assert read_corrections(tmp_path / "a.tsv") == corrections


def test_decomposed_accents_are_composed(tmp_path):
    (tmp_path / "a.tsv").write_text("e\u0301toit\te\u0301tait\n", "utf-8")
    assert read_corrections(tmp_path / "a.tsv") == [("étoit", "était", "")]


def test_a_level_column_is_read_in_english_or_french(tmp_path):
    table = "Niveau;Forme;Graphie\nModernisé;veu;vu\nregularised;veu;\n;Roy;Roi\n"
    (tmp_path / "a.csv").write_text(table, "utf-8")
    expected = [("veu", "vu", "modernised"), ("veu", "veu", "regularised"), ("Roy", "Roi", "")]
    assert read_corrections(tmp_path / "a.csv") == expected
