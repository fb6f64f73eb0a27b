"""A TEI file links to its page images, whatever the directory that it is written to."""

import re
from contextlib import closing
from urllib.parse import unquote

import pytest
from click.testing import CliRunner
from lxml import etree

from motjuste import Engine
from motjuste.cli import command
from motjuste.documents import convert_for_path, open_document, parse_document, read_source_bytes
from motjuste.documents.edition import convert_to_tei
from motjuste.engine.batch import runner
from motjuste.text.edits import apply_edits
from support.ocr_pages import build_alto, build_page_xml, build_zone, write_book


@pytest.fixture
def book_path(tmp_path):
    page = build_alto(build_zone("MainZone", ("Le Roy eſtoit las", (0, 10, 900, 90))))
    directory = write_book(tmp_path / "mon livre", page)
    (directory / "f1.jpg").touch()
    path = tmp_path / "source" / "book.xml"
    path.parent.mkdir()
    CliRunner().invoke(command, ["convert", str(directory), "-o", str(path)])
    return path


@pytest.fixture
def output_path(tmp_path):
    path = tmp_path / "other" / "editions" / "book.xml"
    path.parent.mkdir(parents=True)
    return path


def list_linked_images(path):
    """Return the files that <graphic>, <pb> and the first <lb> name."""
    urls = etree.parse(path).xpath("//@url | //*[local-name()='pb']/@facs")
    line_path = open_document(path).find_imaged_lines("")[0].image.path
    return [p.resolve() for p in (*(path.parent / unquote(url) for url in urls), line_path)]


@pytest.mark.parametrize(
    ("name", "is_directory"),
    [("normalise", False), ("annotate", False), ("typeset", False), ("normalise", True)],
)
def test_a_command_keeps_the_links(book_path, output_path, monkeypatch, name, is_directory):
    monkeypatch.setattr(runner, "map_in_pool", lambda function, entries, *_: map(function, entries))
    source, output = (path.parent if is_directory else path for path in (book_path, output_path))
    CliRunner().invoke(command, [name, str(source), "-o", str(output)], catch_exceptions=False)
    assert list_linked_images(output_path) == list_linked_images(book_path)


def test_the_edition_of_a_directory_of_pages_keeps_the_links(tmp_path, book_path, output_path):
    directory = tmp_path / "mon livre"
    book = parse_document(read_source_bytes(directory), directory)
    with closing(Engine().open_review(book, book.text, Engine().normalise(book).changes)) as review:
        output_path.write_bytes(review.encode_edition("tei", output_path.parent))
    assert list_linked_images(output_path) == [(directory / "f1.jpg").resolve()] * 3


@pytest.mark.parametrize("name", ["normalise", "annotate"])
def test_a_single_page_written_as_tei_links_to_its_image(tmp_path, book_path, output_path, name):
    page_path = tmp_path / "mon livre" / "f1.xml"
    CliRunner().invoke(command, [name, str(page_path), "-o", str(output_path)])
    assert list_linked_images(output_path) == [page_path.with_suffix(".jpg").resolve()] * 3


@pytest.mark.parametrize("build_page", [build_alto, build_page_xml])
@pytest.mark.parametrize(("old", "new"), [("", ""), ("las", "fort <las>"), ("12\n\n", "")])
def test_the_edition_of_a_single_page_keeps_its_text_and_the_image_of_each_line(
    tmp_path, output_path, build_page, old, new
):
    lines = ("Le Roy eſ¬", (0, 100, 900, 190)), ("toit las & vieil.", (0, 200, 900, 290))
    zones = build_zone("NumberingZone", ("12", (0, 0, 90, 90))), build_zone("MainZone", *lines)
    page = open_document(write_book(tmp_path, build_page(*zones)) / "f1.xml")
    (tmp_path / "f1.jpg").touch()
    text = page.text.replace(old, new)
    changes = Engine().normalise(text).changes
    with closing(Engine().open_review(page, text, changes)) as review:
        output_path.write_bytes(review.encode_edition("tei", output_path.parent))
    edition = open_document(output_path)
    assert edition.text == text
    normalised = apply_edits(text, edition.find_existing_normalisations(text))
    assert "Le Roi était" in re.sub("[¬\n]", "", normalised)
    assert [(start, image.box.top) for start, image in edition.find_imaged_lines(text)][-2:] == [
        (text.index("Le Roy"), 100),
        (text.index("toit"), 200),
    ]
    assert edition.find_lines(text)[-1].page == "12"


def test_a_blank_page_written_as_tei_has_a_paragraph():
    page = parse_document(build_alto().encode(), "f1.xml")
    assert b"<p/>" in convert_to_tei(page, "").encode("")


def test_converting_the_current_directory_finds_the_images_in_its_parent(tmp_path, monkeypatch):
    (tmp_path / "scan.jpg").touch()
    monkeypatch.chdir(write_book(tmp_path / "page", build_page_xml(image="scan.jpg")))
    assert '<graphic url="../scan.jpg"/>' in CliRunner().invoke(command, ["convert", "."]).output


def test_saving_as_twice_and_back_gives_the_same_bytes(book_path, output_path):
    document = open_document(book_path)
    for path in (output_path, output_path, output_path.parent.with_name("b.xml"), book_path):
        expected_bytes = book_path.read_bytes()
        document = convert_for_path(path, document, document.text)
        path.write_bytes(document.encode(document.text))
        assert document.find_imaged_lines(document.text)[0].image.path.is_file()
    assert book_path.read_bytes() == expected_bytes


@pytest.mark.parametrize(
    ("link", "expected_link"),
    [
        ("a.jpg", "../a.jpg"),
        ("page 1.jpg", "../page%201.jpg"),
        ("#z1 a.jpg#xywh=1,2,3,4 b.jpg", "#z1 ../a.jpg#xywh=1,2,3,4 b.jpg"),
        ("https://example.org/a.jpg", "https://example.org/a.jpg"),
        ("/scans/a.jpg", "/scans/a.jpg"),
        ("", ""),
    ],
)
def test_only_a_relative_link_to_an_existing_file_changes(tmp_path, link, expected_link):
    for name in ("a.jpg", "page 1.jpg"):
        (tmp_path / name).touch()
    template = '<TEI><text><pb facs="{}"/><p>a.jpg</p></text></TEI>'
    document = parse_document(template.format(link).encode(), tmp_path / "book.xml")
    data = document.relocate(tmp_path / "editions").encode(document.text)
    assert data.decode() == template.format(expected_link)
