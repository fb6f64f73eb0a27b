"""The labels of list items and the columns of table cells."""

from collections import Counter

import pytest

from motjuste.documents import parse_document
from motjuste.documents.paragraph_structure import NumberFormat, format_list_number
from support.office_documents import (
    SAMPLE_DIRECTORY,
    build_list_docx,
    build_list_item_xml,
    build_odt,
    build_zip,
    read_zip_parts,
)


def list_structures(data, name):
    document, item_counts, rows = parse_document(data, name), Counter(), []
    for start, end, sequence, column_number in document.get_paragraph_structures():
        label = sequence.format_label(item_counts[sequence]) if sequence else ""
        item_counts[sequence] += 1
        rows.append((label, document.text[start:end], column_number))
    return rows


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        ([(1, 0), (1, 1), (1, 1), (1, 0), (1, 1)], "I. I.a) I.b) II. II.a)"),
        ([(1, 0), (2, 0), (2, 1), (1, 0)], "I. • – II."),
        ([(1, 0), (1, 0), (3, 0), (3, 0)], "I. II. IX. X."),
        ([(0, 0), (7, 0), (1, 8), (1, 0)], "I."),
    ],
)
def test_docx_items_are_numbered_by_list_and_level(items, expected):
    data = build_list_docx("".join(build_list_item_xml("mot", *item) for item in items))
    assert " ".join(label for label, *_ in list_structures(data, "a.docx")) == expected


def test_a_docx_with_damaged_numbering_opens_without_labels():
    parts = read_zip_parts(build_list_docx(build_list_item_xml("mot", 1)))
    assert list_structures(build_zip(parts | {"word/numbering.xml": "<w:"}), "a.docx") == []


def test_only_the_first_paragraph_of_an_odt_item_has_a_label():
    data = build_odt(
        "<text:list><text:list-item><text:p>un</text:p><text:p>suite</text:p><text:list>"
        "<text:list-item><text:p>deux</text:p></text:list-item></text:list></text:list-item>"
        "</text:list>"
    )
    assert list_structures(data, "a.odt") == [("•", "un", 0), ("◦", "deux", 0)]


def test_each_paragraph_of_a_nested_item_has_its_depth():
    odt_data = build_odt(
        "<text:list><text:list-item><text:p>un</text:p><text:list><text:list-item>"
        "<text:p>deux</text:p><text:p>suite</text:p></text:list-item></text:list>"
        "</text:list-item></text:list>"
    )
    docx_data = build_list_docx("".join(build_list_item_xml("mot", 2, n) for n in (0, 1, 1)))
    for data, name in ((odt_data, "a.odt"), (docx_data, "a.docx")):
        structures = parse_document(data, name).get_paragraph_structures()
        assert [structure.list_sequence.depth for structure in structures] == [0, 1, 1]


def test_libreoffice_gives_the_same_structure_in_both_formats():
    docx_rows, odt_rows = (
        list_structures((SAMPLE_DIRECTORY / name).read_bytes(), name)
        for name in ("roman.docx", "roman.odt")
    )
    assert docx_rows == odt_rows
    assert any(label for label, *_ in odt_rows) and {row[2] for row in odt_rows} == {0, 1, 2}


@pytest.mark.parametrize(
    ("number", "number_format", "expected"),
    [
        (1994, NumberFormat.UPPER_ROMAN, "MCMXCIV"),
        (28, NumberFormat.LOWER_LETTER, "bb"),
        (0, NumberFormat.LOWER_ROMAN, "0"),
        (10**9, NumberFormat.UPPER_LETTER, "1000000000"),
    ],
)
def test_a_number_is_written_in_its_format(number, number_format, expected):
    assert format_list_number(number, number_format) == expected
