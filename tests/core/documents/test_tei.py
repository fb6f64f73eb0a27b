import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from motjuste import Edit, MotjusteError, apply_edits
from motjuste.documents import (
    convert_for_path,
    create_document,
    encode_edition,
    open_document,
    parse_document,
)

HEADER = "<teiHeader><fileDesc><title>Le Roy</title></fileDesc></teiHeader>"
NAMESPACE = "http://www.tei-c.org/ns/1.0"
MIXED_MARKUP = """
  <head>Le <hi rend="sc">R</hi>oy &amp; la Reyne</head>
  <!-- vn commentaire -->
  <p xml:id="p1">Il e<hi>ſtoit vne</hi> fois<note>Vne note.</note> la con-
    <pb n="2"/><fw>A ij</fw>
    <lb break="no"/>noiſſance <foreign>vna</foreign> <![CDATA[a < b]]> &#233;t&#xE9;
    <lb/>du <choice><orig>Roy</orig><reg>Roi</reg></choice>.</p>
  <lg><l>vn vers</l>
    <l><lb break="no"/>et <hi>deux</hi></l><l>trois</l></lg>
"""


def create_tei(body_markup, doctype=""):
    source = (
        f'{doctype}<TEI xmlns="{NAMESPACE}">{HEADER}<text><body>{body_markup}</body></text></TEI>'
    )
    return parse_document(source.encode(), "a.xml")


def extract_body(data):
    etree.fromstring(data)
    return re.search("<body>(.*)</body>", data.decode(), re.DOTALL)[1]


def create_spelling_edits(text, spellings):
    pattern = "|".join(map(re.escape, spellings))
    return [Edit(*match.span(), spellings[match[0]]) for match in re.finditer(pattern, text)]


def format_choice(orig, reg):
    return f"<choice><orig>{orig}</orig><reg>{reg}</reg></choice>"


def remove_regularisations(data):
    """Return <text> as canonical XML from lxml, with each <choice> replaced by its <orig>."""
    text = etree.fromstring(data).find("{*}text")
    etree.strip_elements(text, "{*}reg", with_tail=False)
    etree.strip_tags(text, "{*}choice", "{*}orig")
    return etree.tostring(text, method="c14n")


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<head>Titre</head>\n  <p>Un\n    mot.</p>", "Titre\n\nUn mot."),
        ("<lg><l>\n <lb/>un</l> <l>deux</l></lg><lg><l>trois</l></lg>", "un\ndeux\n\ntrois"),
        ('<p>con\n <lb break="no"/>\n noissance</p>', "connoissance"),
        ('<p>con<pc>-</pc><lb break="no"/>noissance</p>', "connoissance"),
        ('<p>con¬ <pb/> <fw>A ij</fw> <lb break="no"/>nu</p>', "connu\n\nA ij"),
        ("<p>con<pb/>nu <hi>M</hi>aison<lb/>là</p>", "connu Maison\nlà"),
        ("<p>Il vint<note>Hier.</note> ici.</p><p>Fin.</p>", "Il vint ici.\n\nHier.\n\nFin."),
        ("<p><choice>\n<reg>Roi</reg>\n<orig>Roy</orig></choice>s</p>", "Roys"),
        ("<p><subst><del>a</del> <add>b</add></subst><!-- c --><?d e?></p>", "b"),
        ("<p>a\xa0&amp;&#160;<![CDATA[<b> &amp;]]></p>", "a\xa0&\xa0<b> &amp;"),
        ("<p>un\r\nmot 😀 <hi a='>'>là</hi></p>", "un mot 😀 là"),
    ],
)
def test_tei_opens_as_readable_text(markup, text):
    assert create_tei(markup).text == text


@pytest.mark.parametrize(
    ("markup", "edited_text", "expected"),
    [
        ("<p>la <hi>M</hi>aison</p>", "la Demeure", "<p>la <hi>D</hi>emeure</p>"),
        ("<p>le <hi>grand</hi> gars</p>", "le si grand gars", "<p>le si <hi>grand</hi> gars</p>"),
        (
            "<p>un\n  &#233;t&#233; <!--c-->x</p>",
            "un bel été y",
            "<p>un\n  bel &#233;t&#233; <!--c-->y</p>",
        ),
        ("<p>a</p>", "a <b> & \x0c", "<p>a &lt;b&gt; &amp; ␌</p>"),
        ("<p>]]a></p>", "]]>", "<p>]]&gt;</p>"),
        ('<p n="1">un deux</p>', "un\n\ndeux", '<p n="1">un</p><p>deux</p>'),
        ("<p>un deux</p>", "un\ndeux", "<p>un<lb/>deux</p>"),
        ("<l><hi>un deux</hi></l>", "un\ndeux", "<l><hi>un</hi></l><l><hi>deux</hi></l>"),
        ("<p>a</p> <p>c</p>", "a\n\nb\n\nc", "<p>a</p><p>b</p> <p>c</p>"),
        ('<l>a</l><l n="2">Et c</l>', "a\nEt b\nEt c", '<l>a</l><l>Et b</l><l n="2">Et c</l>'),
        ("<p>a</p><p>c</p>", "a\nb\n\nd\n\nc", "<p>a<lb/>b</p><p>d</p><p>c</p>"),
        ("<p>a</p><head>c</head>", "a\n\nb\n\nc", "<p>a</p><p>b</p><head>c</head>"),
        ("<head>a</head><p>c</p>", "a\n\nb\n\nc", "<head>a</head><p>b</p><p>c</p>"),
        (
            "<p>a<note><p>n</p></note></p><p>c</p>",
            "a\n\nn\n\nb\n\nc",
            "<p>a<note><p>n</p></note></p><p>b</p><p>c</p>",
        ),
        ('<l n="1">Et a</l><l n="2">Et b</l>', "Et b", '<l n="1"></l><l n="2">Et b</l>'),
        ("<head>Le départ</head><p>Le soir</p>", "Le soir", "<head></head><p>Le soir</p>"),
        ("<head>un ab</head><p>cd</p>", "un soir", "<head>un soir</head><p></p>"),
        ("<head>un ab</head><p>cd fin</p>", "un soir fin", "<head>un soir</head><p> fin</p>"),
        ("<p>un a<lb/>b<lb/>c fin</p>", "un fin", "<p>un fin</p>"),
        ("<l>un</l><l><hi>deux</hi> fin</l>", "un fin", "<l>un<hi></hi> fin</l>"),
        (
            f"<p>{format_choice('vn<lb/>Roy', 'un Roi')}</p>",
            "vn,\nRoy",
            f"<p>{format_choice('vn,<lb/>Roy', 'un, Roi')}</p>",
        ),
        ("<p>un</p>\n<p>deux</p>", "un deux", "<p>un deux</p>"),
        ("<p>un\n<lb/>deux</p>", "un deux", "<p>un deux</p>"),
        ('<p>un</p><p n="2">deux</p>', "un deux", '<p>un </p><p n="2">deux</p>'),
        ("<l>un</l><l>deux</l><l>trois</l>", "un\ntrois", "<l>un</l><l></l><l>trois</l>"),
        ('<p>et a<lb break="no"/>pres</p>', "et puis", '<p>et p<lb break="no"/>uis</p>'),
        ('<p>et a-<lb break="no"/>pres</p>', "et pres", "<p>et <lb/>pres</p>"),
        (
            f"<p>{format_choice('Roy', 'Roi')}</p>",
            "Le Roy dort",
            f"<p>Le {format_choice('Roy', 'Roi')} dort</p>",
        ),
        ('<p>a  b<lb break="no"/>c</p>', "ac", '<p>a<lb break="no"/>c</p>'),
        ("<p>a<note>n</note> b</p>", "a c\n\nm", "<p>a<note>m</note> c</p>"),
        ("", "un\n\ndeux", "<p>un</p><p>deux</p>"),
    ],
)
def test_edit_changes_only_the_affected_text_nodes(markup, edited_text, expected):
    assert extract_body(create_tei(markup).encode(edited_text)) == expected


@given(st.integers(0, 50), st.integers(0, 50), st.text("xy \n", max_size=6))
def test_edited_words_round_trip_when_all_breaks_are_removable(start, length, typed):
    document = create_tei(
        "<p>le a<lb/>le <hi>b</hi><lb/><hi>c</hi> d</p>\n<p>le e</p><p>le &amp; f</p>"
    )
    edited_text = document.text[:start] + typed + document.text[start + length :]
    assert parse_document(document.encode(edited_text), "a.xml").text.split() == edited_text.split()


@given(st.lists(st.tuples(st.integers(0, 140), st.integers(0, 30), st.text("xy <&\n", max_size=6))))
def test_any_edit_gives_well_formed_xml_with_every_word(changes):
    document = create_tei(MIXED_MARKUP)
    edited_text = document.text
    for start, length, inserted_text in changes:
        edited_text = edited_text[:start] + inserted_text + edited_text[start + length :]
    try:
        saved = document.encode(edited_text)
    except MotjusteError:
        # Only an edit that runs into a note may be refused.
        assert not {"Vne note.", "A ij"} <= set(edited_text.split("\n\n"))
        return
    assert all(
        fragment in extract_body(saved) for fragment in ("<!-- vn commentaire -->", '<pb n="2"/>')
    )
    reopened = parse_document(saved, "a.xml").text
    assert sorted(reopened.split()) == sorted(edited_text.split())


@pytest.mark.parametrize(
    ("markup", "spellings", "expected"),
    [
        (
            "<p>vn &amp; x</p>",
            {"vn": "un", "&": "et"},
            f"<p>{format_choice('vn', 'un')} {format_choice('&amp;', 'et')} x</p>",
        ),
        ("<p>le Roy</p>", {"y": "i"}, f"<p>le {format_choice('Roy', 'Roi')}</p>"),
        ("<p>lors\n que</p>", {" ": ""}, "<p>" + format_choice("lors\n que", "lorsque") + "</p>"),
        ("<p><hi>R</hi>oy</p>", {"Roy": "Roi"}, f"<p>{format_choice('<hi>R</hi>oy', 'Roi')}</p>"),
        ("<p><hi>Roy</hi></p>", {"Roy": "Roi"}, f"<p><hi>{format_choice('Roy', 'Roi')}</hi></p>"),
        (
            '<p>a-\n<fw>B</fw><lb break="no"/>uoit</p>',
            {"auoit": "avait"},
            "<p>" + format_choice('a-\n<fw>B</fw><lb break="no"/>uoit', "avait") + "</p>",
        ),
        (
            "<p><hi>il au</hi>oit</p>",
            {"auoit": "avait"},
            f"<p><hi>il {format_choice('au', 'av')}</hi>{format_choice('oit', 'ait')}</p>",
        ),
        (
            "<p>con-<lb/>noit</p>",
            {"con-\nnoit": "con-\nnaît"},
            f"<p>con-<lb/>{format_choice('noit', 'naît')}</p>",
        ),
        (
            "<p>R<note>Roy</note>oy</p>",
            {"Roy": "Roi"},
            f"<p>R<note>{format_choice('Roy', 'Roi')}</note>{format_choice('oy', 'oi')}</p>",
        ),
    ],
)
def test_a_normalisation_is_written_as_a_choice(markup, spellings, expected):
    document = create_tei(markup)
    assert (
        extract_body(
            encode_edition(document, document.text, create_spelling_edits(document.text, spellings))
        )
        == expected
    )


@pytest.mark.parametrize(
    "markup",
    [
        "<p><foreign>Roy</foreign></p>",
        '<div xml:lang="la"><p>Roy</p></div>',
        "<fw>Roy</fw>",
        "<p><locus>Roy</locus></p>",
        "<p><geo>Roy</geo></p>",
        "<interp>Roy</interp>",
        f"<p>{format_choice('Roy', 'Rey')}</p>",
        "<p><choice><sic>Roy</sic><corr>Loy</corr></choice></p>",
        '<p><m xmlns="urn:other">Roy</m></p>',
    ],
)
def test_foreign_text_running_titles_and_existing_choices_are_protected(markup):
    document = create_tei(markup)
    assert document.find_protected_spans("Roy") == [(0, 3)]
    saved = encode_edition(document, "Roy", [Edit(0, 3, "Roi")])
    assert extract_body(saved) == markup
    assert b"<title>Le Roy</title>" in saved


def test_french_inside_another_language_is_normalised():
    document = create_tei('<p xml:lang="la">ut <q xml:lang="frm">Roy</q></p>')
    assert [
        document.text[start:end] for start, end in document.find_protected_spans(document.text)
    ] == ["ut", " "]


@given(
    st.sets(st.integers(0, len(create_tei(MIXED_MARKUP).text)), max_size=8),
    st.text("xy<", max_size=4),
)
def test_any_edits_give_choices_that_never_nest_and_keep_the_original(cuts, spelling):
    document, cuts = create_tei(MIXED_MARKUP), sorted(cuts)
    edits = [Edit(start, end, spelling) for start, end in zip(cuts[::2], cuts[1::2], strict=False)]
    saved = encode_edition(document, document.text, edits)
    assert remove_regularisations(saved) == remove_regularisations(document.encode(document.text))
    assert etree.fromstring(saved).find(".//{*}choice//{*}choice") is None
    assert parse_document(saved, "a.xml").text == document.text


def test_edition_contains_both_text_edits_and_normalisations():
    text = "Ah  vn Roy"
    saved = encode_edition(
        create_tei("<p>le Roy</p>"), text, create_spelling_edits(text, {"vn": "un", "Roy": "Roi"})
    )
    assert (
        extract_body(saved)
        == f"<p>Ah  {format_choice('vn', 'un')} {format_choice('Roy', 'Roi')}</p>"
    )


def test_text_edition_applies_existing_choices():
    document = create_tei(f"<p>vn {format_choice('Roy', 'Roi')}</p>")
    assert encode_edition(document, "vn Roy", [Edit(0, 2, "un")], "text") == b"un Roi\n"


@pytest.mark.parametrize(
    "header",
    [
        "<teiHeader/>",
        "<teiHeader><fileDesc/><encodingDesc/></teiHeader>",
        "<teiHeader><encodingDesc><appInfo><application/></appInfo></encodingDesc></teiHeader>",
    ],
)
def test_the_header_records_the_application_once(header):
    data = f"<TEI>{header}<text><p>a</p></text></TEI>".encode()
    for _ in range(2):
        data = encode_edition(parse_document(data, "a.xml"), "a", [])
    path = "teiHeader/encodingDesc/appInfo/application[@ident='motjuste'][@version]"
    assert len(etree.fromstring(data).findall(path)) == 1


@pytest.mark.parametrize("encoding", ["ISO-8859-1", "UTF-16", "windows-1252"])
def test_other_encodings_and_prefixes_are_kept(encoding):
    source = (
        f'<?xml version="1.0" encoding="{encoding}"?>\r\n'
        f'<t:TEI xmlns:t="{NAMESPACE}"><t:text><t:p>été</t:p></t:text></t:TEI>'
    )
    document = parse_document(source.encode(encoding), "-")
    assert document.encode("étés") == source.replace("été", "étés").encode(encoding)
    saved = etree.fromstring(encode_edition(document, "été", [Edit(0, 3, "eſté")]))
    assert saved.findtext(f".//{{{NAMESPACE}}}reg") == "eſté"


def test_internal_entities_are_expanded_in_text_and_preserved_in_source():
    document = create_tei("<p>&r; vint</p>", '<!DOCTYPE TEI [<!ENTITY r "le <hi>Roy</hi>">]>')
    assert document.text == "le Roy vint"
    assert extract_body(document.encode("le Roy part")) == "<p>&r; part</p>"
    saved = encode_edition(document, document.text, [Edit(3, 6, "Roi")])
    assert extract_body(saved) == f"<p>{format_choice('&r;', 'le Roi')} vint</p>"


def test_external_entities_are_never_read(tmp_path):
    (tmp_path / "other.txt").write_text("outside")
    uri = (tmp_path / "other.txt").as_uri()
    doctype = f'<!DOCTYPE TEI SYSTEM "{uri}" [<!ENTITY e SYSTEM "{uri}">]>'
    assert create_tei("<p>caf&eacute; e&longs;t</p>", doctype).text == "café eſt"
    with pytest.raises(MotjusteError, match=r"a\.xml, line 2: the entity &e; "):
        create_tei("<p>\n&e;</p>", doctype)


@pytest.mark.parametrize("markup", ["<p>&roy;</p>", '<pb n="&roy;"/>', "<p>&wrapper;</p>"])
def test_an_unknown_entity_is_refused_by_name(markup):
    with pytest.raises(MotjusteError, match="the entity &roy; "):
        create_tei(markup, '<!DOCTYPE TEI SYSTEM "tei.dtd" [<!ENTITY wrapper "le &roy;">]>')


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<w>Le</w><w>Roy</w><pc>,</pc><w>l'</w><w>an</w>", "Le Roy, l'an"),
        (
            "<w>dit</w><w>-il</w><pc>(</pc><w>au</w><name><w>Roy</w></name><pc>)</pc>",
            "dit-il (au Roy)",
        ),
        (
            '<w>à</w><w join="right">l</w><w>an</w><w part="I">n</w><w part="F">euf</w>',
            "à lan neuf",
        ),
        ('<w>le</w><w>con</w><lb break="no"/><w>seil</w>', "le conseil"),
        ("<w>l</w><w>homme</w> <w>dort</w>", "lhomme dort"),
        ("<app><rdg>vn</rdg> <wit>A</wit> <rdg>le</rdg></app> Roy", "vn Roy"),
        ("<app><rdg>vn</rdg><lem>le</lem></app> Roy", "le Roy"),
        ("R<app><rdgGrp> <rdg>oy</rdg> <rdg>oi</rdg> </rdgGrp><rdg>ex</rdg></app>", "Roy"),
        ("<app><rdg>a<app><lem>b</lem><rdg>c</rdg></app></rdg><rdg>d</rdg></app>", "ab"),
        ('<seg xml:id="a">vn</seg><app from="#a"><rdg>le</rdg></app> Roy', "vn Roy"),
    ],
)
def test_tokens_and_variants_read_as_one_text(markup, expected):
    assert create_tei(f"<p>{markup}</p>").text == expected


@given(st.integers(0, 30), st.integers(0, 8), st.text("xy '", max_size=5))
def test_edit_of_adjacent_tokens_round_trips(start, length, typed):
    words = "".join(
        f"<w>{word}</w>"
        for word in ["le", "Roy", "dort", "en", "son", "lit", "de", "fer", "blanc", "a", "Metz"]
    )
    document = create_tei(f"<p>{words}</p>")
    edited_text = document.text[:start] + typed + document.text[start + length :]
    assert parse_document(document.encode(edited_text), "a.xml").text.split() == edited_text.split()


@pytest.mark.parametrize(
    "word",
    [
        "peut-|eſtre",
        "voulez-|vous",
        "ſçauez-|vous",
        "dit-|on",
        "eſt-|ce",
        "a-t-|il",
        "a-|t-il",
        "luy-|meſme",
        "tres-|humble",
        "Saint-|Germain",
        "arc-en-|ciel",
        "c'eſt-|à-dire",
        "quelques-|vns",
        "l'apres-|midy",
        "celuy-|cy",
        "con|noiſſance",
        "gen|til",
        "puiſſan|ce",
        "vil|le",
        "mai|ſon",
        "li|on",
        "ce|luy",
        "va|leur",
        "par|ce",
        "long|temps",
        "Maza|rin",
        "MAZA|RIN",
        "eſ|toit",
        "el|le",
        "mar|ché",
        "ver|tu",
        "fidel|le",
        "deü|il",
        "Char|les",
    ],
)
def test_only_a_compound_keeps_its_hyphen_at_a_line_break(word):
    markup = re.sub(r"-?\|", '-\n<lb break="no"/>', word)
    assert create_tei(f"<p>{markup}</p>").text == word.replace("|", "")


@pytest.mark.parametrize(
    ("markup", "edited_text"),
    [("peut-|eſtre", "peut-xyz"), ("dit-|es", "ditvous"), ("a-|pres", "aPres")],
)
def test_an_edit_at_a_line_break_neither_adds_nor_hides_a_hyphen(markup, edited_text):
    document = create_tei("<p>{}</p>".format(markup.replace("|", '\n<lb break="no"/>')))
    assert parse_document(document.encode(edited_text), "a.xml").text == edited_text


@pytest.mark.parametrize(
    ("markup", "edited_text", "expected"),
    [
        (format_choice("Roy", "Roi"), "Cardinal", "Cardinal"),
        (format_choice("Roy", "Roi"), "Le Roys, dit", "Le Roys, dit"),
        (f"le {format_choice('Roy', 'Roi')} dort", "le dort", "le dort"),
        (format_choice("Roy", "Roi"), "(Roy)", f"({format_choice('Roy', 'Roi')})"),
        (format_choice("<hi>R</hi>oy", "Roi"), "Loy", "<hi>L</hi>oy"),
        ("<choice><corr>Roy</corr><sic>Ryo</sic></choice>", "Duc", "Duc"),
        (format_choice("<choice><abbr>R.</abbr><expan>Roy</expan></choice>", "Roi"), "Duc", "Duc"),
        (
            '<choice xml:id="a"><orig>Roy</orig><reg>Roi</reg></choice>',
            "Duc",
            '<seg xml:id="a">Duc</seg>',
        ),
        (
            format_choice("vn Roy eſtoit", "<hi>un</hi> Roi était"),
            "vn Duc eſtoit",
            format_choice("vn Duc eſtoit", "<hi>un</hi> Duc était"),
        ),
        (format_choice("vn vray Roy", "un vrai Roi"), "vn Roy", format_choice("vn Roy", "un Roi")),
        (
            format_choice("Roy<note>a</note>", "Roi"),
            "Roy\n\nb",
            format_choice("Roy<note>b</note>", "Roi"),
        ),
    ],
)
def test_an_edit_inside_a_choice_leaves_no_stale_editorial_form(markup, edited_text, expected):
    assert extract_body(create_tei(f"<p>{markup}</p>").encode(edited_text)) == f"<p>{expected}</p>"


@given(st.integers(0, 30), st.integers(0, 9), st.text("xy ,", max_size=5))
def test_the_editorial_text_follows_any_edit_of_an_identical_source(start, length, typed):
    document = create_tei(
        f"<p>a {format_choice('le roi dort', 'le roi dort')} b {format_choice('ici', 'ici')} c</p>"
    )
    edited_text = document.text[:start] + typed + document.text[start + length :]
    saved = parse_document(document.encode(edited_text), "a.xml")
    assert saved.text.split() == edited_text.split()
    assert "".join(
        encode_edition(saved, saved.text, [], "text").decode().split()
    ) == edited_text.replace(" ", "")


@pytest.mark.parametrize("name", ["c", "m", "g", "am", "ex"])
def test_choice_wraps_an_element_that_cannot_contain_it(name):
    markup = f"<{name}>Roy</{name}>"
    assert extract_body(
        encode_edition(create_tei(markup), "Roy", [Edit(0, 3, "Roi")])
    ) == format_choice(markup, "Roi")
    markup = f"<{name}>Roy dort</{name}>"
    assert (
        extract_body(encode_edition(create_tei(markup), "Roy dort", [Edit(0, 3, "Roi")])) == markup
    )


@pytest.mark.parametrize(
    "source",
    [
        "<TEI><teiHeader/><text><p>a</p>{}</text></TEI>",
        "<TEI><teiHeader/>{}</TEI>",
        "<teiCorpus><teiHeader/><TEI><text><p>a</p></text></TEI>{}</teiCorpus>",
    ],
)
def test_included_text_is_refused_but_an_included_header_is_not(source):
    include = '<xi:include xmlns:xi="http://www.w3.org/2001/XInclude" href="b.xml"/>'
    with pytest.raises(MotjusteError, match=r"from b\.xml through xi:include"):
        parse_document(source.format(include).encode(), "a.xml")
    assert parse_document(f"<TEI>{include}<text>a</text></TEI>".encode(), "a.xml").text == "a"


def test_a_root_language_that_excludes_all_the_text_is_reported():
    source = '<TEI xml:lang="en"><text{}><p>Roy</p></text></TEI>'
    document = parse_document(source.format("").encode(), "a.xml")
    for method in (document.find_protected_spans, document.find_lines_and_annotations):
        with pytest.raises(MotjusteError, match='inherits xml:lang="en"'):
            method("Roy")
    assert (
        parse_document(source.format(' xml:lang="fr"').encode(), "a.xml").find_protected_spans(
            "Roy"
        )
        == []
    )


def test_a_file_that_exhausts_memory_is_refused_by_name(monkeypatch):
    def raise_memory_error(*_):
        raise MemoryError

    monkeypatch.setattr("motjuste.documents.xml_tree.file.XmlTreeBuilder", raise_memory_error)
    with pytest.raises(MotjusteError, match=r"a\.xml needs more memory"):
        create_tei("<p>a</p>")


@pytest.mark.parametrize("base_value", ["ha", "<hi/>"])
def test_entity_expansion_is_bounded(base_value):
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with pytest.raises(MotjusteError, match=r"expand|amplification"):
        create_tei("<p>&e9;</p>", f'<!DOCTYPE TEI [<!ENTITY e0 "{base_value}">{levels}]>')


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"<TEI>\n <p>a</q></TEI>", "mismatched tag at line 2, column 8"),
        (b"<TEI>\n caf\xe9</TEI>", "not utf-8 at line 2, column 5"),
        (b"", "line 1, column 1"),
        (b"<?xml version='1.0' encoding='nope'?><TEI/>", "unknown encoding nope"),
        (b"<html/>", "root is <html>"),
        (b"<TEI>" + b"<hi>" * 5000, "nests more than"),
    ],
    ids=range(6),
)
def test_invalid_xml_error_gives_position_and_cause(data, message):
    with pytest.raises(MotjusteError, match=f"a.xml.*{message}"):
        parse_document(data, "a.xml")


@pytest.mark.parametrize("length", [1, 2, 7])
def test_reading_and_saving_do_not_depend_on_chunk_length(length, monkeypatch):
    markup = MIXED_MARKUP.replace("\n", "\r\n") + "<p>😀 &r;</p>"
    doctype = '<!DOCTYPE TEI [<!-- a --><!ENTITY r "Roy">]>'
    unchunked_document = create_tei(markup, doctype)
    edited_text = unchunked_document.text.replace("Roy", "Roi")
    saved = unchunked_document.encode(edited_text)
    monkeypatch.setattr("motjuste.documents.xml_tree.source.CHUNK_LENGTH", length)
    document = create_tei(markup, doctype)
    assert (document.text, document.encode(edited_text)) == (unchunked_document.text, saved)


def test_malformed_entity_is_reported_at_its_reference():
    with pytest.raises(MotjusteError, match="entity at line 3, column 2"):
        create_tei("<p>\n\n &a;</p>", '<!DOCTYPE TEI [<!ENTITY a "<hi>">]>')


def test_markup_at_max_nesting_depth_opens():
    assert create_tei("<note>a" * 195 + "</note>" * 195).text.count("a") == 195


def test_plain_text_exports_as_new_tei():
    text = "  vn <Roy>\x0c\ncon¬\nnoit\n\n\nFin\n"
    edits = create_spelling_edits(text, {"vn": "un", "con¬\nnoit": "con¬\nnaît"})
    saved = encode_edition(create_document(text), text, edits, "tei")
    assert len(etree.fromstring(saved).findall(".//{*}body/{*}p")) == 2
    document = parse_document(saved, "a.xml")
    assert (
        encode_edition(document, document.text, [], "text").decode()
        == "un <Roy>␌\ncon¬\nnaît\n\nFin\n"
    )


def test_aligned_tsv_has_one_row_per_line_and_escapes_formulas():
    text = "=vn\n\n- Roy\ta"
    saved = encode_edition(
        create_document(text), text, create_spelling_edits(text, {"vn": "un", "Roy": "Roi"}), "tsv"
    )
    assert saved.decode() == "original\tnormalised\n'=vn\t'=un\n\"'- Roy\ta\"\t\"'- Roi\ta\"\n"


@pytest.mark.parametrize(("content", "format"), [("<TEI/>", "tei"), ("# Titre", "text")])
def test_format_without_suffix_is_detected_after_a_leading_comment(content, format):
    assert parse_document(f"<!-- a -->\n{content}".encode(), "stdin").format == format


def test_saving_under_another_suffix_converts():
    assert convert_for_path("b.txt", create_tei("<p>a</p>"), "b").encode("b") == b"b"
    assert "<p>b</p>" in extract_body(convert_for_path("b.xml", create_document(), "b").encode("b"))


def test_corpus_files_round_trip_through_edits_and_choices(corpora_directory):
    paths = sorted((corpora_directory / "tei").glob("*.xml"))
    assert paths
    for path in paths:
        document, data = open_document(path), path.read_bytes()
        assert document.encode(document.text) == data
        words = re.finditer(r"\w*[ſy]\w*", document.text)
        edits = [
            Edit(*match.span(), match[0].replace("ſ", "s").replace("y", "i")) for match in words
        ]
        edited_text = apply_edits(document.text, edits)
        edited_data = document.encode(edited_text)
        assert parse_document(edited_data, path).text == edited_text
        assert re.findall(rb"<[^>]*>", edited_data) == re.findall(rb"<[^>]*>", data)
        saved = encode_edition(document, document.text, edits)
        assert remove_regularisations(saved) == remove_regularisations(data)
        assert encode_edition(parse_document(saved, path), document.text, edits) == saved
