"""DOCX and ODT test files: samples saved by LibreOffice, and builders of Word's markup."""

import io
import re
import zipfile
from pathlib import Path

from lxml import etree

from motjuste.documents import parse_document
from motjuste.documents.office.blank import create_blank_file

SAMPLE_DIRECTORY = Path(__file__).parents[1] / "core" / "documents" / "office" / "samples"
_NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    'xmlns:v="urn:schemas-microsoft-com:vml" mc:Ignorable="w14"'
)
_STYLES = (
    '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/>'
    '</w:style><w:style w:type="paragraph" w:styleId="Titre1"><w:name w:val="heading 1"/>'
    '</w:style><w:style w:type="paragraph" w:styleId="Chapitre"><w:name w:val="Chapitre"/>'
    '<w:basedOn w:val="Titre1"/></w:style>'
    '<w:style w:type="paragraph" w:styleId="Citation"><w:name w:val="Quote"/>'
    "<w:rPr><w:i/></w:rPr></w:style>"
    '<w:style w:type="character" w:styleId="Accent"><w:name w:val="Emphasis"/>'
    '<w:basedOn w:val="Accent"/><w:rPr><w:i/></w:rPr></w:style>'
)


def read_zip_parts(data):
    """Return the members of the ZIP archive `data`, as bytes by name."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def build_zip(files):
    """Return a ZIP archive of `files`, which maps names to contents."""
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return output.getvalue()


def build_docx(body):
    """Return a DOCX file whose body is the XML `body`."""
    document_xml = f"<w:document {_NAMESPACES}><w:body>{body}<w:sectPr/></w:body></w:document>"
    styles_xml = f"<w:styles {_NAMESPACES}>{_STYLES}</w:styles>"
    return build_zip(
        read_zip_parts(create_blank_file("docx"))
        | {"word/document.xml": document_xml, "word/styles.xml": styles_xml}
    )


def build_odt(body):
    """Return an ODT file whose body is the XML `body`."""
    files = read_zip_parts(create_blank_file("odt"))
    return build_zip(
        files | {"content.xml": files["content.xml"].replace(b"<text:p/>", body.encode())}
    )


def build_run_xml(text, run_properties="", rsid="00A1"):
    """Return a `w:r` element that contains `text`, which is not escaped."""
    run_properties = run_properties and f"<w:rPr>{run_properties}</w:rPr>"
    return f'<w:r w:rsidR="0000{rsid}">{run_properties}<w:t xml:space="preserve">{text}</w:t></w:r>'


def build_paragraph_xml(*runs, style="", properties=""):
    """Return a `w:p` element that contains `runs`."""
    properties = (style and f'<w:pStyle w:val="{style}"/>') + properties
    return f"<w:p>{properties and f'<w:pPr>{properties}</w:pPr>'}{''.join(runs)}</w:p>"


def build_list_item_xml(text, list_id, depth=0):
    """Return a `w:p` element that is an item of a list of `build_list_docx`."""
    properties = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>'
    return build_paragraph_xml(build_run_xml(text), properties=properties)


def build_list_docx(body):
    """Return a DOCX file with three lists: 1 has numbers, 2 bullets, and 3 restarts 1 at IX."""
    build_level = (
        '<w:lvl w:ilvl="{}"><w:start w:val="1"/><w:numFmt w:val="{}"/><w:lvlText w:val="{}"/>'
        "</w:lvl>"
    ).format
    build_definition = '<w:abstractNum w:abstractNumId="{}">{}{}</w:abstractNum>'.format
    build_list = '<w:num w:numId="{}"><w:abstractNumId w:val="{}"/>{}</w:num>'.format
    numbering_xml = (
        build_definition(
            0, build_level(0, "upperRoman", "%1."), build_level(1, "lowerLetter", "%1.%2)")
        )
        + build_definition(1, build_level(0, "bullet", "\uf0b7"), build_level(1, "bullet", "–"))
        + build_list(1, 0, "")
        + build_list(2, 1, "")
        + build_list(3, 0, '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride>')
    )
    parts, relationships_name = read_zip_parts(build_docx(body)), "word/_rels/document.xml.rels"
    parts[relationships_name] = parts[relationships_name].replace(
        b"</Relationships>",
        b'<Relationship Id="n" Type="/numbering" Target="numbering.xml"/></Relationships>',
    )
    parts["word/numbering.xml"] = f"<w:numbering {_NAMESPACES}>{numbering_xml}</w:numbering>"
    return build_zip(parts)


def build_field_xml(instruction, result):
    """Return the runs of a complex field with `instruction` and the cached `result`."""
    build_field_character = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    instruction_xml = f"<w:r><w:instrText>{instruction}</w:instrText></w:r>"
    return (
        build_field_character("begin")
        + instruction_xml
        + build_field_character("separate")
        + build_run_xml(result)
        + build_field_character("end")
    )


_REVISION_ATTRIBUTES = 'w:author="Anne" w:date="2020-01-01T10:00:00Z"'
_TEXT_BOX_XML = (
    '<w:pict><v:shape style="width:90pt;height:30pt"><v:textbox><w:txbxContent>'
    f"{build_paragraph_xml(build_run_xml('Encadré'))}</w:txbxContent></v:textbox></v:shape></w:pict>"
)
WORD_DOCX = build_docx(
    build_paragraph_xml(
        '<w:bookmarkStart w:id="0" w:name="_Toc1"/>',
        build_run_xml("Le départ", '<w:sz w:val="40"/>'),
        style="Chapitre",
    )
    + '<w:bookmarkEnd w:id="0"/>'
    + build_paragraph_xml(
        build_run_xml("Le matin, elle quitta la "),
        '<w:proofErr w:type="spellStart"/>',
        build_run_xml("mai", "<w:i/>", "00B2"),
        '<w:bookmarkStart w:id="1" w:name="_GoBack"/><w:bookmarkEnd w:id="1"/>',
        build_run_xml("so", "<w:i/>", "00C3"),
        build_run_xml(
            "n", f'<w:i/><w:rPrChange w:id="2" {_REVISION_ATTRIBUTES}><w:rPr/></w:rPrChange>'
        ),
        '<w:proofErr w:type="spellEnd"/>',
        "<w:r><w:t xml:space='preserve'> sans </w:t><w:lastRenderedPageBreak/>"
        "<w:t>bruit.</w:t></w:r>",
    ).replace("<w:p>", '<w:p w14:paraId="1A2B3C4D" w:rsidR="000000A1">')
    + build_paragraph_xml(
        build_run_xml("Page "),
        build_field_xml("QUOTE 12", "12"),
        build_run_xml(", à "),
        f'<w:smartTag w:uri="u" w:element="ville">{build_run_xml("Saint Malo")}</w:smartTag>',
        build_run_xml(", dit "),
        f'<w:sdt><w:sdtPr><w:id w:val="7"/></w:sdtPr><w:sdtContent>{build_run_xml("le narrateur")}',
        "</w:sdtContent></w:sdt>",
        f'<w:r><mc:AlternateContent><mc:Choice Requires="w14">{_TEXT_BOX_XML}</mc:Choice>',
        f"<mc:Fallback>{_TEXT_BOX_XML}</mc:Fallback></mc:AlternateContent></w:r>",
    )
    + "<w:p/>"
    + build_paragraph_xml(
        f'<w:del w:id="3" {_REVISION_ATTRIBUTES}><w:r><w:delText>Biffé.</w:delText></w:r></w:del>',
        properties=f'<w:rPr><w:del w:id="4" {_REVISION_ATTRIBUTES}/></w:rPr>',
    )
    + build_paragraph_xml(
        f'<w:ins w:id="5" {_REVISION_ATTRIBUTES}>{build_run_xml("Un ajout récent ")}</w:ins>',
        f'<w:hyperlink w:anchor="_Toc1">{build_run_xml("au début")}</w:hyperlink>',
        properties=f'<w:rPr><w:ins w:id="6" {_REVISION_ATTRIBUTES}/></w:rPr>',
    )
    + build_paragraph_xml(
        build_run_xml("Lire "),
        build_run_xml("Candide", '<w:rStyle w:val="Accent"/>'),
        "<w:r><w:tab/><w:t>ici</w:t><w:br/><w:t>là</w:t></w:r>",
        style="Citation",
        properties='<w:sectPr><w:type w:val="continuous"/></w:sectPr>',
    )
    + (
        f"<w:sdt><w:sdtPr/><w:sdtContent>{build_paragraph_xml(build_run_xml('Fin.'))}"
        "</w:sdtContent></w:sdt>"
    )
    + "<w:p/>"
)


def add_docx_parts(data, contents):
    """Add a part for each item of `contents`, which maps a relationship type to its XML."""
    files = read_zip_parts(data)
    for part_type, content in contents.items():
        root_tag = {"header": "hdr", "footer": "ftr"}.get(part_type, part_type)
        files[f"word/{part_type}.xml"] = f"<w:{root_tag} {_NAMESPACES}>{content}</w:{root_tag}>"
        relationship_type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
        relationship_xml = (
            f'<Relationship Id="{part_type}" Type="{relationship_type}/{part_type}" '
            f'Target="{part_type}.xml"/>'
        )
        relationships_path = "word/_rels/document.xml.rels"
        files[relationships_path] = files[relationships_path].replace(
            b"</Rel", f"{relationship_xml}</Rel".encode()
        )
    return build_zip(files)


def build_with_notes(name, body):
    """Build a DOCX or an ODT in which "[A]" in `body` calls a footnote that reads "Note A"."""
    reference_pattern = re.compile(r"\[(\w)\]")
    if name.endswith(".odt"):
        note_template = (
            r'<text:note text:id="ftn\1" text:note-class="footnote">'
            r"<text:note-body><text:p>Note \1</text:p></text:note-body></text:note>"
        )
        return build_odt(
            "".join(
                f"<text:p>{reference_pattern.sub(note_template, line)}</text:p>"
                for line in body.split("\n")
            )
        )

    def build_run(index, part):
        return (
            f'<w:r><w:footnoteReference w:id="{ord(part)}"/></w:r>'
            if index % 2
            else build_run_xml(part)
        )

    paragraphs = "".join(
        build_paragraph_xml(
            *(build_run(index, part) for index, part in enumerate(reference_pattern.split(line)))
        )
        for line in body.split("\n")
    )
    notes = "".join(
        f'<w:footnote w:id="{ord(key)}">'
        f"{build_paragraph_xml(build_run_xml(f'Note {key}'))}</w:footnote>"
        for key in reference_pattern.findall(body)
    )
    return add_docx_parts(build_docx(paragraphs), {"footnotes": notes})


def build_docx_with_stories():
    """Return a DOCX file with period text in its body, a text box, a header and a footer."""
    box = _TEXT_BOX_XML.replace(
        build_paragraph_xml(build_run_xml("Encadré")),
        build_paragraph_xml(build_run_xml("Le Cardinal eſtoit party."))
        + build_paragraph_xml(build_run_xml("Auec luy.")),
    )
    alternatives = (
        f'<w:r><mc:AlternateContent><mc:Choice Requires="w14">{box}</mc:Choice>'
        f"<mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>"
    )
    body = build_paragraph_xml(build_run_xml("Il eſtoit ſeul.")) + build_paragraph_xml(
        build_run_xml("La Reyne eſtoit icy."), alternatives
    )
    stories = {
        "footer": build_paragraph_xml(build_run_xml("Il eſtoit vne fois")),
        "header": build_paragraph_xml(build_run_xml("Histoire du Roy")),
    }
    return add_docx_parts(build_docx(body), stories)


def build_odt_with_stories():
    """Return an ODT file with period text in its body, a text box, a header and a footer."""
    files = read_zip_parts(
        build_odt(
            "<text:p>Il eſtoit ſeul.</text:p><text:p>La Reyne eſtoit icy."
            '<draw:frame xmlns:draw="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0">'
            "<draw:text-box><text:p>Le Cardinal eſtoit party.</text:p><text:p>Auec luy.</text:p>"
            "</draw:text-box></draw:frame></text:p>"
        )
    )
    page_styles_xml = (
        '<office:automatic-styles><style:style style:name="P1" style:family="paragraph">'
        '<style:text-properties fo:font-style="italic"/></style:style></office:automatic-styles>'
        '<office:master-styles xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0">'
        '<style:master-page style:name="Standard">'
        '<style:header><text:p text:style-name="P1">Histoire du Roy</text:p></style:header>'
        "<style:footer><text:p>Il eſtoit vne fois</text:p></style:footer><style:footer-left>"
        "<text:p>- <text:page-number>2</text:page-number> -</text:p></style:footer-left>"
        "</style:master-page></office:master-styles>"
    )
    closing_tag = b"</office:document-styles>"
    return build_zip(
        files
        | {
            "styles.xml": files["styles.xml"].replace(
                closing_tag, page_styles_xml.encode() + closing_tag
            )
        }
    )


OFFICE_FILES = {
    "roman.docx": (SAMPLE_DIRECTORY / "roman.docx").read_bytes(),
    "roman.odt": (SAMPLE_DIRECTORY / "roman.odt").read_bytes(),
    "word.docx": WORD_DOCX,
}
STORY_FILES = {"stories.docx": build_docx_with_stories(), "stories.odt": build_odt_with_stories()}
ALL_FILES = OFFICE_FILES | STORY_FILES


def open_sample(name):
    """Return the sample `name` of `ALL_FILES` as a document."""
    return parse_document(ALL_FILES[name], name)


def encode_edited_sample(name, old_text, new_text, author=None):
    """Return the bytes of sample `name` after replacing `old_text` with `new_text`.

    The change is tracked if `author` is given.
    """
    document = open_sample(name).tracking(author)
    assert document.text.count(old_text) == 1
    return document.encode(document.text.replace(old_text, new_text))


def get_enclosing_paragraph_texts(data, local_name):
    """Return the text of the paragraph that contains each element named `local_name`."""
    matching_elements = (
        element for element in list_xml_elements(data) if get_local_name(element) == local_name
    )
    paragraphs = (
        next(
            ancestor
            for ancestor in element.iterancestors()
            if get_local_name(ancestor) in ("p", "h")
        )
        for element in matching_elements
    )
    return ["".join(paragraph.itertext()) for paragraph in paragraphs]


def get_element_texts(data, local_name):
    """Return the text of each element named `local_name`."""
    return [
        "".join(element.itertext())
        for element in list_xml_elements(data)
        if get_local_name(element) == local_name
    ]


def list_xml_elements(data):
    """Return every element of every XML part. Raise if a part is not well-formed."""
    trees = (
        etree.fromstring(xml) for name, xml in read_zip_parts(data).items() if name.endswith(".xml")
    )
    return [element for tree in trees for element in tree.iter("*")]


def get_local_name(element):
    """Return the tag of `element` without its namespace."""
    return etree.QName(element).localname


def read_body_with_calls(data):
    """Read the body with lxml, and write "[A]" at each call of the note "Note A"."""
    all_elements = list_xml_elements(data)
    docx_notes = {
        tuple(note.values()): note for note in all_elements if get_local_name(note) == "footnote"
    }
    [body] = (element for element in all_elements if get_local_name(element) == "body")
    for deletion in list(body.iter("{*}del", "{*}tracked-changes")):
        if get_local_name(deletion.getparent()) != "rPr":
            deletion.clear(keep_tail=True)
    for call in list(body.iter("{*}footnoteReference", "{*}note")):
        note = call if get_local_name(call) == "note" else docx_notes[tuple(call.values())]
        key = "".join(note.itertext())[-1]
        call.clear(keep_tail=True)
        call.text = f"[{key}]"
    for space in body.iter("{*}s"):
        space.text = " "
    return "".join(
        "".join(paragraph.itertext()) + "\n" * (paragraph.find("{*}pPr/{*}rPr/{*}del") is None)
        for paragraph in body.iter("{*}p")
    ).removesuffix("\n")


def describe_styles(document):
    """Describe each styled span of `document`, in the format "h1 b: text"."""
    descriptions = []
    for style in document.get_styled_spans():
        flags = {
            f"h{style.heading_level}": style.heading_level,
            "b": style.bold,
            "i": style.italic,
            "n": style.is_outside_body,
        }
        label = " ".join(flag for flag, is_set in flags.items() if is_set)
        descriptions.append(f"{label}: {document.text[style.start : style.end]}")
    return descriptions
