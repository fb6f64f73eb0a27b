"""PDF export."""

import re
import shutil
import subprocess

import pytest

from motjuste.documents import parse_document
from motjuste_desktop.editor.document import EditorDocument
from support.office_documents import build_list_docx, build_list_item_xml


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
def test_a_pdf_contains_the_whole_text_on_numbered_pages(driver, tmp_path):
    lines = [f"Ligne {n}: <b>l’été</b> & œuvre." for n in range(100)]
    driver.open_text("\n".join(lines))
    driver.queue_dialog_answers(tmp_path / "livre")
    driver.window.printing.export_pdf()
    command = ["pdftotext", "-raw", "-enc", "UTF-8", tmp_path / "livre.pdf", "-"]
    pages = subprocess.check_output(command).decode().split("\f")[:-1]
    assert [page.split()[0] for page in pages] == ["1", "2", "3", "4"]
    assert [line for page in pages for line in page.splitlines()[1:]] == lines


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
def test_a_nested_list_item_is_printed_with_an_indent(driver, tmp_path):
    body = build_list_item_xml("un", 2, 0) + build_list_item_xml("deux", 2, 1)
    driver.editor.show_document(EditorDocument(parse_document(build_list_docx(body), "a.docx")))
    driver.window.printing.write_pdf(tmp_path / "a.pdf")
    html = subprocess.check_output(["pdftotext", "-bbox", tmp_path / "a.pdf", "-"]).decode()
    x_by_word = {word: float(x) for x, word in re.findall(r'xMin="([\d.]+)"[^>]*>(\w+)<', html)}
    assert x_by_word["deux"] > x_by_word["un"] + 10
