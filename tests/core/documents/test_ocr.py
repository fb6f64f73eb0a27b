import pytest

from motjuste import MotjusteError
from motjuste.documents import parse_document

ALTO_SOURCE = """<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#"><Layout><Page><PrintSpace>
<TextBlock>
  <TextLine><String CONTENT="Le"/><SP/>
    <String CONTENT="Roy &amp; con"/><HYP CONTENT="¬"/></TextLine>
  <TextLine><String CONTENT="ſeil"/></TextLine>
</TextBlock>
<TextBlock/><TextBlock><TextLine><String CONTENT="Fin"/></TextLine></TextBlock>
</PrintSpace></Page></Layout></alto>"""
PAGE_SOURCE = """<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15"><Page>
<ReadingOrder><OrderedGroup>
  <RegionRefIndexed index="1" regionRef="a"/><RegionRefIndexed index="0" regionRef="b"/>
</OrderedGroup></ReadingOrder>
<TextRegion id="a"><TextEquiv><Unicode>Fin</Unicode></TextEquiv></TextRegion>
<TextRegion id="b">
  <TextLine><Word><TextEquiv><Unicode>Le</Unicode></TextEquiv></Word>
    <TextEquiv><Unicode>Le Roy &amp; con¬</Unicode></TextEquiv></TextLine>
  <TextLine><Word><TextEquiv><Unicode>ſeil</Unicode></TextEquiv></Word></TextLine>
  <TextEquiv><Unicode>Le Roy &amp; conſeil</Unicode></TextEquiv>
</TextRegion></Page></PcGts>"""


@pytest.mark.parametrize("source", [ALTO_SOURCE, PAGE_SOURCE], ids=["alto", "page"])
def test_ocr_file_opens_as_text_and_rejects_edits(source):
    document = parse_document(source.encode(), "a.xml")
    assert document.text == "Le Roy & con¬\nſeil\n\nFin"
    assert document.encode(document.text) == source.encode()
    with pytest.raises(MotjusteError, match=r"Save the text as a \.txt"):
        document.encode("Le Roi")


def format_region(identifier, content=""):
    text = f"<TextEquiv><Unicode>{identifier}</Unicode></TextEquiv>"
    return f'<TextRegion id="{identifier}">{content or text}</TextRegion>'


def format_block(identifier, next_identifier=""):
    line = f'<TextLine ID="line-{identifier}"><String CONTENT="{identifier}"/></TextLine>'
    return f'<TextBlock ID="{identifier}" IDNEXT="{next_identifier}">{line}</TextBlock>'


def test_page_follows_nested_groups_containers_and_line_indices():
    order = """<ReadingOrder><OrderedGroup>
    <UnorderedGroupIndexed index="2"><RegionRef regionRef="table"/></UnorderedGroupIndexed>
    <OrderedGroupIndexed index="1"><RegionRefIndexed index="0" regionRef="c"/></OrderedGroupIndexed>
    <OrderedGroupIndexed index="0">
      <RegionRefIndexed index="1" regionRef="b"/><RegionRefIndexed index="0" regionRef="a"/>
    </OrderedGroupIndexed></OrderedGroup></ReadingOrder>"""
    lines = "".join(
        f'<TextLine custom="readingOrder {{index:{index};}}">'
        f"<TextEquiv><Unicode>{index}</Unicode></TextEquiv></TextLine>"
        for index in (1, 0)
    )
    table = f'<TableRegion id="table">{format_region("d")}</TableRegion>'
    regions = format_region("unlisted", lines) + table + "".join(map(format_region, "cba"))
    document = parse_document(f"<PcGts><Page>{order}{regions}</Page></PcGts>".encode(), "a.xml")
    assert document.text.split() == list("abcd01")


@pytest.mark.parametrize(
    "content",
    [
        format_block("c") + format_block("a", "b") + format_block("b", "c"),
        format_block("a", "b") + format_block("c", "a") + format_block("b", "c"),
        format_block("a", "missing") + format_block("b") + format_block("c"),
        f'<ComposedBlock ID="y">{format_block("c")}</ComposedBlock>'
        f'<ComposedBlock IDNEXT="y">{format_block("a")}{format_block("b")}</ComposedBlock>',
        '<ReadingOrder><OrderedGroup><ElementRef REF="a"/><UnorderedGroup>'
        '<ElementRef REF="line-b"/></UnorderedGroup></OrderedGroup></ReadingOrder>'
        + "".join(map(format_block, "cba")),
    ],
    ids=["chain", "cycle", "dangling", "composed", "reading-order"],
)
def test_alto_follows_its_declared_order(content):
    assert parse_document(f"<alto>{content}</alto>".encode(), "a.xml").text == "a\n\nb\n\nc"
