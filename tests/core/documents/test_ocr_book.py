import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from lxml import etree

from motjuste import Edit, MotjusteError
from motjuste.documents import encode_edition, parse_document, read_source_bytes
from motjuste.documents.facsimile import select_line_images
from motjuste.normalisation.service import normalise_document
from support.ocr_pages import build_alto, build_page_xml, build_zone, write_book

for_each_format = pytest.mark.parametrize("build_page", [build_alto, build_page_xml])


def open_book(directory, *page_sources):
    data = read_source_bytes(write_book(directory, *page_sources))
    return parse_document(data, directory), etree.fromstring(data)


def list_texts(tree, path):
    return [" ".join("".join(element.itertext()).split()) for element in tree.iterfind(path)]


def find_boxes(document, word, text=None):
    text = text or document.text
    start = text.index(word)
    images = select_line_images(document.find_imaged_lines(text), start, start + len(word))
    return [(image.path.name, image.box.top) for image in images]


def test_pages_are_in_natural_order_and_other_files_are_ignored(tmp_path):
    (tmp_path / "METS.xml").write_text("<mets/>")
    (tmp_path / "._f1.xml").write_bytes(b"\0\5")
    pages = [build_alto(build_zone("MainZone", f"mot{number}")) for number in range(12)]
    document, tree = open_book(tmp_path, *pages)
    assert document.text.split() == [f"mot{number}" for number in range(12)]
    assert len(tree.findall(".//{*}pb")) == len(tree.findall(".//{*}lb")) == 12


@for_each_format
def test_a_word_is_joined_across_pages_and_their_forme_work(tmp_path, build_page):
    first_page = build_page(
        build_zone("MainZone", "Le Roy & ſon con¬"),
        build_zone("QuireMarksZone:signature", "A ij"),
        build_zone("QuireMarksZone:catchwords#1", "ſeil"),
        image="C:\\scans\\page 1.jpg",
    )
    second_page = build_page(
        build_zone("MainZone:column#1", "ſeil, peut-", "eſtre <ſeuls>."),
        build_zone("RunningTitleZone", "HISTOIRE"),
        build_zone("NumberingZone", "[12]"),
    )
    document, tree = open_book(tmp_path, first_page, second_page)
    assert document.text.startswith("Le Roy & ſon conſeil, peut-eſtre <ſeuls>.\n\n")
    assert [dict(element.attrib) for element in tree.iterfind(".//{*}pb")] == [
        {"facs": "page%201.jpg"},
        {"facs": "#page-2", "n": "12", "break": "no"},
    ]
    types = [element.get("type") for element in tree.iterfind(".//{*}fw")]
    assert types == ["sig", "catch", "header", "pageNum"]
    assert "Le Roi et son conseil, peut-être" in normalise_document(document).text


@for_each_format
def test_a_marginal_note_follows_the_nearest_line_that_ends_a_word(tmp_path, build_page):
    texts = ["Il partit", "au petit ma¬", "tin", "ſans bruit."]
    lines = [(text, (200, 100 * i, 900, 100 * i + 90)) for i, text in enumerate(texts)]
    note = build_zone("MarginTextZone", ("Son de¬", (10, 120, 150, 160)), "part.")
    document, tree = open_book(tmp_path, build_page(note, build_zone("MainZone", *lines)))
    assert document.text == "Il partit\nau petit matin\nſans bruit.\n\nSon depart."
    element = tree.find(".//{*}note")
    assert (element.get("place"), element.getprevious().tail) == ("margin", "tin")


@for_each_format
def test_headings_start_divisions_and_a_finished_sentence_ends_a_paragraph(tmp_path, build_page):
    heading = ("CHAPITRE", None, "HeadingLine")
    pages = [[heading, "Il vit"], ["Paris."], ["Il revint.", heading, "Fin."]]
    _, tree = open_book(tmp_path, *(build_page(build_zone("MainZone", *p)) for p in pages))
    assert list_texts(tree, ".//{*}div/{*}head") == ["CHAPITRE", "CHAPITRE"]
    assert list_texts(tree, ".//{*}p[{*}lb]") == ["Il vit Paris.", "Il revint.", "Fin."]


def test_page_region_types_give_the_same_elements(tmp_path):
    regions = "".join(
        f'<TextRegion type="{name}"><TextEquiv><Unicode>{name}</Unicode></TextEquiv></TextRegion>'
        for name in ("header", "paragraph", "marginalia", "catch-word")
    )
    _, tree = open_book(tmp_path, f"<PcGts><Page>{regions}</Page></PcGts>")
    assert list_texts(tree, ".//{*}fw") == ["header", "catch-word"]
    assert list_texts(tree, ".//{*}note") == ["marginalia"]


@for_each_format
@pytest.mark.parametrize(
    ("capital", "line", "expected_original", "expected"),
    [
        ("Q", "Vand il eſtoit", "QVand il eſtoit", "Quand il était"),
        ("A", "Pres il eſtoit", "APres il eſtoit", "Après il était"),
        ("D", "Ans ſa maiſon", "DAns ſa maiſon", "Dans sa maison"),
        ("E", "T il eſtoit", "ET il eſtoit", "Et il était"),
        ("À", "Monſieur le Duc", "À Monſieur le Duc", "À Monsieur le Duc"),
        ("D", "E PAR LE ROY", "DE PAR LE ROY", "DE PAR LE ROI"),
    ],
)
def test_a_drop_capital_is_joined_to_its_word(
    tmp_path, build_page, capital, line, expected_original, expected
):
    source = build_page(build_zone("DropCapitalZone", capital), build_zone("MainZone", line))
    for document in (parse_document(source.encode(), "a.xml"), open_book(tmp_path, source)[0]):
        assert document.text == expected_original
        assert normalise_document(document).text == expected


@for_each_format
def test_a_drop_capital_is_placed_by_its_coordinates_whatever_the_order(build_page):
    main_zone = build_zone(
        "MainZone",
        ("Fin.", (100, 20, 900, 110)),
        ("E matin", (300, 90, 900, 190)),
        ("venu", (300, 190, 900, 290)),
    )
    capital = build_zone("DropCapitalZone", ("L", (100, 200, 290, 290)), box=(100, 100, 290, 290))
    document = parse_document(build_page(main_zone, capital).encode(), "a.xml")
    assert document.text == "Fin.\nLE matin\nvenu"


@for_each_format
def test_lines_keep_their_images_through_edits_and_in_a_saved_edition(tmp_path, build_page):
    directory = tmp_path / "mon livre"
    first_lines = ("Le Roy", (0, 10, 900, 90)), ("tint con¬", (0, 110, 900, 190))
    pages = (
        build_page(build_zone("MainZone", *first_lines), image="scan #1.png"),
        build_page(build_zone("MainZone", ("ſeil icy", (0, 20, 900, 90)), "ſans cadre")),
    )
    write_book(directory, *pages)
    (directory / "scan #1.png").touch()
    (directory / "f2.jpg").touch()
    book, _ = open_book(directory)
    start = book.text.index("conſeil")
    data = encode_edition(book, book.text, [Edit(start, start + 7, "conseil")], "tei")
    editions = (parse_document(data, parent / "edition.xml") for parent in (tmp_path, directory))
    for document in (book, *editions):
        assert find_boxes(document, "Roy") == [("scan #1.png", 10)]
        assert find_boxes(document, "conſeil") == [("scan #1.png", 110), ("f2.jpg", 20)]
        assert find_boxes(document, "icy") == [("f2.jpg", 20)]
        assert find_boxes(document, "cadre") == []
    edited_text = "Or " + book.text.replace("tint", "vint")
    assert find_boxes(book, "Or", edited_text) == [("scan #1.png", 10)]
    assert find_boxes(book, "vint", edited_text) == [("scan #1.png", 110)]
    single_page = parse_document(pages[0].encode(), directory / "f1.xml")
    assert find_boxes(single_page, "tint") == [("scan #1.png", 110)]


@pytest.mark.parametrize(
    ("sources", "expected"), [((), "has no ALTO or PAGE file"), (("<alto>",), r"f1\.xml")]
)
def test_a_directory_without_pages_or_with_a_malformed_one_is_refused(tmp_path, sources, expected):
    with pytest.raises(MotjusteError, match=expected):
        open_book(tmp_path / "book", *sources)


ZONE_LABELS = "MainZone MarginTextZone RunningTitleZone QuireMarksZone DropCapitalZone StampZone"
LINES = st.tuples(
    st.sampled_from(["Q", "a & b.", "con¬", "<i>ſeil", "Fin"]),
    st.none() | st.integers(0, 3).map(lambda row: (row, 10 * row, 90, 10 * row + 12)),
    st.sampled_from([None, "HeadingLine", "DropCapitalLine"]),
)
ZONES = st.tuples(st.sampled_from(ZONE_LABELS.split()), st.lists(LINES, max_size=3), st.none())


@settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.lists(ZONES, max_size=4), min_size=3, max_size=3))
def test_every_character_of_any_layout_is_in_the_book_once(tmp_path, pages):
    _, tree = open_book(tmp_path, *(build_alto(*zones) for zones in pages))
    texts = [line[0] for zones in pages for _, lines, _ in zones for line in lines]
    actual = "".join(tree.find("{*}text").itertext())
    assert sorted("".join(actual.split())) == sorted("".join(texts).replace(" ", ""))
    assert len(tree.findall(".//{*}pb")) == len(pages)
    assert not tree.xpath("//*[local-name()='p']/following-sibling::*[local-name()='head']")
