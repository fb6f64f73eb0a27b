"""LibreOffice opens what motjuste saved, and writes it again as ODT."""

import re
import shutil
import subprocess

import pytest

from motjuste.documents import convert_for_path, create_document, parse_document
from support.office_documents import (
    OFFICE_FILES,
    build_with_notes,
    describe_styles,
    get_element_texts,
    get_enclosing_paragraph_texts,
    open_sample,
)

pytestmark = pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
CASES = [(name, author) for name in OFFICE_FILES for author in (None, "Zoé")]
NOVEL_FILE_NAMES = ["roman.docx", "roman.odt"]
REPLACEMENTS = {
    "la maison": "l’auberge",
    "départ\nLe matin, ": "départ\nUn  <mot> & \x01\nLe matin,\n",
    "ciel.\n\n": "ciel. ",
    "du pain": "du pain\ndu sel",
    "Lundi": "Jeudi\nsoir",
    "brève": "longue",
    "narrateur": "conteur",
}


def create_edited_text(name):
    text = open_sample(name).text
    for old, new in REPLACEMENTS.items():
        text = text.replace(old, new)
    return text


def encode_swapped_notes(name):
    document, moved_paragraph = open_sample(name), "Le matin, elle quitta la maison sans bruit."
    text = f"{moved_paragraph}\n" + document.text.replace(f"\n{moved_paragraph}", "")
    saved = document.encode(text)
    assert parse_document(saved, name).text == text
    return saved


def encode_moved_sentence(name):
    body = "Il part vite.[A] Oui.\nElle dort.[B] Non."
    document = parse_document(build_with_notes(name, body), name)
    text = document.text.replace("Il part vite. ", "").replace("Non.", "Il part vite. Non.")
    return document.encode(text)


@pytest.fixture(scope="module")
def converted_files(tmp_path_factory):
    directory = tmp_path_factory.mktemp("libreoffice")
    files = {
        (file_name, author): open_sample(file_name)
        .tracking(author)
        .encode(create_edited_text(file_name))
        for file_name, author in CASES
    }
    for name in NOVEL_FILE_NAMES:
        files[name, "moved"] = encode_swapped_notes(name)
        files[name, "moved sentence"] = encode_moved_sentence(name)
    for name in ("new.docx", "new.odt"):
        files[name, None] = convert_for_path(name, create_document(), "").encode("Un\ndeux")
    paths = {case: directory / f"{index}-{case[0]}" for index, case in enumerate(files)}
    for case, path in paths.items():
        path.write_bytes(files[case])
    profile = f"-env:UserInstallation={(directory / 'profile').as_uri()}"
    command = [
        "soffice",
        profile,
        "--headless",
        "--convert-to",
        "odt",
        "--outdir",
        directory / "out",
    ]
    subprocess.run([*command, *paths.values()], check=True, capture_output=True, timeout=300)
    return {
        case: (directory / "out" / f"{path.stem}.odt").read_bytes() for case, path in paths.items()
    }


@pytest.mark.parametrize(("name", "author"), CASES)
def test_libreoffice_reads_the_edited_text_and_its_formatting(converted_files, name, author):
    document = parse_document(converted_files[name, author], "a.odt")
    # Edited or not, LibreOffice 7.4 drops word.docx's "Fin.", which is a content control.
    actual, expected = (
        text.replace("Fin.", "").split() for text in (document.text, create_edited_text(name))
    )
    assert actual == [word.replace("\x01", "␁") for word in expected]
    assert "i: auberge" in describe_styles(document)


@pytest.mark.parametrize(("name", "author"), CASES[:4])
def test_libreoffice_reads_the_note_comment_image_and_table(converted_files, name, author):
    data = converted_files[name, author]
    assert "sans bruit" in get_enclosing_paragraph_texts(data, "note")[1]
    assert "À revoir." in get_element_texts(data, "annotation")[0]
    assert (len(get_element_texts(data, "image")), len(get_element_texts(data, "table-cell"))) == (
        1,
        4,
    )
    assert get_element_texts(data, "a") == ["la carte"]


@pytest.mark.parametrize(("name", "author"), CASES)
def test_libreoffice_lists_the_tracked_changes_by_author(converted_files, name, author):
    data = converted_files[name, author]
    assert set(get_element_texts(data, "creator")) - {""} == {"Anne", author} - {None}
    assert any(
        "Zoé" in text and "la" in text for text in get_element_texts(data, "deletion")
    ) == bool(author)


@pytest.mark.parametrize("name", NOVEL_FILE_NAMES)
def test_libreoffice_reads_each_note_in_its_moved_paragraph(converted_files, name):
    first, second = get_enclosing_paragraph_texts(converted_files[name, "moved"], "note")
    assert re.fullmatch(r"Le matin.*bruit1\s*Une note brève\.\.", first)
    assert re.fullmatch(r"Le départ2\s*Une autre\.", second)


@pytest.mark.parametrize("name", NOVEL_FILE_NAMES)
def test_libreoffice_reads_a_note_after_its_moved_sentence(converted_files, name):
    paragraph, _ = get_enclosing_paragraph_texts(converted_files[name, "moved sentence"], "note")
    assert re.fullmatch(r"Elle dort\.1Note B Il part vite\.2Note A Non\.", paragraph)


@pytest.mark.parametrize("name", ["new.docx", "new.odt"])
def test_libreoffice_opens_a_text_saved_as_a_new_document(converted_files, name):
    assert parse_document(converted_files[name, None], "a.odt").text == "Un\ndeux"
