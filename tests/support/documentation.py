"""Parsing of the manual's pages, and sample files for its examples."""

import re
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt

from support import office_documents, semdis_sample

REPOSITORY_ROOT = Path(__file__).parents[2]
PAGE_PATHS = [
    REPOSITORY_ROOT / "README.md",
    REPOSITORY_ROOT / "CHANGELOG.md",
    REPOSITORY_ROOT / "CONTRIBUTING.md",
    *sorted((REPOSITORY_ROOT / "docs").glob("*.md")),
]

_PERIOD_TEXT = "Le Roy eſtoit à Paris, auec la Reyne."
_CHAPTER_TEXT = """Chapitre premier

Il pleuvait.

Sa nièce attendait sur le quai.

Il embrassa sa nièce.

Le train repartit lentement, et la gare se vida lentement.
"""
_SAMPLE_BY_NAME = {
    "chapitre.txt": _CHAPTER_TEXT.encode(),
    "metadata.tsv": b"file\tyear\tlicence\nlettre.txt\t1649\tCC0\n",
    "tokens.txt": "\n".join(_PERIOD_TEXT.split()[:4]).encode(),
}
_SAMPLE_BY_SUFFIX = {
    ".txt": _PERIOD_TEXT.encode(),
    ".xml": (
        '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc/></teiHeader>'
        f"<text><body><p>{_PERIOD_TEXT}</p></body></text></TEI>"
    ).encode(),
    ".docx": office_documents.build_docx(
        office_documents.build_paragraph_xml(
            office_documents.build_run_xml(f"{_PERIOD_TEXT} Il vit la maison.")
        )
    ),
}
_SAMPLE_DIRECTORY_NAMES = ("corpus", "transcriptions", "sources", "tei")


@cache
def parse_markdown_tokens(page):
    """Return the block and inline Markdown tokens of `page`, in document order."""
    blocks = MarkdownIt().enable("table").parse(page.read_text("utf-8"))
    return [token for block in blocks for token in (block, *(block.children or ()))]


def find_code_blocks(page, *languages):
    """Return the fenced code blocks of `page` that are in one of `languages`."""
    return [
        token
        for token in parse_markdown_tokens(page)
        if token.type == "fence" and token.info in languages
    ]


def list_heading_anchors(page):
    """Return the anchors that GitHub generates for the headings of `page`."""
    headings = (
        parse_markdown_tokens(page)[index + 1].content
        for index, token in enumerate(parse_markdown_tokens(page))
        if token.type == "heading_open"
    )
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def create_sample(name):
    """Create the sample file or directory `name` in the working directory.

    Do nothing if it exists, or if no sample matches `name`.
    """
    path = Path(name)
    if path.parent != Path() or path.exists():
        return
    if name == "FOLDER":
        semdis_sample.write_semdis_dataset(path)
    elif path.name in _SAMPLE_DIRECTORY_NAMES:
        path.mkdir()
        (path / "lettre.txt").write_bytes(_SAMPLE_BY_SUFFIX[".txt"])
        (path / "metadata.tsv").write_bytes(_SAMPLE_BY_NAME["metadata.tsv"])
    elif data := _SAMPLE_BY_NAME.get(name) or _SAMPLE_BY_SUFFIX.get(path.suffix):
        path.write_bytes(data)
