import gc
import io
import zipfile

import pytest

from motjuste import MotjusteError
from motjuste.documents import convert_for_path, create_document, parse_document
from motjuste.documents.office import archive
from motjuste.documents.xml_tree import XmlElement
from motjuste.runtime import pause_garbage_collection
from support.office_documents import (
    OFFICE_FILES,
    WORD_DOCX,
    build_docx,
    build_field_xml,
    build_odt,
    build_paragraph_xml,
    build_run_xml,
    build_zip,
    describe_styles,
    open_sample,
    read_zip_parts,
)

NOVEL_FILE_NAMES = ["roman.docx", "roman.odt"]
FIELD_END_RUN = '<w:r><w:fldChar w:fldCharType="end"/></w:r>'
FIELD_WITH_DELETED_END = build_field_xml("DATE", "jour").replace(
    FIELD_END_RUN, f"<w:del>{FIELD_END_RUN}</w:del>"
)
OLE_DATA = archive.OLE_SIGNATURE + bytes(504)


@pytest.mark.parametrize("name", NOVEL_FILE_NAMES)
def test_libreoffice_files_give_text_headings_bold_and_italics(name):
    document = open_sample(name)
    assert document.text.startswith(
        "Le départ\nLe matin, elle quitta la maison sans bruit.\n"
        "Chacun dormait encore sous un grand ciel.\n\nVoir la carte et Le départ\n"
    )
    assert "Un\tdeux   trois\u2028quatre & cinq\u2029Lundi\u2029\u2029Mardi" in document.text
    *body, _, note = describe_styles(document)
    assert body == ["h1 b: Le départ", "i: maison", "b: C", "h2: Bagages"]
    assert note.split() == ["n:", "Une", "note", "brève."]


def test_ms_word_markup_does_not_split_words():
    document = open_sample("word.docx")
    assert document.text == (
        "Le départ\nLe matin, elle quitta la maison sans bruit.\n"
        "Page 12, à Saint Malo, dit le narrateur\n\nUn ajout récent au début\n"
        "Lire Candide\tici\u2028là\u2029Fin.\u2029\u2029Encadré"
    )
    assert describe_styles(document) == [
        "h1: Le départ",
        "i: maison",
        "i: Lire ",
        "i: \tici\u2028là",
        "n: Encadré",
    ]


def test_a_strict_document_reads_and_saves_in_its_own_namespace():
    files, strict = read_zip_parts(WORD_DOCX), b"purl.oclc.org/ooxml/wordprocessingml/main"
    for old, new in {
        b"schemas.openxmlformats.org/wordprocessingml/2006/main": strict,
        b"schemas.openxmlformats.org/officeDocument/2006": b"purl.oclc.org/ooxml/officeDocument",
    }.items():
        files = {name: data.replace(old, new) for name, data in files.items()}
    document = parse_document(build_zip(files), "a.docx")
    assert describe_styles(document) == describe_styles(open_sample("word.docx"))
    saved = document.tracking("Zoé").encode(text := document.text.replace("elle ", "il\n"))
    assert parse_document(saved, "a.docx").text == text
    assert b"wordprocessingml/2006" not in read_zip_parts(saved)["word/document.xml"]


def test_interning_distinguishes_similar_run_properties():
    property_change = '<w:b/><w:rPrChange w:id="1"><w:rPr><w:i/></w:rPr></w:rPrChange>'
    run_properties = [
        "\n <w:i/>\n",
        property_change,
        "\n <w:i/>\n",
        property_change,
        '<w:i w:val="0"/>',
        "<w:i/>",
    ]
    runs = (
        build_run_xml(letter, properties)
        for letter, properties in zip("àbcdéf", run_properties, strict=True)
    )
    document = parse_document(
        build_docx(build_paragraph_xml(*runs, "<w:r><w:rPr/><w:t>g</w:t></w:r>")), "a.docx"
    )
    assert describe_styles(document) == ["i: à", "b: b", "i: c", "b: d", "i: f"]
    saved = parse_document(document.encode("àbcdéfg h"), "a.docx")
    assert (saved.text, describe_styles(saved)) == ("àbcdéfg h", describe_styles(document))


def test_an_end_tag_may_have_a_space():
    body = build_paragraph_xml(
        build_run_xml("a", "<w:i/>").replace("</w:rPr>", "</w:rPr >"), build_run_xml("b", "<w:b/>")
    )
    for markup in (body, body.replace("</w:rPr>", "</w:rPr >")):
        assert (
            describe_styles(parse_document(build_docx(markup * 2), "a.docx"))
            == ["i: a", "b: b"] * 2
        )


def test_emoji_in_alternate_content_is_read_as_text():
    emoji = (
        '<w:r><mc:AlternateContent><mc:Choice Requires="w14"><w14:symEx/></mc:Choice>'
        "<mc:Fallback><w:t>😊</w:t></mc:Fallback></mc:AlternateContent></w:r>"
    )
    document = parse_document(
        build_docx(build_paragraph_xml(build_run_xml("Oui "), emoji)), "a.docx"
    )
    assert document.text == "Oui 😊"
    assert emoji.encode() in read_zip_parts(document.encode("Non 😊"))["word/document.xml"]


@pytest.mark.parametrize("name", OFFICE_FILES)
def test_a_document_frees_its_tree_without_the_cycle_collector(name):
    gc.collect(1)
    with pause_garbage_collection():
        document = open_sample(name)
        document.encode(document.text.replace("e", "a"))
        del document
        live_elements = [
            instance for instance in gc.get_objects(0) if isinstance(instance, XmlElement)
        ]
    assert not any(element.name == "p" for element in live_elements)


def format_content_control(properties, content):
    return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (build_paragraph_xml(build_run_xml("le "), build_field_xml("DATE", "jour")), ["jour"]),
        (
            build_paragraph_xml(
                f'<w:fldSimple w:instr="TITLE">{build_run_xml("titre")}</w:fldSimple>'
            ),
            ["titre"],
        ),
        (build_paragraph_xml(build_field_xml('HYPERLINK "a.html"', "lien")), []),
        (build_paragraph_xml(FIELD_WITH_DELETED_END, build_run_xml(" libre")), ["jour"]),
        (build_paragraph_xml(format_content_control("", build_run_xml("libre"))), []),
        (
            build_paragraph_xml(
                format_content_control("<w:showingPlcHdr/>", build_run_xml("Cliquez"))
            ),
            ["Cliquez"],
        ),
        (
            build_paragraph_xml(
                format_content_control('<w:lock w:val="sdtLocked"/>', build_run_xml("libre"))
            ),
            [],
        ),
        (
            build_paragraph_xml(
                format_content_control('<w:lock w:val="contentLocked"/>', build_run_xml("Roy"))
            ),
            ["Roy"],
        ),
        (
            build_paragraph_xml(format_content_control("<w:dropDownList/>", build_run_xml("Roy"))),
            ["Roy"],
        ),
        (
            build_paragraph_xml(format_content_control("<w:comboBox/>", build_run_xml("Roy"))),
            ["Roy"],
        ),
        (
            build_paragraph_xml(format_content_control("<w:date/>", build_run_xml("aoust"))),
            ["aoust"],
        ),
        (
            format_content_control(
                '<w:lock w:val="sdtContentLocked"/>',
                f"<w:tbl><w:tr><w:tc>{build_paragraph_xml(build_run_xml('Roy'))}</w:tc></w:tr></w:tbl>",
            ),
            ["Roy"],
        ),
        (
            format_content_control(
                '<w:dataBinding w:xpath="/titre"/>', build_paragraph_xml(build_run_xml("titre"))
            ),
            ["titre"],
        ),
    ],
)
def test_locked_and_generated_docx_content_is_protected(body, expected):
    document = parse_document(build_docx(body), "a.docx")
    text = "Avant. " + document.text
    assert [text[start:end] for start, end in document.find_protected_spans(text)] == expected


ODT_CONTROL = '<text:p><x:content-control xmlns:x="urn:x" {}>Roy</x:content-control></text:p>'


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (ODT_CONTROL.format(""), []),
        (ODT_CONTROL.format('x:dropdown="true"'), ["Roy"]),
        (ODT_CONTROL.format('x:lock="contentLocked"'), ["Roy"]),
        ('<text:section text:protected="true"><text:p>Roy</text:p></text:section>', ["Roy"]),
    ],
)
def test_locked_and_generated_odt_content_is_protected(body, expected):
    document = parse_document(build_odt(body + "<text:p>libre</text:p>"), "a.odt")
    assert [
        document.text[slice(*span)] for span in document.find_protected_spans(document.text)
    ] == expected


@pytest.mark.parametrize(("build_file", "name"), [(build_docx, "a.docx"), (build_odt, "a.odt")])
def test_text_can_be_added_to_a_document_with_no_paragraph(build_file, name):
    saved = parse_document(build_file(""), name).encode("Un\ndeux")
    assert parse_document(saved, name).text == "Un\ndeux"


def add_encrypted_entry(data):
    output = io.BytesIO(data)
    with zipfile.ZipFile(output, "a") as file:
        file.writestr("part", "")
        file.getinfo("part").flag_bits |= 1
    return output.getvalue()


ODT_DATA = OFFICE_FILES["roman.odt"]
INVALID_FILES = {
    "legacy.doc": (OLE_DATA, "older format.*save it as .docx"),
    "renamed.docx": (OLE_DATA, "older format"),
    "rich.rtf": (rb"{\rtf1 mot}", "older format"),
    "secret.docx": (OLE_DATA + "EncryptedPackage".encode("utf-16-le"), "password.*save a copy"),
    "zipped.docx": (add_encrypted_entry(WORD_DOCX), "password"),
    "secret.odt": (
        build_zip(
            read_zip_parts(ODT_DATA) | {"META-INF/manifest.xml": "<manifest:encryption-data/>"}
        ),
        "password",
    ),
    "empty.docx": (b"", "damaged.*save a copy"),
    "cut.odt": (ODT_DATA[:5000], "damaged"),
    "altered.docx": (WORD_DOCX[:900] + bytes(40) + WORD_DOCX[940:], "damaged"),
    "malformed.docx": (build_docx("<w:p>"), "damaged"),
    "sheet.odt": (
        build_zip(
            read_zip_parts(ODT_DATA)
            | {"content.xml": "<content><body><spreadsheet/></body></content>"}
        ),
        "not a DOCX or ODT",
    ),
    "other.docx": (build_zip({"a.txt": "mot"}), "not a DOCX or ODT"),
}


@pytest.mark.parametrize("name", INVALID_FILES)
def test_read_error_names_the_file_and_the_remedy(name):
    data, message = INVALID_FILES[name]
    with pytest.raises(MotjusteError, match=f"{name}.*{message}"):
        parse_document(data, name)


def test_an_archive_is_limited_by_its_unpacked_size(monkeypatch):
    monkeypatch.setattr(archive, "MAX_UNPACKED_SIZE_MB", 1)
    assert parse_document(
        build_zip(read_zip_parts(WORD_DOCX) | {"a.bmp": bytes(2**19)}), "a.docx"
    ).text
    with pytest.raises(MotjusteError, match="unpacks to more than 1 MB"):
        parse_document(build_zip(read_zip_parts(WORD_DOCX) | {"a.bmp": bytes(2**20)}), "a.docx")


@pytest.mark.parametrize(
    ("name", "target", "message"),
    [
        ("a.docx", "b.odt", "Save it as .docx"),
        ("a.dotx", "b.docx", "Save it as .dotx"),
        ("a.docx", "b.doc", "cannot write .doc"),
        ("a.docx", "b.docm", "cannot write .docm"),
        ("a.docx", "b.csv", "cannot write .csv"),
        ("a.docx", "b.pdf", "cannot write .pdf"),
    ],
)
def test_a_document_is_never_saved_under_another_formats_suffix(name, target, message):
    with pytest.raises(MotjusteError, match=message):
        convert_for_path(target, parse_document(WORD_DOCX, name), "")


@pytest.mark.parametrize("name", ["a.docx", "a.odt"])
def test_plain_text_can_be_saved_as_docx_or_odt(name):
    text = " Un  mot\t& <un> autre\n\nFin. "
    saved = convert_for_path(name, create_document(text), text).encode(text)
    assert parse_document(saved, name).text == text
