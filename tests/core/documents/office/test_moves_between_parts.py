"""A sentence that moves between the body, a note and a header loses no link, style or object."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from motjuste.documents import BOUNDARY, parse_document
from support.office_documents import (
    add_docx_parts,
    build_docx,
    build_odt,
    build_paragraph_xml,
    build_run_xml,
    build_zip,
    get_element_texts,
    read_zip_parts,
)

RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
SENTENCES = [
    "Anne consulte le site des archives.",
    "Blaise relit Phèdre sans aucun bruit.",
    "Claire regarde une vieille gravure jaunie.",
    "Denis signe ce journal chaque matin.",
]
# The first sentence of the body, the note and the header. It is too long to be taken for a move.
OPENINGS = [
    "Tout le monde dort dans la grande maison depuis que minuit a sonné au clocher.",
    "Note écrite bien plus tard par un lecteur dont nous ignorons encore le nom.",
    "Histoire véritable du royaume, avec ses guerres, ses fêtes et ses princes.",
]


def build_linked_docx():
    def build_link(text):
        link = f'<w:hyperlink xmlns:r="{RELATIONSHIPS}" r:id="rId9">{{}}</w:hyperlink>'
        return link.format(build_run_xml(text, "<w:b/>" * (text == "journal")))

    run = build_run_xml
    body = build_paragraph_xml(
        *(run(f"{OPENINGS[0]} Anne consulte le "), build_link("site"), run(" des archives.")),
        *(run(" Blaise relit "), run("Phèdre", "<w:i/>"), run(" sans aucun bruit.")),
        '<w:r><w:footnoteReference w:id="1"/></w:r>',
        *(run(" Claire regarde une"), "<w:r><w:drawing/></w:r>", run(" vieille gravure jaunie.")),
    )
    note = f'<w:footnote w:id="1">{build_paragraph_xml(run(OPENINGS[1]))}</w:footnote>'
    header = build_paragraph_xml(
        run(f"{OPENINGS[2]} Denis signe ce "), build_link("journal"), run(" chaque matin.")
    )
    parts = read_zip_parts(add_docx_parts(build_docx(body), {"footnotes": note, "header": header}))
    link = '<Relationship Id="rId9" Type="/hyperlink" Target="{}" TargetMode="External"/></Rel'
    rels = parts["word/_rels/document.xml.rels"].decode()
    parts["word/_rels/document.xml.rels"] = rels.replace("</Rel", link.format("site.html"))
    parts["word/_rels/header.xml.rels"] = f"<Relationships>{link}ationships>".format("journal.html")
    return build_zip(parts)


def build_linked_odt():
    link = '<text:a xmlns:xlink="urn:xlink" xlink:href="{}.html">{}</text:a>'.format
    span = '<text:span text:style-name="T1">{}</text:span>'.format
    format_styles = (
        '<office:automatic-styles xmlns:style="urn:style" xmlns:fo="urn:fo">'
        '<style:style style:name="T1" style:family="text"><style:text-properties fo:font-{}/>'
        "</style:style></office:automatic-styles>"
    ).format
    parts = read_zip_parts(
        build_odt(
            f"<text:p>{OPENINGS[0]} Anne consulte le {link('site', 'site')} des archives. "
            f"Blaise relit {span('Phèdre')} sans aucun bruit.<text:note><text:note-body>"
            f"<text:p>{OPENINGS[1]}</text:p></text:note-body></text:note> Claire regarde une"
            '<draw:frame xmlns:draw="urn:draw"/> vieille gravure jaunie.</text:p>'
        )
    )
    parts["content.xml"] = parts["content.xml"].replace(
        b"<office:body>", (format_styles('style="italic"') + "<office:body>").encode()
    )
    header = format_styles('weight="bold"') + (
        '<office:master-styles xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0">'
        f"<style:master-page><style:header><text:p>{OPENINGS[2]} Denis signe ce "
        f"{link('journal', span('journal'))} chaque matin.</text:p></style:header>"
        "</style:master-page></office:master-styles></office:document-styles>"
    )
    parts["styles.xml"] = parts["styles.xml"].replace(b"</office:document-styles>", header.encode())
    return build_zip(parts)


FILES = {"a.docx": build_linked_docx(), "a.odt": build_linked_odt()}


def list_links(data):
    """Return the text and the address of each link that is not struck out."""
    parts, links = read_zip_parts(data), []
    for name in [name for name in parts if name.endswith(".xml")]:
        root = etree.fromstring(parts[name])
        etree.strip_elements(root, "{*}del", "{*}tracked-changes", with_tail=False)
        rels = etree.fromstring(parts.get(f"word/_rels/{name[5:]}.rels", b"<a/>"))
        addresses = {e.get("Id"): e.get("Target") for e in rels}
        for link in root.iter("{*}hyperlink", "{*}a"):
            address = link.get("{urn:xlink}href") or addresses[link.get(f"{{{RELATIONSHIPS}}}id")]
            links += [(text, address)] if (text := "".join(link.itertext())) else []
    return sorted(links)


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("author", [None, "Zoé"])
@settings(max_examples=25)
@given(
    layouts=st.lists(st.lists(st.integers(0, 2), min_size=4, max_size=4), min_size=1, max_size=2),
    is_reworded=st.booleans(),
)
def test_nothing_is_lost_between_parts(name, author, layouts, is_reworded):
    data = FILES[name]
    for layout in layouts[: 1 if author else None]:
        sections = [[opening] for opening in OPENINGS]
        for sentence, index in zip(SENTENCES, layout, strict=True):
            sections[index].append(sentence)
        text = BOUNDARY.join(map(" ".join, sections))
        text = text.replace("aucun bruit", "un seul murmure") if is_reworded else text
        data = parse_document(data, name).tracking(author).encode(text)
    reopened = parse_document(data, name)
    assert reopened.text == text
    assert list_links(data) == [("journal", "journal.html"), ("site", "site.html")]
    styles = {text[s.start : s.end]: (s.bold, s.italic) for s in reopened.get_styled_spans()}
    assert styles["Phèdre"] == (False, True) and styles["journal"] == (True, False)
    assert get_element_texts(data, "drawing" if name == "a.docx" else "frame")
