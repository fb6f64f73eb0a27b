from click.testing import CliRunner
from lxml import etree

from motjuste.cli import command
from motjuste.documents import open_document
from support.ocr_pages import build_alto, build_page_xml, build_zone, write_book


def test_convert_writes_one_tei_file_whose_links_are_relative_to_it(tmp_path):
    book = write_book(
        tmp_path / "book",
        build_alto(build_zone("MainZone", "Le con¬")),
        build_page_xml(build_zone("MainZone", "ſeil.")),
    )
    (book / "f1.png").touch()
    (tmp_path / "tei").mkdir()
    output = tmp_path / "tei" / "book.xml"
    arguments = ["convert", str(book), "-o", str(output)]
    assert CliRunner().invoke(command, arguments).exit_code == 0
    assert open_document(output).text == "Le conſeil."
    assert etree.parse(output).find(".//{*}pb").get("facs") == "../book/f1.png"
    assert "exists" in str(CliRunner().invoke(command, arguments).exception)


def test_convert_names_a_source_that_is_not_a_directory(tmp_path):
    result = CliRunner().invoke(command, ["convert", str(tmp_path / "missing")])
    assert "missing cannot be listed" in str(result.exception)
