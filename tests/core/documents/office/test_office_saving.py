import re
import time
from datetime import UTC, datetime, timedelta

import pytest
from click.testing import CliRunner

from motjuste import MotjusteError
from motjuste.cli import command
from motjuste.documents import BOUNDARY, parse_document
from support.office_documents import (
    OFFICE_FILES,
    build_docx,
    build_field_xml,
    build_odt,
    build_paragraph_xml,
    build_run_xml,
    describe_styles,
    encode_edited_sample,
    get_element_texts,
    get_enclosing_paragraph_texts,
    get_local_name,
    list_xml_elements,
    open_sample,
    read_zip_parts,
)

NOVEL_FILE_NAMES = ["roman.docx", "roman.odt"]
PARAGRAPH_WITH_NOTE = "Le matin, elle quitta la maison sans bruit.\n"
CALL_ELEMENT_BY_FILE = {"roman.docx": "footnoteReference", "roman.odt": "note"}


def get_paragraph_style(data, text):
    paragraph_element = next(
        element
        for element in list_xml_elements(data)
        if get_local_name(element) == "p" and "".join(element.itertext()) == text
    )
    return paragraph_element.xpath(
        "string(@*[local-name()='style-name'] | */*[local-name()='pStyle']/@*)"
    )


@pytest.mark.parametrize("author", [None, "Zoé"])
@pytest.mark.parametrize("name", OFFICE_FILES)
def test_unedited_file_is_byte_identical(name, author):
    document = open_sample(name).tracking(author)
    assert document.encode(document.text) == OFFICE_FILES[name]


@pytest.mark.parametrize("name", NOVEL_FILE_NAMES)
def test_replacing_a_word_changes_no_other_byte(name):
    before, after = (
        read_zip_parts(OFFICE_FILES[name]),
        read_zip_parts(encode_edited_sample(name, "maison", "demeure")),
    )
    # Word trims the spaces of a text unless it has xml:space="preserve".
    after = {
        part_name: data.replace(b' xml:space="preserve">demeure', b">demeure")
        for part_name, data in after.items()
    }
    assert after == {
        part_name: data.replace(b"maison", b"demeure") for part_name, data in before.items()
    }


@pytest.mark.parametrize("author", [None, "Zoé"])
@pytest.mark.parametrize("name", OFFICE_FILES)
@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("la maison", "l’auberge", ["i: auberge"]),
        ("maison", "vieille demeure", ["i: vieille demeure"]),
        ("maison sans", "mai\nson sans", ["i: mai", "i: son"]),
        ("départ\nLe m", "départ\nNeuf.\nLe m", ["i: maison"]),
    ],
)
def test_new_text_inherits_adjacent_formatting(name, author, old, new, expected):
    heading, *other_styles = describe_styles(
        parse_document(encode_edited_sample(name, old, new, author), name)
    )
    assert heading.endswith(": Le départ")
    assert other_styles[: len(expected)] == expected


@pytest.mark.parametrize("name", NOVEL_FILE_NAMES)
@pytest.mark.parametrize("new", ["Tous", "Tout un"])
def test_a_word_split_over_runs_keeps_its_bold_initial(name, new):
    assert "b: T" in describe_styles(
        parse_document(encode_edited_sample(name, "Chacun", new), name)
    )


@pytest.mark.parametrize("name", NOVEL_FILE_NAMES)
def test_paragraph_inserted_after_a_heading_has_the_body_style(name):
    saved = encode_edited_sample(name, "départ\nLe m", "départ\nNeuf.\nLe m")
    assert get_paragraph_style(saved, "Neuf.") in ("Normal", "Standard")


@pytest.mark.parametrize("name", OFFICE_FILES)
def test_joined_paragraphs_take_the_style_of_the_first_with_remaining_text(name):
    joined = parse_document(encode_edited_sample(name, "départ\nLe m", "départ. Le m"), name)
    assert joined.get_styled_spans()[0].heading_level == 1
    assert (
        describe_styles(
            parse_document(encode_edited_sample(name, "Le départ\nLe m", "Le m"), name)
        )[0]
        == "i: maison"
    )


@pytest.mark.parametrize("name", NOVEL_FILE_NAMES)
def test_a_notes_call_stays_after_its_word_and_its_text_can_be_edited(name):
    document = open_sample(name)
    text = document.text.replace("maison sans", "maison\nsans").replace("brève", "longue")
    saved = document.encode(text)
    assert get_enclosing_paragraph_texts(saved, CALL_ELEMENT_BY_FILE[name])[1].startswith(
        "sans bruit"
    )
    assert describe_styles(parse_document(saved, name))[-1].endswith("Une note longue.")


@pytest.mark.parametrize("name", NOVEL_FILE_NAMES)
@pytest.mark.parametrize(
    "pasted", [PARAGRAPH_WITH_NOTE, PARAGRAPH_WITH_NOTE.replace("bruit", "hâte")]
)
def test_moved_paragraph_keeps_its_italics_and_note(name, pasted):
    document = open_sample(name)
    text = document.text.replace(PARAGRAPH_WITH_NOTE, "").replace("Bagages", f"{pasted}Bagages")
    saved = document.encode(text)
    reopened = parse_document(saved, name)
    assert (reopened.text, describe_styles(reopened)[1:4]) == (
        text,
        ["b: C", "i: maison", "h2: Bagages"],
    )
    assert get_enclosing_paragraph_texts(saved, CALL_ELEMENT_BY_FILE[name])[1].startswith(
        "Le matin"
    )


@pytest.mark.parametrize("name", OFFICE_FILES)
def test_link_is_preserved_and_excludes_text_inserted_after_it(name):
    old = "au début" if name == "word.docx" else "la carte"
    saved = encode_edited_sample(name, old, f"{old.replace(' ', ' vrai ')}, oui")
    assert get_element_texts(saved, "a" if name.endswith("odt") else "hyperlink") == [
        old.replace(" ", " vrai ")
    ]


@pytest.mark.parametrize("author", [None, "Zoé"])
@pytest.mark.parametrize("new", ["", " et un plan"])
@pytest.mark.parametrize("name", NOVEL_FILE_NAMES)
def test_field_is_deleted_with_its_result(name, new, author):
    saved = encode_edited_sample(name, " et Le départ", new, author)
    fields = (
        element
        for element in list_xml_elements(saved)
        if get_local_name(element) in ("fldChar", "instrText", "bookmark-ref")
    )
    deletion_flags = [
        bool({"del", "deletion"} & set(map(get_local_name, element.iterancestors())))
        for element in fields
    ]
    assert set(deletion_flags) == ({True} if author else set())


@pytest.mark.parametrize("author", [None, "Zoé"])
def test_deleting_a_field_deletes_fields_nested_in_its_instruction(author):
    nested = build_field_xml(
        f"IF </w:instrText></w:r>{build_field_xml('PAGE', '1')}<w:r><w:instrText>= 1", "oui"
    )
    document = parse_document(
        build_docx(build_paragraph_xml(build_run_xml("Alors "), nested)), "a.docx"
    )
    saved = document.tracking(author).encode("Alors ")
    assert (get_element_texts(saved, "t"), get_element_texts(saved, "instrText")) == (
        ["Alors "],
        [],
    )


def test_moved_paragraph_with_deleted_mark_is_not_merged():
    last_paragraph = build_paragraph_xml(
        build_run_xml("Fin"), properties='<w:rPr><w:del w:id="1"/></w:rPr>'
    )
    document = parse_document(
        build_docx(
            build_paragraph_xml(build_run_xml("Un"))
            + build_paragraph_xml(build_run_xml("Deux"))
            + last_paragraph
        ),
        "a.docx",
    )
    for text in ("Fin\nUn\nDeux", "Deux\nFin\nUn"):
        assert parse_document(document.encode(text), "a.docx").text == text


def test_replacement_text_is_outside_the_deleted_field():
    saved = encode_edited_sample("roman.docx", "et Le départ", "et un plan", "Zoé")
    assert [text for text in get_element_texts(saved, "del") if "REF" in text] == [
        " REF debut \\h Le départ"
    ]
    assert "un plan" in get_element_texts(saved, "ins")


def test_edited_field_is_preserved_in_docx_and_becomes_text_in_odt():
    assert get_element_texts(
        encode_edited_sample("roman.docx", "et Le départ", "et Le retour"), "instrText"
    )
    assert not get_element_texts(
        encode_edited_sample("roman.odt", "et Le départ", "et Le retour"), "bookmark-ref"
    )


def test_content_control_smart_tag_and_text_box_still_wrap_their_text():
    saved = encode_edited_sample(
        "word.docx", "Saint Malo, dit le narrateur", "Saint Lô, dit le conteur"
    )
    assert get_element_texts(saved, "smartTag") == ["Saint Lô"]
    assert get_element_texts(saved, "sdt") == ["le conteur", "Fin."]
    assert get_element_texts(saved, "txbxContent") == ["Encadré"] * 2


def test_words_struck_from_an_odt_insertion_keep_both_changes():
    document = parse_document(build_odt("<text:p>Avant fin.</text:p>"), "a.odt")
    document = parse_document(document.tracking("Anne").encode("Avant un deux trois fin."), "a.odt")
    saved = document.tracking("Zoé").encode("Avant un trois.")
    regions = (e for e in list_xml_elements(saved) if get_local_name(e) == "changed-region")
    authors = [[creator.text for creator in region.iter("{*}creator")] for region in regions]
    assert authors[:2] == [["Anne"], ["Zoé", "Anne"]] and authors[-1] == ["Zoé"]


def test_tracked_changes_cover_whole_words_and_preserve_other_authors():
    saved = encode_edited_sample("roman.docx", "dormait", "dormira", 'Zoé "Z" & <Cie>')
    changes = [
        element for element in list_xml_elements(saved) if get_local_name(element) in ("ins", "del")
    ]
    assert [
        (get_local_name(element), element.values()[1], "".join(element.itertext()))
        for element in changes
    ] == [
        ("del", 'Zoé "Z" & <Cie>', "dormait"),
        ("ins", 'Zoé "Z" & <Cie>', "dormira"),
        ("ins", "Anne", "grand "),
        ("del", "Anne", "pâle "),
    ]


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="needs time.tzset")
@pytest.mark.parametrize("name", NOVEL_FILE_NAMES)
def test_a_tracked_change_is_dated_in_local_time(name):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "TEST-9")
        time.tzset()
        saved = encode_edited_sample(name, "dormait", "dormira", "Zoé")
    time.tzset()
    markup = b"".join(read_zip_parts(saved).values()).decode(errors="replace")
    date = re.findall(r'Zoé(?:" w:date="|</dc:creator><dc:date>)([^"<]+)', markup)[0]
    expected = datetime.now(UTC).replace(tzinfo=None) + timedelta(hours=9)
    assert abs(datetime.fromisoformat(date) - expected) < timedelta(minutes=1)


@pytest.mark.parametrize("author", [None, "Zoé\x01"])
@pytest.mark.parametrize("name", OFFICE_FILES)
def test_control_characters_leave_the_file_valid(name, author):
    saved = encode_edited_sample(name, "matin", "a\x00\x1b\ufffe\ud800b\vc\r\nd", author)
    assert list_xml_elements(saved)
    assert "a␀␛\ufffd\ufffdb\u2028c\nd" in parse_document(saved, name).text


@pytest.mark.parametrize("name", NOVEL_FILE_NAMES)
def test_two_cells_cannot_be_joined(name):
    assert not open_sample(name).allows_edit(BOUNDARY, "")
    with pytest.raises(MotjusteError, match="edge of a cell"):
        encode_edited_sample(name, f"Mardi{BOUNDARY}", "Mardi")


@pytest.mark.parametrize("name", NOVEL_FILE_NAMES)
def test_normalise_writes_the_new_spellings_into_the_same_formatting(name, tmp_path):
    source, output = tmp_path / name, tmp_path / f"new-{name}"
    source.write_bytes(encode_edited_sample(name, "maison", "maiſon"))
    CliRunner().invoke(
        command, ["normalise", str(source), "-o", str(output)], catch_exceptions=False
    )
    result = parse_document(output.read_bytes(), name)
    assert "Il était une fois un Roi." in result.text
    assert describe_styles(result) == describe_styles(open_sample(name))
    assert list(map(get_local_name, list_xml_elements(output.read_bytes()))) == list(
        map(get_local_name, list_xml_elements(OFFICE_FILES[name]))
    )
