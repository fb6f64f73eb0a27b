"""Text boxes, headers and footers."""

import pytest
from click.testing import CliRunner

from motjuste.cli import command
from motjuste.documents import BOUNDARY, parse_document
from support.office_documents import (
    STORY_FILES,
    build_docx,
    build_paragraph_xml,
    build_run_xml,
    describe_styles,
    encode_edited_sample,
    get_element_texts,
    get_local_name,
    list_xml_elements,
    open_sample,
)


@pytest.mark.parametrize("name", STORY_FILES)
def test_stories_with_words_follow_the_body(name):
    assert open_sample(name).text.split(BOUNDARY) == [
        "Il eſtoit ſeul.\nLa Reyne eſtoit icy.",
        "Le Cardinal eſtoit party.\nAuec luy.",
        "Histoire du Roy",
        "Il eſtoit vne fois",
    ]


@pytest.mark.parametrize("name", STORY_FILES)
def test_normalise_respells_text_boxes_headers_and_footers(name, tmp_path):
    source, output = tmp_path / name, tmp_path / f"new-{name}"
    source.write_bytes(STORY_FILES[name])
    arguments = ["normalise", str(source), "-o", str(output)]
    CliRunner().invoke(command, arguments, catch_exceptions=False)
    assert parse_document(output.read_bytes(), name).text.split(BOUNDARY)[1:] == [
        "Le Cardinal était parti.\nAvec lui.",
        "Histoire du Roi",
        "Il était une fois",
    ]
    assert not any(
        "ſ" in (element.text or "") for element in list_xml_elements(output.read_bytes())
    )


def test_the_fallback_of_a_text_box_gets_the_same_edit():
    assert (
        get_element_texts(encode_edited_sample("word.docx", "Encadré", "Un cadre"), "txbxContent")
        == ["Un cadre"] * 2
    )


def test_a_text_box_in_a_tracked_deletion_is_hidden():
    box = (
        f"<w:r><w:pict><w:txbxContent>{build_paragraph_xml(build_run_xml('Ôté'))}"
        "</w:txbxContent></w:pict></w:r>"
    )
    assert (
        parse_document(
            build_docx(build_paragraph_xml(build_run_xml("Un"), f"<w:del>{box}</w:del>")), "a.docx"
        ).text
        == "Un"
    )


def test_an_odt_header_has_its_own_automatic_styles_and_tracked_changes():
    assert "i n: Histoire du Roy" in describe_styles(open_sample("stories.odt"))
    saved = encode_edited_sample("stories.odt", "Roy", "Roi", "Zoé")
    [changes] = (
        element
        for element in list_xml_elements(saved)
        if get_local_name(element) == "tracked-changes"
    )
    assert get_local_name(changes.getparent()) == "header" and "Roy" in "".join(changes.itertext())


@pytest.mark.parametrize("name", STORY_FILES)
def test_a_text_without_stories_from_version_0_1_0_can_be_saved(name):
    document, text = open_sample(name).align_with("Il était seul.\nLa Reyne eſtoit icy.")
    assert text == document.text.replace("eſtoit ſeul", "était seul")
    assert parse_document(document.encode(text), name).text == text
