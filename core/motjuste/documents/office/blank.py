"""Minimal DOCX and ODT files: one empty paragraph, in French."""

from motjuste.documents.office.archive import create_zip

_OOXML = "http://schemas.openxmlformats.org"
_WORD_XMLNS = f'xmlns:w="{_OOXML}/wordprocessingml/2006/main"'
_WORD_MIME = "application/vnd.openxmlformats-officedocument.wordprocessingml"
_ODF = "urn:oasis:names:tc:opendocument:xmlns"
_ODT_MIME_TYPE = "application/vnd.oasis.opendocument.text"
_OFFICE_ATTRS = f'xmlns:office="{_ODF}:office:1.0" office:version="1.2"'


def _format_rels(kind: str, target: str) -> str:
    """Return a .rels part with one relationship of type `kind` to `target`."""
    return (
        f'<Relationships xmlns="{_OOXML}/package/2006/relationships"><Relationship Id="rId1" '
        f'Type="{_OOXML}/officeDocument/2006/relationships/{kind}" Target="{target}"/>'
        "</Relationships>"
    )


_DOCX_PARTS = {
    "[Content_Types].xml": (
        f'<Types xmlns="{_OOXML}/package/2006/content-types"><Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Override PartName="/word/document.xml" ContentType="{_WORD_MIME}.document.main+xml"/>'
        f'<Override PartName="/word/styles.xml" ContentType="{_WORD_MIME}.styles+xml"/></Types>'
    ),
    "_rels/.rels": _format_rels("officeDocument", "word/document.xml"),
    "word/_rels/document.xml.rels": _format_rels("styles", "styles.xml"),
    "word/document.xml": f"<w:document {_WORD_XMLNS}><w:body><w:p/></w:body></w:document>",
    "word/styles.xml": (
        f'<w:styles {_WORD_XMLNS}><w:docDefaults><w:rPrDefault><w:rPr><w:sz w:val="24"/>'
        '<w:lang w:val="fr-FR"/></w:rPr></w:rPrDefault></w:docDefaults></w:styles>'
    ),
}
_ODT_PARTS = {
    "META-INF/manifest.xml": (
        f'<manifest:manifest xmlns:manifest="{_ODF}:manifest:1.0" manifest:version="1.2">'
        + "".join(
            f'<manifest:file-entry manifest:full-path="{path}" manifest:media-type="{kind}"/>'
            for path, kind in {
                "/": _ODT_MIME_TYPE,
                "content.xml": "text/xml",
                "styles.xml": "text/xml",
            }.items()
        )
        + "</manifest:manifest>"
    ),
    "content.xml": (
        f'<office:document-content {_OFFICE_ATTRS} xmlns:text="{_ODF}:text:1.0">'
        "<office:body><office:text><text:p/></office:text></office:body></office:document-content>"
    ),
    "styles.xml": (
        f'<office:document-styles {_OFFICE_ATTRS} xmlns:style="{_ODF}:style:1.0" '
        f'xmlns:fo="{_ODF}:xsl-fo-compatible:1.0"><office:styles>'
        '<style:default-style style:family="paragraph">'
        '<style:text-properties fo:language="fr" fo:country="FR"/>'
        "</style:default-style></office:styles></office:document-styles>"
    ),
}


def create_blank_file(format: str) -> bytes:
    """Return the bytes of an empty file in `format`, "docx" or "odt"."""
    declaration = '<?xml version="1.0" encoding="UTF-8"?>\n'
    sources = _DOCX_PARTS if format == "docx" else _ODT_PARTS
    parts = {name: (declaration + source).encode() for name, source in sources.items()}
    leading_parts = {} if format == "docx" else {"mimetype": _ODT_MIME_TYPE.encode()}
    return create_zip(leading_parts | parts, set(leading_parts), {})
