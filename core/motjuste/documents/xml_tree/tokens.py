"""Tokenise XML verbatim, and decode start tags and references with expat.

No other file is opened: a reference to an external entity is rejected.
"""

import html
import re
from collections.abc import Iterator
from html.entities import html5
from pathlib import Path
from typing import NoReturn
from xml.parsers import expat

from motjuste.documents.xml_tree.source import XmlSource
from motjuste.errors import MotjusteError

MAX_ENTITY_EXPANSION_LENGTH = 1_000_000
# HTML's entities include ISO 8879's Latin sets. The others are usual in transcriptions of prints.
_CHARACTER_ENTITIES = {name.removesuffix(";"): text for name, text in html5.items()} | {
    "longs": "ſ",
    "slong": "ſ",
    "rrot": "ꝛ",
    "ctlig": "ct",
    "stlig": "ﬆ",
    "slongtlig": "ﬅ",
    "etilde": "ẽ",
}
_NAMED_REFERENCE = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)[^#;]+;")


def create_syntax_error(name: Path | str, line: int, column: int, cause: str) -> MotjusteError:
    """Return the error for malformed XML at `line` and `column` of the file `name`."""
    return MotjusteError(
        "{file} is not well-formed XML: {cause} at line {line}, column {column}. "
        "Correct it in an XML editor.",
        file=name,
        cause=cause,
        line=line,
        column=column,
    )


def create_syntax_error_after(preceding_text: str, name: Path | str, cause: str) -> MotjusteError:
    """Return the error for malformed XML at the end of `preceding_text`."""
    return create_syntax_error(
        name,
        preceding_text.count("\n") + 1,
        len(preceding_text) - preceding_text.rfind("\n"),
        cause,
    )


def _describe_error(error: expat.ExpatError) -> str:
    """Return the cause of `error`, or raise MemoryError if an allocation failed."""
    cause = expat.ErrorString(error.code)
    if cause == expat.errors.XML_ERROR_NO_MEMORY:
        raise MemoryError from None
    return cause


def iterate_token_batches(source: XmlSource, name: Path | str) -> Iterator[list[str]]:
    """Yield lists of tags, references, comments and text, whose concatenation is `source`."""
    parser = expat.ParserCreate("utf-8", namespace_separator="\x01")
    for chunk in [*source.chunks, ""]:
        batch: list[str] = []
        # Unlike the other handlers, it gets each token as written, and needs no Python call.
        parser.DefaultHandler = batch.append
        try:
            parser.Parse(chunk.encode("utf-8", "surrogatepass"), not chunk)
        except expat.ExpatError as error:
            cause = _describe_error(error)
            raise create_syntax_error(name, error.lineno, error.offset + 1, cause) from None
        yield batch


class XmlTokenDecoder:
    """Decode single tokens, with the entities and defaults that the prolog declares."""

    def __init__(self, source: XmlSource, name: Path | str, root_start: int) -> None:
        self._source, self._name = source, name
        self._remaining_length = len(source) + MAX_ENTITY_EXPANSION_LENGTH
        self._attributes: dict[str, str] = {}
        self._characters: list[str] = []
        self._qualified_name = ""
        self._current_markup, self._current_start = "", 0
        self._expat = expat.ParserCreate("utf-8")
        self._expat.StartElementHandler = self._handle_start_element
        self._expat.CharacterDataHandler = self._handle_characters
        self._expat.SkippedEntityHandler = self._handle_skipped_entity
        self._expat.ExternalEntityRefHandler = self._reject_external_entity
        self._parse_markup(f"{source[0:root_start]}<root>", 0)

    def decode_start_tag(self, token: str, start: int) -> tuple[str, dict[str, str]]:
        """Return the qualified name and the attributes of the start tag `token`."""
        if "&" in token:
            # In an attribute, expat drops an undeclared entity without calling a handler.
            token = _NAMED_REFERENCE.sub(
                lambda m: html.escape(self.expand_reference(m[0], start)), token
            )
        self._parse_markup(token if token[-2] == "/" else f"{token[:-1]}/>", start)
        return self._qualified_name, self._attributes

    def expand_reference(self, token: str, start: int) -> str:
        """Return the text of the reference `token`.

        Elements inside an entity have no source offsets, so only their text is used.
        """
        self._characters.clear()
        self._parse_markup(token, start)
        return "".join(self._characters)

    def _parse_markup(self, markup: str, start: int) -> None:
        self._current_markup, self._current_start = markup, start
        try:
            self._expat.Parse(markup)
        except expat.ExpatError as error:
            cause = _describe_error(error)
            raise create_syntax_error_after(self._source[0:start], self._name, cause) from None

    def _handle_start_element(self, qualified_name: str, attributes: dict[str, str]) -> None:
        self._count_expansion(1 + sum(map(len, attributes.values())))
        self._qualified_name, self._attributes = qualified_name, attributes

    def _handle_characters(self, text: str) -> None:
        self._count_expansion(len(text))
        self._characters.append(text)

    def _handle_skipped_entity(self, name: str, is_parameter: bool) -> None:
        """Resolve `name`, which an external DTD declares, as a standard character entity."""
        if not is_parameter:
            self._handle_characters(
                _CHARACTER_ENTITIES.get(name) or self._reject_entity(f"&{name};")
            )

    def _reject_external_entity(self, *_: str | None) -> NoReturn:
        self._reject_entity(self._current_markup)

    def _reject_entity(self, reference: str) -> NoReturn:
        raise MotjusteError(
            "{file}, line {line}: the entity {entity} is defined in another file, which is not "
            "read. Declare its text in the DOCTYPE, or expand it with xmllint --loaddtd --noent.",
            file=self._name,
            line=self._source[0 : self._current_start].count("\n") + 1,
            entity=reference,
        )

    def _count_expansion(self, character_count: int) -> None:
        self._remaining_length -= character_count
        if self._remaining_length < 0:
            raise MotjusteError(
                "The entities of {file} expand to more than {limit} characters. "
                "Replace them by their text.",
                file=self._name,
                limit=MAX_ENTITY_EXPANSION_LENGTH,
            )
