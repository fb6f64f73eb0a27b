"""Convert a source to the corpus's two formats: uniform TEI and training text."""

import re

from motjuste.documents.corpus_metadata import CorpusSource
from motjuste.documents.tei import TeiDocument
from motjuste.documents.xml_tree import escape_xml
from motjuste.normalisation.keys import WORD_BREAK_PATTERN

_FILE_DESCRIPTION_TEMPLATE = """<fileDesc>
      <titleStmt><title>{title}</title><author>{author}</author></titleStmt>
      <publicationStmt>
        <publisher/>
        <availability><licence>{licence}</licence></availability>
      </publicationStmt>
      <sourceDesc><bibl><idno type="file">{file}</idno><date{when}/></bibl></sourceDesc>
    """
_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
_LINE_BROKEN_WORD_PATTERN = re.compile(
    rf"(?<!{_LETTER})({_LETTER}++)(?:{WORD_BREAK_PATTERN})(?=({_LETTER}+))"
)
_HYPHENATED_WORD_PATTERN = re.compile(rf"(?<!{_LETTER})({_LETTER}++)-(?=({_LETTER}+))")


def encode_uniform_tei(source: CorpusSource, text: str) -> bytes:
    """Encode `text` as TEI paragraphs and lines, with a header built from `source`."""
    tei = TeiDocument.from_text(text, source.file)
    prefix, _, remainder = tei.encode(tei.text).partition(b"<fileDesc>")
    fields = {name: escape_xml(str(value)) for name, value in source._asdict().items()}
    description = _FILE_DESCRIPTION_TEMPLATE.format(
        **fields, when=source.year and f' when="{source.year}"'
    )
    return prefix + description.encode() + remainder[remainder.index(b"</fileDesc>") :]


def format_training_text(text: str) -> str:
    """Return one paragraph per line, rejoining words split by line breaks.

    The source's spelling is unchanged.
    """
    # "peut-⏎être" keeps its hyphen if the text has "peut-être" elsewhere.
    compounds = set(_HYPHENATED_WORD_PATTERN.findall(text.lower()))

    def join_word(match: re.Match[str]) -> str:
        is_compound = (match[1].lower(), match[2].lower()) in compounds
        return f"{match[1]}-" if is_compound else match[1]

    paragraphs = re.split(r"\n\s*\n", _LINE_BROKEN_WORD_PATTERN.sub(join_word, text))
    return "".join(" ".join(words) + "\n" for words in map(str.split, paragraphs) if words)
