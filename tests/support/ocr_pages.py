"""Builders of ALTO and PAGE files. A line is a text, or a (text, box) or (text, box, label)."""

from xml.sax.saxutils import escape, quoteattr

PAGE_SIZE = 1000


def _parse_line(line):
    return (*((line,) if isinstance(line, str) else line), None, None)[:3]


def build_zone(label, *lines, box=None):
    """Return a zone with a SegmOnto `label`. A box is (left, top, right, bottom)."""
    return label, [_parse_line(line) for line in lines], box


def build_alto(*zones, image=""):
    """Return the source of an ALTO page that holds `zones`."""
    labels = []

    def format_attributes(label, box):
        labels.append(label or "DefaultLine")
        attributes = f' TAGREFS="t{len(labels)}"'
        if box:
            left, top, right, bottom = box
            attributes += f' HPOS="{left}" VPOS="{top}"'
            attributes += f' WIDTH="{right - left}" HEIGHT="{bottom - top}"'
        return attributes

    blocks = ""
    for zone_label, lines, zone_box in zones:
        blocks += f"<TextBlock{format_attributes(zone_label, zone_box)}>"
        for text, box, label in lines:
            blocks += f"<TextLine{format_attributes(label, box)}>"
            blocks += f"<String CONTENT={quoteattr(text)}/></TextLine>"
        blocks += "</TextBlock>"
    tags = "".join(f'<OtherTag ID="t{n}" LABEL="{label}"/>' for n, label in enumerate(labels, 1))
    return (
        f"<alto><Description><sourceImageInformation><fileName>{escape(image)}</fileName>"
        f"</sourceImageInformation></Description><Tags>{tags}</Tags><Layout>"
        f'<Page WIDTH="{PAGE_SIZE}" HEIGHT="{PAGE_SIZE}"><PrintSpace>{blocks}</PrintSpace></Page>'
        "</Layout></alto>"
    )


def build_page_xml(*zones, image=""):
    """Return the source of a PAGE page that holds `zones`."""

    def format_start(name, label, box):
        points = "{0},{1} {2},{1} {2},{3} {0},{3}".format(*box) if box else ""
        return f'<{name} custom="structure {{type:{label};}}"><Coords points="{points}"/>'

    regions = ""
    for zone_label, lines, zone_box in zones:
        regions += format_start("TextRegion", zone_label, zone_box)
        for text, box, label in lines:
            regions += format_start("TextLine", label or "default", box)
            regions += f"<TextEquiv><Unicode>{escape(text)}</Unicode></TextEquiv></TextLine>"
        regions += "</TextRegion>"
    size = f'imageWidth="{PAGE_SIZE}" imageHeight="{PAGE_SIZE}"'
    return f"<PcGts><Page imageFilename={quoteattr(image)} {size}>{regions}</Page></PcGts>"


def write_book(directory, *page_sources):
    """Write `page_sources` as f1.xml, f2.xml… in `directory`, and return it."""
    directory.mkdir(exist_ok=True)
    for number, source in enumerate(page_sources, 1):
        (directory / f"f{number}.xml").write_text(source, "utf-8")
    return directory
