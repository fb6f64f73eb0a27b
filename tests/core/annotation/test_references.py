"""Editorial markup, the identity of names, references, and the exports that carry them."""

import conllu
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree, html

from motjuste import Edit, Engine, apply_edits
from motjuste.documents import create_document, encode_edition, parse_document
from support.ocr_pages import build_alto, build_page_xml, build_zone

PLAY = (
    '<div type="act" n="4"><div type="scene" n="1"><sp who="#elise"><speaker>ELISE.</speaker>'
    '<l n="90">Ie ſuis à Paris,</l><l>Mon cœur eſtoit las &amp; &lt;ſeul&gt;.</l></sp></div></div>'
)


def parse_tei(body):
    source = f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader/><text><body>{body}</body></text></TEI>'
    return parse_document(source.encode(), "stdin")


def annotate_tei(body):
    return Engine().annotate(parse_tei(body), period="early-modern")


@pytest.mark.parametrize(
    ("markup", "is_editorial"),
    [
        ('<note resp="#jd">{}</note>', True),
        ('<note type="critical"><p>{}</p></note>', True),
        ("<p><app><lem>Il</lem><rdg>Elle</rdg><note>{}</note></app></p>", True),
        ("<listBibl><bibl>{}</bibl></listBibl>", True),
        ("<bibl>{}</bibl>", True),
        ("<listWit><witness>{}</witness></listWit>", True),
        ('<div type="apparatus"><p>{}</p></div>', True),
        ('<fw type="header">{}</fw>', True),
        ('<note place="margin">{}</note>', False),
        ('<note resp="#author">{}</note>', False),
        ("<epigraph><bibl>{}</bibl></epigraph>", False),
        ("<p><app><lem>{}</lem><rdg>Elle</rdg></app></p>", False),
    ],
)
def test_only_the_editors_text_is_left_unchanged_and_unindexed(markup, is_editorial):
    passage = "Il estoit chez <persName>Colbert</persName> à Paris."
    document = parse_tei("<p>Le Roy eſtoit ſeul.</p>" + markup.format(passage))
    normalised, annotated = Engine().normalise(document), Engine().annotate(document)
    assert normalised.text.startswith("Le Roi était seul.")
    assert ("estoit" in normalised.text) == is_editorial
    labels = [name.label for name in annotated.names.entries]
    assert labels == ([] if is_editorial else ["Colbert", "Paris"])
    assert len(annotated.concordance("était")) == (1 if is_editorial else 2)
    for data in (normalised.encode("tei"), annotated.encode("tei", document)):
        assert (passage in data.decode()) == is_editorial


@pytest.mark.parametrize(
    ("mentions", "expected_counts"),
    [
        (['<persName key="a">Henry</persName>', '<persName key="b">Henry</persName>'], [1, 1]),
        (['<persName ref="#a">Henry</persName>', '<persName ref="#b">Henry</persName>'], [1, 1]),
        (['<persName key="a">Henry</persName>', '<persName key="a">Valois</persName>'], [2]),
        (['<persName key="a">Henry</persName>', '<name key="a">Valois</name>'], [2]),
        (['<persName key="a" ref="#h">Henry</persName>', '<name key="a">Valois</name>'], [2]),
        (['<persName key="1">Henry</persName>', '<placeName key="1">Blois</placeName>'], [1, 1]),
        (['<persName key="a">Henry</persName>', "<persName>HENRI</persName>"], [2]),
    ],
)
def test_a_key_or_a_ref_decides_the_identity_of_a_name(mentions, expected_counts):
    annotated = annotate_tei(f"<p>Il vit {', puis '.join(mentions)}.</p>")
    assert [len(name.mentions) for name in annotated.names.entries] == expected_counts


def test_the_index_tells_two_keys_apart_and_a_tei_export_keeps_them():
    document = parse_tei(
        '<p><persName key="a">Henry</persName> vit <persName key="b">Henry</persName>.</p>'
    )
    annotated = Engine().annotate(document)
    annotated.names.update(annotated.names.entries[1], label="Henri IV")
    rows = [
        row.split("\t")[:3] for row in annotated.names.encode_index("tsv").decode().splitlines()
    ]
    assert sorted(rows[1:]) == [["Henri IV", "person", "b"], ["Henry", "person", "a"]]
    assert etree.fromstring(annotated.encode("tei", document)).xpath("//@key") == ["a", "b"]


@pytest.mark.parametrize(
    ("body", "expected_reference"),
    [
        ('<div n="2"><div n="3"><l n="412">X</l></div></div>', "2.3.412"),
        ('<div n="2"><div n="2.3"><l n="2.3.7">X</l></div></div>', "2.3.7"),
        ('<div type="act"/><div type="act"><div type="scene"><p>X</p></div></div>', "2.1"),
        ('<l n="5">a</l><l>b</l><l>X</l>', "7"),
        ('<div><l n="9">a</l></div><div><l>X</l><l>b</l><l n="3">c</l></div>', "1"),
        ('<l n="5" part="I">a</l><l part="F">X</l>', "5"),
        ('<l n="5bis">a<note>X</note></l>', "5bis"),
        ('<p><pb n="12v"/><lb n="30"/>a<lb/>X</p>', "p. 12v, l. 31"),
        ('<p><lb n="30"/>a</p><p>X</p>', "l. 2"),
        ('<div n="IV"><p><pb n="8"/>a<lb/>X</p></div>', "IV, p. 8, l. 2"),
        ("<l>a</l><l>X</l>", "l. 2"),
    ],
)
def test_a_line_has_the_texts_own_reference(body, expected_reference):
    [line] = annotate_tei(body).concordance("X", "form")
    assert line.reference == expected_reference


@pytest.mark.parametrize(
    ("speaker", "expected_name"),
    [
        ("", "elise"),
        ("<speaker>LA REYNE<note>a</note> .</speaker>", "LA REYNE"),
        ("<speaker><choice><orig>ROY</orig><reg>ROI</reg></choice></speaker>", "ROY"),
    ],
)
def test_a_line_has_its_speaker(speaker, expected_name):
    [line] = annotate_tei(f'<sp who="#elise">{speaker}<l>X</l></sp>').concordance("X", "form")
    assert line.speaker == expected_name


def test_each_export_cites_the_reference(tmp_path):
    annotated = annotate_tei(PLAY)
    assert annotated.encode("csv").decode().splitlines()[-1].endswith(",ELISE,4.1.91")
    misc = conllu.parse(annotated.encode("conllu").decode())[-1][-1]["misc"]
    assert (misc["Ref"], misc["Speaker"]) == ("4.1.91", "ELISE")
    assert annotated.names.list_index_entries()[-1].references == ["4.1.90"]
    (path := tmp_path / "a.tsv").write_bytes(annotated.encode("tsv"))
    header, *_, last_row = path.read_text("utf-8").splitlines()
    assert (header.split("\t")[4], last_row.split("\t")[4]) == ("token_reference", "4.1.91")
    assert annotated.import_pyrrha(path) == (len(annotated), 0, 0)


@pytest.mark.parametrize(
    ("query", "by", "tag", "expected_forms"),
    [
        ("VERcjg", "tag", "", ["ſuis", "eſtoit"]),
        ("DET* NOUN", "tag", "", ["Mon cœur"]),
        ("*s", "form", "VER*", ["ſuis"]),
        ("à *", "form", "NOMpro", ["à Paris"]),
    ],
)
def test_a_concordance_searches_by_tag(query, by, tag, expected_forms):
    assert [line.form for line in annotate_tei(PLAY).concordance(query, by, tag)] == expected_forms


def test_the_txm_export_has_sentences_and_identified_words():
    annotated = annotate_tei(PLAY + '<p><pb n="&quot;2"/>Fin<note resp="#jd">Sic.</note></p>')
    root = etree.fromstring(annotated.encode("txm"))
    words = root.findall(".//{*}s//{*}w")
    assert [(w.text, w.get("norm"), w.get("n")) for w in words] == [
        (token.form, token.modern, token.reference) for token in annotated
    ]
    assert len(set(root.xpath("//@xml:id"))) == len(words)
    assert root.find(".//{*}sp[@n='ELISE']//{*}placeName/{*}w").text == "Paris"
    assert root.find(".//{*}pb").get("n") == '"2'
    assert "".join(root.find("{*}text").itertext()).split() == annotated.text.split()[:-1]


def get_html_column(data, index):
    return [row[index].text_content() for row in html.fromstring(data).findall(".//tbody/tr")]


def test_the_parallel_edition_sets_each_line_beside_its_reference():
    data = Engine().normalise(parse_tei(PLAY)).encode("html")
    assert [get_html_column(data, index)[-1] for index in range(3)] == [
        "4.1.91",
        "Mon cœur eſtoit las & <ſeul>.",
        "Mon cœur était las et <seul>.",
    ]


@pytest.mark.parametrize(
    "document",
    [
        parse_tei(
            '<p>Le Roy eſtoit las.<fw type="sig">A ij</fw><pb/><fw>HISTOIRE DE PARIS</fw></p>'
            "<p>Il dort.</p>"
        ),
        *(
            parse_document(
                build_page(
                    build_zone("MainZone", "Le Roy eſtoit las."),
                    build_zone("QuireMarksZone", "A ij"),
                    build_zone("RunningTitleZone", "HISTOIRE DE PARIS"),
                    build_zone("MainZone", "Il dort."),
                ).encode(),
                "f1.xml",
            )
            for build_page in (build_alto, build_page_xml)
        ),
    ],
)
def test_forme_work_is_in_no_token_name_context_or_parallel_edition(document):
    assert "HISTOIRE DE PARIS" in document.text
    annotated = Engine().annotate(document)
    assert " ".join(token.form for token in annotated) == "Le Roy eſtoit las . Il dort ."
    assert annotated.names.entries == []
    lines = annotated.concordance("las") + annotated.concordance("dort")
    assert [(line.left, line.right) for line in lines] == [
        ("Le Roy eſtoit", ". Il dort."),
        ("Le Roy eſtoit las. Il", "."),
    ]
    data = Engine().normalise(document).encode("html")
    assert get_html_column(data, 1) == ["Le Roy eſtoit las.", "Il dort."]


def test_the_parallel_edition_has_the_teis_title_and_underlines_only_changes():
    header = "<teiHeader><title>Le <hi>Roy</hi>\n &lt;ſeul&gt;</title></teiHeader>"
    document = parse_document(f"<TEI>{header}<text><p>Le Roy</p></text></TEI>".encode(), "a.xml")
    edits = [Edit(0, 2, "Le"), Edit(3, 6, "Roi")]
    page = html.fromstring(encode_edition(document, document.text, edits, "html"))
    assert page.xpath("//h1/text()") == ["Le Roy <ſeul>"]
    assert page.xpath("//mark/text()") == ["Roi"]


def test_forme_work_is_not_counted_as_a_line():
    annotated = annotate_tei('<pb n="2"/><fw>2</fw><fw>LIVRE V.</fw><p>Roy<lb/>las</p>')
    assert [token.reference for token in annotated] == ["p. 2, l. 1", "p. 2, l. 2"]


def test_a_concordance_line_joins_broken_words_and_clitics():
    annotated = annotate_tei("<p>La Bou-<lb/>teille n’eſt-elle peut-<lb/>eſtre vui-<lb/>de</p>")
    lines = annotated.concordance("n’est-elle") + annotated.concordance("peut-être")
    assert [(line.left, line.modern, line.right) for line in lines] == [
        ("La Bouteille", "n’est-elle", "peut-eſtre vuide"),
        ("La Bouteille n’eſt-elle", "peut-être", "vuide"),
    ]


@pytest.mark.parametrize(
    "text", ["Il eſt peut-eſtre las.", "Que dit-il au Roy?", "C’eſt luy-meſme.", "Voulez-vous rire"]
)
def test_a_line_end_after_a_compounds_hyphen_changes_no_token(text):
    whole, broken = (
        [(token.form, token.modern, token.lemma) for token in annotate_tei(f"<p>{markup}</p>")]
        for markup in (text, text.replace("-", "-<lb/>"))
    )
    assert broken == whole


def test_the_index_of_names_is_in_alphabetical_order():
    labels = ["Æole", "Ajax", "Auré", "Avignon", "Élise", "Eſpagne", "Ulysse", "Venus", "Zephyre"]
    body = ", ".join(f"<persName>{label}</persName>" for label in reversed(labels))
    assert [name.label for name in annotate_tei(f"<p>{body}</p>").names.entries] == labels


@pytest.mark.parametrize(
    ("body", "expected_text"),
    [
        ('<p>Bac\n<lb rend="hyphen"/>chus</p>', "Bacchus"),
        ('<p>Bac-\n<lb rend="hyphen"/>chus</p>', "Bac-\nchus"),
        ('<p>Bac<lb rend="hyphen" break="yes"/>chus</p>', "Bac\nchus"),
        ('<p>Bac</p><p><lb rend="hyphen"/>chus</p>', "Bac\n\nchus"),
    ],
)
def test_a_line_break_rendered_as_a_hyphen_joins_a_word(body, expected_text):
    assert parse_tei(body).text == expected_text


def test_a_word_that_the_user_splits_at_such_a_line_break_stays_split():
    data = parse_tei('<p>Bac<lb rend="hyphen"/>chus</p>').encode("Bac chus")
    assert parse_document(data, "a.xml").text.split() == ["Bac", "chus"]


def test_an_ampersand_set_against_a_word_becomes_a_separate_word():
    document = parse_tei("<p>Il eſtoit pere&amp;mere, &amp;ſi las.</p>")
    normalised = Engine().normalise(document)
    edition = parse_document(normalised.encode(), "a.xml")
    assert (
        normalised.text == Engine().normalise(edition).text == "Il était père et mère, et si las."
    )
    for source in (document, edition):
        assert [token.form for token in Engine().annotate(source)][2:8] == [
            "pere",
            "&",
            "mere",
            ",",
            "&",
            "ſi",
        ]


FRAGMENTS = st.sampled_from(["<script>", "</td>", "&amp;", "{rows}", '"', "ſ", " ", "\n", "<!--"])


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(FRAGMENTS).map("".join), FRAGMENTS.filter(str.strip))
def test_the_text_of_a_parallel_edition_stays_text(suffix, replacement):
    document, edits = create_document("a" + suffix), [Edit(0, 1, replacement)]
    document.name = "<script>.txt"
    data = encode_edition(document, document.text, edits, "html")
    assert b"<script" not in data
    for index, text in ((1, document.text), (2, apply_edits(document.text, edits))):
        assert get_html_column(data, index) == list(filter(str.strip, text.split("\n")))
