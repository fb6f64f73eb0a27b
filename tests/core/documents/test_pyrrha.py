import csv
import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from motjuste import MotjusteError
from motjuste.documents.pyrrha import (
    PYRRHA_COLUMNS,
    PyrrhaRow,
    format_passages,
    parse_passages,
    read_tables,
)
from motjuste.documents.table import format_table

HEADER = "form\tlemma\tPOS\tmorph\n"
BODY = "Il\til\tPROper\tPERS.=3|NOMB.=s\neſtoit\têtre\tVERcjg\tMODE=ind\n"
ROWS = [("Il", "il", "PROper", "PERS.=3|NOMB.=s"), ("eſtoit", "être", "VERcjg", "MODE=ind")]


def parse_cells(text):
    return [[row[:4] for row in passage] for passage in parse_passages(text, "t.tsv")]


@pytest.mark.parametrize(
    "text",
    [
        HEADER + BODY,
        BODY,
        (HEADER + BODY).replace("\n", "\r\n"),
        (HEADER + BODY).replace("\t", ";"),
        (HEADER + BODY).replace("\n", "\t\t\n"),
        "Mon corpus\n\n" + HEADER.upper() + BODY + "\n\n",
        HEADER.replace("form", "token") + BODY.replace("|", "\t"),
        "POS\tform\tmorph\tlemma\n"
        + "".join(f"{pos}\t{form}\t{morph}\t{lemma}\n" for form, lemma, pos, morph in ROWS),
    ],
)
def test_table_is_parsed_identically_in_every_dialect(text):
    assert parse_cells(text) == [ROWS]


@pytest.mark.parametrize(
    "separator", ["\n", "\t\t\t\n", "AUTEUR_PIECE_TRAIN\t…\tPONfrt\t\n", HEADER]
)
def test_a_blank_line_or_the_name_of_an_excerpt_ends_a_passage(separator):
    assert parse_cells(HEADER + BODY + separator + BODY) == [ROWS, ROWS]


def test_a_bare_quotation_mark_is_a_token():
    quote = '"\t"\tPONpga\t\n'
    assert parse_cells(HEADER + quote + BODY) == [[('"', '"', "PONpga", ""), *ROWS]]


@given(st.lists(st.text("\"'=-+@&;,é", min_size=1), min_size=1))
def test_spreadsheet_table_round_trips(forms):
    rows = [(form, form, "OUT", "") for form in forms]
    assert parse_cells(format_table([PYRRHA_COLUMNS, *rows])) == [rows]


@example(['""', '"é"', '"\\"'])
@given(st.lists(st.text("\"'=-+@\\é", min_size=1), min_size=1))
def test_an_export_has_no_formula_and_reads_back_in_pyrrhas_dialect(forms):
    rows = [(form, form, "OUT", "") for form in forms]
    table = format_passages([rows])
    reader = csv.reader(table.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE, escapechar="\\")
    assert [tuple(row) for row in reader][1:] == rows
    assert not re.search(r'(?m)(^|\t)"*(?!-\t)[=+@-]', table)
    assert parse_cells(table) == [rows]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ('\\"\t\\"\tPONpga\t_', ('"', '"', "PONpga", "")),
        ("\\\t\\\tOUT\t", ("\\", "\\", "OUT", "")),
        ("là\t\t\t", ("là", "", "", "")),
        ("là\tlà\t_\t_", ("là", "là", "", "")),
        ("_\t_\tOUT\t_", ("_", "_", "OUT", "")),
    ],
)
def test_escapes_and_untagged_tokens_are_read(line, expected):
    assert parse_passages(HEADER + line, "t.tsv", {"PONpga", "OUT"})[0][0][:4] == expected


def test_a_gold_table_needs_at_least_one_tag(tmp_path):
    (tmp_path / "a.tsv").write_text(HEADER + "là\tlà\t_\t_\n", "utf-8")
    with pytest.raises(MotjusteError, match=r"a\.tsv has no tagged token"):
        read_tables([tmp_path])


def test_features_without_a_value_are_omitted():
    assert PyrrhaRow("je", "je", "PROper", "PERS.=1|GENRE=x", 2).features == {"PERS.": "1"}
    assert PyrrhaRow(",", ",", "PONfbl", "MORPH=empty", 2).features == {}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + BODY + "là\tADVgen\n", "line 4: 2 columns instead of 4"),
        (HEADER + "là\tlà\tlà\tADVgen\tx\n", "line 2: 5 columns instead of 4"),
        (HEADER + "\n\tlà\tADVgen\t\n", "line 3: the form column is empty"),
        (HEADER + BODY + "là\tlà\tADV\t\n", "line 4: “ADV” is not a known tag"),
        (HEADER, "line 1: the table ends with no token"),
        ("", "line 1: the table ends with no token"),
    ],
)
def test_parse_error_names_the_file_and_line(text, message):
    with pytest.raises(MotjusteError, match=f"t.tsv, {message}"):
        parse_passages(text, "t.tsv", {"PROper", "VERcjg", "ADVgen"})


def test_directory_is_searched_recursively_for_tables_in_any_encoding(tmp_path):
    with pytest.raises(MotjusteError, match="contains no"):
        read_tables([tmp_path])
    (tmp_path / "17").mkdir()
    (tmp_path / "17/a.tsv").write_text(HEADER + BODY, "utf-16")
    assert read_tables([tmp_path])[tmp_path / "17/a.tsv"][0][1] == PyrrhaRow(*ROWS[1], line=3)


@pytest.mark.parametrize(
    ("name", "expected_count"),
    [("cornMol_gold.tsv", 90_256), ("presto_gold.tsv", 62_344), ("out-of-domain/original", 2510)],
)
def test_every_token_of_freem_lpm_is_read(corpora_directory, name, expected_count):
    tables = read_tables([corpora_directory / "freem-lpm" / name])
    assert sum(len(passage) for table in tables.values() for passage in table) == expected_count
