"""After any edit, the saved file has the edited text and all its non-text elements."""

import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from motjuste.documents import BOUNDARY, parse_document
from motjuste.documents.word_diff import compute_word_edits
from motjuste.text.edits import apply_edits
from support.office_documents import (
    ALL_FILES,
    build_zip,
    get_local_name,
    list_xml_elements,
    open_sample,
    read_zip_parts,
)

NON_TEXT_ELEMENTS = {
    *("bookmarkStart", "bookmarkEnd", "footnoteReference", "footnoteRef", "commentReference"),
    *("commentRangeStart", "commentRangeEnd", "drawing", "sectPr", "tc"),
    *("AlternateContent", "txbxContent", "proofErr", "bookmark-start", "bookmark-end", "note"),
    *("annotation", "annotation-end", "frame", "table-cell"),
}
TEXT_PARTS = {"word/document.xml", "word/footnotes.xml", "content.xml"}
TEXT_PARTS |= {"word/header.xml", "word/footer.xml", "styles.xml"}
NOTE_ELEMENTS = ("footnoteReference", "footnoteRef", "note")
DOCUMENTS = {name: open_sample(name) for name in ALL_FILES}
TEXT_FRAGMENTS = [
    "mot",
    "é",
    "Le",
    " ",
    "  ",
    "\n",
    "\n",
    "\t",
    "\u2028",
    ".",
    "<&>",
    "]]>",
    "😀",
    "\u00ad",
]
INSERTED_TEXTS = st.lists(st.sampled_from(TEXT_FRAGMENTS), max_size=4).map("".join)


@st.composite
def draw_edited_text(draw, text):
    for _ in range(draw(st.integers(1, 5))):
        start = draw(st.integers(0, len(text)))
        removed = text[start : start + draw(st.sampled_from([0, 0, 1, 3, 8, 30, 200]))]
        text = text[:start] + draw(INSERTED_TEXTS) + text[start + len(removed.split(BOUNDARY)[0]) :]
    return text


@st.composite
def draw_moved_text(draw, text):
    for _ in range(draw(st.integers(1, 3))):
        offsets = [0, *(match.end() for match in re.finditer(r"\W", text))]
        start = draw(st.sampled_from(offsets))
        end = draw(st.sampled_from([offset for offset in offsets if offset >= start][:15]))
        passage = text[start:end].split(BOUNDARY)[0]
        text = text[:start] + text[start + len(passage) :]
        offset = draw(st.sampled_from([0, *(match.end() for match in re.finditer(r"\W", text))]))
        text = text[:offset] + passage + text[offset:]
    return draw(st.just(text) | draw_edited_text(text))


def count_non_text_elements(data):
    """Count the non-text elements, and assert that no field was partly deleted."""
    names = list(map(get_local_name, list_xml_elements(data)))
    assert names.count("fldChar") == 3 * (names.count("instrText") + names.count("delInstrText"))
    return Counter(name for name in names if name in NON_TEXT_ELEMENTS)


def assert_saved_as_edited(name, text, saved, has_tracked_moves=False):
    """Deleted notes and stories with no word left are the only sections that may be missing."""
    deleted_notes = DOCUMENTS[name].find_deleted_notes(text)
    expected = text
    for start, end in reversed(deleted_notes):
        expected = expected[:start] + expected[end:]
    actual = parse_document(saved, name).text.split(BOUNDARY)
    for section in expected.split(BOUNDARY):
        if actual[:1] == [section]:
            del actual[0]
        else:
            assert not any(map(str.isalpha, section))
            assert deleted_notes or name not in ("roman.docx", "roman.odt")
    assert not actual
    before, after = count_non_text_elements(ALL_FILES[name]), count_non_text_elements(saved)
    if has_tracked_moves:
        # An element that moves is both deleted and inserted.
        after &= before
    for element in NOTE_ELEMENTS:
        assert 0 <= before.pop(element, 0) - after.pop(element, 0) <= len(deleted_notes)
    assert after == before


def iterate_identifiers(data):
    for element in list_xml_elements(data):
        for key, value in element.attrib.items():
            if key.endswith(("paraId", "namespace}id")) or get_local_name(element) == "id":
                yield "element", value
            elif key.endswith("}id") and get_local_name(element) in (
                "ins",
                "del",
                "rPrChange",
                "pPrChange",
            ):
                yield "change", value


@pytest.mark.parametrize("author", [None, "Zoé"])
@pytest.mark.parametrize("name", ALL_FILES)
@settings(max_examples=100, derandomize=True, deadline=None)
@given(data=st.data())
def test_saved_file_has_the_edited_text_and_all_non_text_elements(name, author, data):
    document = DOCUMENTS[name].tracking(author)
    text = data.draw(draw_edited_text(document.text))
    saved = document.encode(text)
    assert_saved_as_edited(name, text, saved)
    assert max(Counter(iterate_identifiers(saved)).values(), default=1) == 1
    before, after = read_zip_parts(ALL_FILES[name]), read_zip_parts(saved)
    assert list(before) == list(after)
    assert {part for part in before if before[part] != after[part]} <= TEXT_PARTS


@pytest.mark.parametrize("name", ALL_FILES)
@settings(max_examples=60, derandomize=True, deadline=None)
@given(data=st.data())
def test_paragraphs_can_be_reordered_and_edited(name, data):
    sections = (section.split("\n") for section in DOCUMENTS[name].text.split(BOUNDARY))
    text = BOUNDARY.join("\n".join(data.draw(st.permutations(lines))) for lines in sections)
    text = data.draw(st.just(text) | draw_edited_text(text))
    saved = DOCUMENTS[name].encode(text)
    assert_saved_as_edited(name, text, saved)
    assert max(Counter(iterate_identifiers(saved)).values(), default=1) == 1


@pytest.mark.parametrize("author", [None, "Zoé"])
@pytest.mark.parametrize("name", ALL_FILES)
@settings(max_examples=15, derandomize=True, deadline=None)
@given(data=st.data())
def test_passages_can_be_moved_and_edited(name, author, data):
    text = data.draw(draw_moved_text(DOCUMENTS[name].text))
    saved = DOCUMENTS[name].tracking(author).encode(text)
    assert_saved_as_edited(name, text, saved, has_tracked_moves=bool(author))
    assert max(Counter(iterate_identifiers(saved)).values(), default=1) == 1
    if author and name.endswith(".docx"):
        rejected = parse_document(reject_tracked_changes(saved, author), name).text.split(BOUNDARY)
        assert set(rejected) >= set(DOCUMENTS[name].text.split(BOUNDARY))


def reject_tracked_changes(data, author):
    """Return the DOCX with the changes of `author` rejected, as the standard specifies."""
    files = read_zip_parts(data)
    for part in TEXT_PARTS & files.keys():
        root = etree.fromstring(files[part])
        for change in root.xpath("//*[@w:author=$name]", namespaces=root.nsmap, name=author):
            parent = change.getparent()
            if get_local_name(change) == "del":
                for text in change.iter("{*}delText"):
                    text.tag = text.tag.replace("delText", "t")
                change.tag = "rejected"
            elif get_local_name(change) == "pPrChange":
                parent[:] = [
                    *change[0],
                    *(e for e in parent if get_local_name(e) in ("rPr", "sectPr")),
                ]
            elif get_local_name(parent) == "rPr":
                # A rejected paragraph mark is equivalent to a deleted one.
                change.tag = change.tag.removesuffix("ins") + "del"
            else:
                parent.remove(change)
        etree.strip_tags(root, "rejected")
        files[part] = etree.tostring(root)
    return build_zip(files)


@pytest.mark.parametrize("name", ["roman.docx", "word.docx", "stories.docx"])
@settings(max_examples=100, derandomize=True, deadline=None)
@given(data=st.data())
def test_rejecting_tracked_changes_restores_the_original_text(name, data):
    document = DOCUMENTS[name]
    saved = document.tracking("Zoé").encode(data.draw(draw_edited_text(document.text)))
    assert parse_document(reject_tracked_changes(saved, "Zoé"), name).text == document.text


@settings(max_examples=500, derandomize=True)
@given(*[st.text("ab \n.", max_size=14)] * 2)
def test_word_edits_produce_the_new_text(old, new):
    assert apply_edits(old, compute_word_edits(old, new)) == new
