import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from motjuste.documents import parse_document
from motjuste.documents.line_numbering import iterate_plain_lines
from motjuste.documents.tei.annotations import TeiAnnotation


def create_tei(body):
    return parse_document(f"<TEI><text>{body}</text></TEI>".encode(), "a.xml")


def annotate_body(document, names=(), overrides_existing=False, **attributes):
    text = document.text
    words = [
        TeiAnnotation(*match.span(), "w", attributes, overrides_existing)
        for match in re.finditer(r"\w+'?|\S", text)
    ]
    names = [TeiAnnotation(*span, "persName", attributes, overrides_existing) for span in names]
    source = document.encode_with_annotations(text, words, names).decode()
    return source.removeprefix("<TEI><text>").removesuffix("</text></TEI>")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<p>vn &amp; <hi>Roy</hi></p>", "<p><w>vn</w> <w>&amp;</w> <hi><w>Roy</w></hi></p>"),
        ("<p><hi>R</hi>oy</p>", "<p><w><hi>R</hi>oy</w></p>"),
        ('<p>con-\n <lb break="no"/>nu</p>', '<p><w>con-\n <lb break="no"/>nu</w></p>'),
        ("<p><hi>a R</hi>oy</p>", '<p><hi><w>a</w> <w part="I">R</w></hi><w part="F">oy</w></p>'),
        (
            '<p>con<pb break="no"/><fw>A</fw>nu</p>',
            '<p><w part="I">con</w><pb break="no"/><fw>A</fw><w part="F">nu</w></p>',
        ),
        (
            "<p><choice><orig>vn</orig><reg>un</reg></choice></p>",
            "<p><w><choice><orig>vn</orig><reg>un</reg></choice></w></p>",
        ),
        (
            "<p><choice><orig>de quoy</orig><reg>x</reg></choice></p>",
            "<p><choice><orig><w>de</w> <w>quoy</w></orig><reg>x</reg></choice></p>",
        ),
        ("<p><w>l'an</w> <w>a</w> b</p>", "<p><w>l'an</w> <w>a</w> <w>b</w></p>"),
        ("<p><g>&amp;</g> <code>a b</code></p>", "<p><w><g>&amp;</g></w> <code>a b</code></p>"),
        ("<p><ex>a</ex> <m>b c</m></p>", "<p><w><ex>a</ex></w> <m>b c</m></p>"),
        ("<locus>a</locus> <geo>b</geo> <idno>c</idno>",) * 2,
        ("<interp>a</interp> <span>b</span>",) * 2,
        ("<p><w>a</w><w>b</w> c d</p>", '<p><w>a</w><w join="no">b</w> <w>c</w> <w>d</w></p>'),
        ("<p><![CDATA[a]]></p>", "<p><![CDATA[]]><w><![CDATA[a]]></w><![CDATA[]]></p>"),
    ],
)
def test_word_is_wrapped_in_one_element_where_valid(body, expected):
    assert annotate_body(create_tei(body)) == expected
    assert annotate_body(create_tei(expected)) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<p><hi>A</hi><lb/>B</p>", "<p><persName><hi><w>A</w></hi><lb/><w>B</w></persName></p>"),
        ("<p><w>A</w> <w>B</w></p>", "<p><persName><w>A</w> <w>B</w></persName></p>"),
        ("<line>A B</line>", "<line><w>A</w> <w>B</w></line>"),
        ("<p><name>A</name> B</p>", "<p><name><w>A</w></name> <w>B</w></p>"),
        (
            "<l>A</l><l>B</l>",
            "<l><persName><w>A</w></persName></l><l><persName><w>B</w></persName></l>",
        ),
    ],
)
def test_name_wraps_its_words_and_never_overlaps_another_name(body, expected):
    assert annotate_body(create_tei(body), [(0, 3)]) == expected


def test_two_words_written_as_one_are_read_back_without_a_space():
    words = [TeiAnnotation(0, 1, "w", {}), TeiAnnotation(1, 6, "w", {})]
    saved = create_tei("<p>lhomme</p>").encode_with_annotations("lhomme", words, [])
    assert parse_document(saved, "a.xml").text == "lhomme"


def test_existing_attributes_are_replaced_only_by_an_overriding_annotation():
    document = create_tei("<p><placeName><w n='1' ref='#a'>A</w></placeName></p>")
    assert annotate_body(document, [(0, 1)], ref='"&') == (
        "<p><placeName ref=\"&quot;&amp;\"><w n='1' ref='#a'>A</w></placeName></p>"
    )
    assert annotate_body(document, [(0, 1)], overrides_existing=True, ref="#b") == (
        '<p><persName ref="#b"><w n=\'1\' ref="#b">A</w></persName></p>'
    )


def create_element_strategy(child_strategy):
    tags = st.sampled_from(["hi", "note", "l", "title", "w", "persName", "del", "fw", "choice"])
    return st.builds(
        lambda tag, parts: (
            f"<choice><orig>{''.join(parts)}</orig><reg>x</reg></choice>"
            if tag == "choice"
            else f"<{tag}>{''.join(parts)}</{tag}>"
        ),
        tags,
        st.lists(child_strategy, max_size=4),
    )


LEAF_MARKUP = [
    "a",
    "bc",
    "d e",
    " ",
    "\n",
    "-",
    "&amp;",
    "<lb/>",
    '<lb break="no"/>',
    "<![CDATA[f g]]>",
]


@settings(max_examples=300)
@given(
    st.lists(
        st.recursive(st.sampled_from(LEAF_MARKUP), create_element_strategy, max_leaves=8),
        max_size=6,
    )
)
def test_annotation_preserves_text_and_is_idempotent(parts):
    body = f"<p>{''.join(parts)}</p>"
    document = create_tei(body)
    names = [match.span() for match in re.finditer(r"\w+(\s\w+)?", document.text)]
    result = annotate_body(document, names)
    old_root, new_root = (etree.fromstring(f"<a>{markup}</a>") for markup in (body, result))
    # An empty <w> inside a word may be enclosed, which TEI allows.
    nested_words = "//w//w[normalize-space()]"
    assert "".join(new_root.itertext()) == "".join(old_root.itertext())
    assert len(new_root.xpath(nested_words)) == len(old_root.xpath(nested_words)) or old_root.xpath(
        "//w//note|//w//fw"
    )
    assert create_tei(result).text == document.text
    assert annotate_body(create_tei(result), names) == result


def test_printed_lines_are_numbered_per_page():
    document = create_tei('<p><pb n="iv"/>a<lb/>b-<lb break="no"/>c d<pb/> e</p><p>f</p>')
    text = "  " + document.text
    lines, _ = document.find_lines_and_annotations(text)
    assert [(text[start], page, number) for start, page, number, *_ in lines] == [
        ("a", "iv", 1), ("b", "iv", 2), ("c", "iv", 3), ("e", "2", 1), ("f", "2", 2),
    ]  # fmt: skip
    assert [line[:3] for line in iterate_plain_lines("a\n\nb\fc")] == [
        (0, "1", 1),
        (2, "1", 2),
        (3, "1", 3),
        (5, "2", 1),
    ]
