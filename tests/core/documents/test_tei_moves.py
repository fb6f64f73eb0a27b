"""A passage that is cut and pasted in a TEI text keeps its markup and its notes."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from motjuste import Edit, MotjusteError
from motjuste.documents import encode_edition, parse_document

LONG = "Tout le monde dort dans la grande maison."
CHOICE = "<choice><orig>Roy</orig><reg>Roi</reg></choice>"


def create_tei(body):
    return parse_document(f"<TEI><text><body>{body}</body></text></TEI>".encode(), "a.xml")


def extract_body(data):
    etree.fromstring(data)
    return re.search("<body>(.*)</body>", data.decode(), re.DOTALL)[1]


@pytest.mark.parametrize(
    ("markup", "text", "expected"),
    [
        (
            f"<p>Il <hi>part</hi>.<note>A</note> {LONG}<note>B</note></p>",
            f"{LONG} Il part.\n\nA\n\nB",
            f"<p>{LONG}<note>B</note> Il <hi>part</hi>.<note>A</note></p>",
        ),
        (
            f"<p>Le {CHOICE} part<figure><graphic/></figure> vite. Oui.</p><p>{LONG}</p>",
            f"Oui.\n\n{LONG} Le Roy part très vite.",
            f"<p>Oui.</p><p>{LONG} Le {CHOICE} part<figure><graphic/></figure> très vite.</p>",
        ),
        (
            f'<p><hi rend="i">Oui. Il part</hi> vite. {LONG}</p>',
            f"Oui. {LONG} Il part vite.",
            f'<p><hi rend="i">Oui. </hi>{LONG} <hi rend="i">Il part</hi> vite.</p>',
        ),
        (
            "<p>Il voit <name>Jean</name><note>A</note> et <hi>Paul</hi> le soir.</p>",
            "Il voit Paul et Jean le soir.\n\nA",
            "<p>Il voit <hi>Paul</hi> et <name>Jean</name><note>A</note> le soir.</p>",
        ),
        *(
            (
                f'<p xml:id="a">Il part.<note>Une note.</note></p><p n="2">{LONG}</p><p>Fin.</p>',
                text,
                f'<p n="2">{LONG}</p><p xml:id="a">Il part.<note>Une note.</note></p><p>Fin.</p>',
            )
            for text in (
                f"{LONG}\n\nIl part.\n\nUne note.\n\nFin.",
                f"Une note.\n\n{LONG}\n\nIl part.\n\nFin.",
            )
        ),
        (
            f'<lg><l>{LONG}</l><l n="2">Oui, <hi>deux</hi></l></lg>'
            '<lg><l n="3">Et trois font bien six</l></lg>',
            f"{LONG}\n\nEt trois font bien six\nOui, deux",
            f'<lg><l>{LONG}</l></lg><lg><l n="3">Et trois font bien six</l>'
            '<l n="2">Oui, <hi>deux</hi></l></lg>',
        ),
        (
            f"<head>Titre</head><p>{LONG}</p><sp><speaker>Anne</speaker><l>Oui.</l></sp>",
            f"Titre\n\nAnne\nOui.\n\n{LONG}",
            f"<head>Titre</head><sp><speaker>Anne</speaker><l>Oui.</l></sp><p>{LONG}</p>",
        ),
        (
            f"<p>Il dort.<note>Oui</note></p><p>{LONG}</p>",
            f"Il dort.\n\n{LONG}\n\nOui",
            f"<p>Il dort.<note>Oui</note></p><p>{LONG}</p>",
        ),
        (
            "<p>Il dort.<note>A</note></p>",
            "Il dort. Elle rit.\n\nA",
            "<p>Il dort.<note>A</note> Elle rit.</p>",
        ),
        (
            f"<p><![CDATA[Oui. Il < part.]]><note><![CDATA[A]]></note></p><p>{LONG}</p>",
            f"Oui.\n\nA\n\n{LONG} Il < part.",
            f"<p><![CDATA[Oui.]]></p><p>{LONG} <![CDATA[Il < part.]]>"
            "<note><![CDATA[A]]></note></p>",
        ),
        (
            '<l n="1">Un long vers</l><l n="2">Deux rimes.</l>',
            "Un long.",
            '<l n="1">Un long.</l><l n="2"></l>',
        ),
    ],
)
def test_markup_follows_its_passage(markup, text, expected):
    assert extract_body(create_tei(markup).encode(text)) == expected


def test_an_edition_has_the_spellings_of_a_note_whose_anchor_moved():
    document = create_tei(f"<p>Il part.<note>Le Roy</note> Oui.</p><p>{LONG}</p>")
    text = f"Oui.\n\nLe Roy\n\n{LONG} Il part."
    edits = [Edit(text.index("Roy"), text.index("Roy") + 3, "Roi")]
    body = extract_body(encode_edition(document, text, edits))
    assert body == f"<p>Oui.</p><p>{LONG} Il part.<note>Le {CHOICE}</note></p>"


DOCUMENT = create_tei(
    f"""<div><head>Le <hi>départ</hi></head>
    <p xml:id="a">Anne <hi>part. Blaise <emph>le</emph> suit</hi> de loin.<note>Une note.</note>
    Claire
    <lb/>voit ce {CHOICE} &amp; <name>Denis Papin</name><figure><graphic/></figure>, puis con-
    <lb break="no"/>clut <![CDATA[vite < bien. Fin]]><note><![CDATA[Autre glose]]></note>
    </p><p>{LONG}</p></div>
    <div><sp><speaker>Émile</speaker><l n="1">Un vers</l>
    <l>Deux <w>autres</w> rimes</l></sp></div>"""
)


NOTES = ["Une note.", "Autre glose"]


@settings(max_examples=150)
@given(data=st.data(), separator=st.sampled_from([r"\s+|$", ""]))
def test_any_move_keeps_every_word_note_and_image(data, separator):
    text = DOCUMENT.text
    for _ in range(data.draw(st.integers(1, 3))):
        offsets = st.sampled_from([0, *(match.end() for match in re.finditer(separator, text))])
        start, middle, end = sorted(data.draw(st.tuples(offsets, offsets, offsets)))
        text = text[:start] + text[middle:end] + text[start:middle] + text[end:]
    whole_notes = [note for note in NOTES if note in text.split("\n\n")]
    try:
        saved = DOCUMENT.encode(text)
    except MotjusteError:
        assert whole_notes != NOTES
        return
    root, reopened = etree.fromstring(saved), parse_document(saved, "a.xml").text
    assert sorted(reopened.split()) == sorted(text.split())
    assert set(whole_notes) <= {"".join(note.itertext()) for note in root.iter("note")}
    if whole_notes == NOTES:
        note_pattern = re.compile("|".join(NOTES))
        assert note_pattern.sub("", reopened).split() == note_pattern.sub("", text).split()
    assert [saved.count(markup) for markup in (b"<note>", b"<graphic/>", b"xml:id")] == [2, 1, 1]
    assert "\ufdd0" not in saved.decode()


def test_a_save_that_would_reorder_words_is_refused():
    document = create_tei("<p>Il<note>Une note</note> dort ici.</p><p>La fin.</p>")
    text = "Il dort\n\nici.\n\nUne fin."
    for encode in (document.encode, lambda text: encode_edition(document, text, [])):
        with pytest.raises(MotjusteError, match="cannot hold the edit"):
            encode(text)
    assert document.find_protected_spans(text) == []
