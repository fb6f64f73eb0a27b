"""Read the XML sentence file of a benchmark in SemDis format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lxml import etree

from motjuste.documents import decode_text, read_bytes
from motjuste.errors import MotjusteError
from motjuste.evaluation.semdis.lines import make_duplicate_item_error, normalise_entry

# Adverbs are "r" in the English task that SemDis follows.
POS_BY_SUFFIX = {"n": "NOUN", "v": "VERB", "a": "ADJ", "adj": "ADJ", "r": "ADV", "adv": "ADV"}


@dataclass(frozen=True, slots=True)
class BenchmarkItem:
    """A sentence whose text[start:end] is a form of `word`, a key such as "ferme.n".

    `gold` maps each reference substitute to its score. The field names are stored in runs.sqlite.
    """

    id: str
    word: str
    lemma: str
    pos: str
    text: str
    start: int
    end: int
    gold: dict[str, float]


def read_sentences(path: Path) -> list[BenchmarkItem]:
    """Parse the items of the XML file `path`, each with an empty `gold`."""
    parser = etree.XMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(decode_text(read_bytes(path), path).encode(), parser)
    except etree.XMLSyntaxError as error:
        raise MotjusteError(
            "{file}, line {line}: the XML is broken ({cause}).",
            file=path,
            line=error.lineno,
            cause=error.msg,
        ) from None
    items: dict[str, BenchmarkItem] = {}
    for line_number, item in _iter_instances(path, root):
        if items.setdefault(item.id, item) is not item:
            raise make_duplicate_item_error(path, line_number, item.id)
    if not items:
        raise MotjusteError("{file} has no <instance> inside a <lexelt>.", file=path)
    return list(items.values())


def _iter_instances(path: Path, root: etree._Element) -> Iterator[tuple[object, BenchmarkItem]]:
    """Yield the source line number and the item of each <instance> element."""
    for lexelt in root.iter("{*}lexelt"):
        word = normalise_entry(lexelt.get("item", ""))
        lemma, _, tag = word.rpartition(".")
        if not lemma or tag not in POS_BY_SUFFIX:
            raise MotjusteError(
                "{file}, line {line}: “{word}” must be a lemma followed by .n, .v, .a or .r.",
                file=path,
                line=lexelt.sourceline,
                word=word,
            )
        for instance in lexelt.iter("{*}instance"):
            item_id, head = (
                normalise_entry(instance.get("id", "")),
                instance.find("{*}context/{*}head"),
            )
            context = None if head is None else head.getparent()
            if (
                head is None
                or context is None
                or len(list(context.iterdescendants())) != 1
                or not (item_id and (head.text or "").strip())
            ):
                raise MotjusteError(
                    "{file}, line {line}: an <instance> needs an id, and a <context> whose only "
                    "markup is one <head> around the target word.",
                    file=path,
                    line=instance.sourceline,
                )
            form = head.text or ""
            left = _detokenise_text(context.text).lstrip()
            text = left + form + _detokenise_text(head.tail).rstrip()
            start, end = len(left) + len(form) - len(form.lstrip()), len(left + form.rstrip())
            yield (
                instance.sourceline,
                BenchmarkItem(item_id, word, lemma, POS_BY_SUFFIX[tag], text, start, end, {}),
            )


def _detokenise_text(text: str | None) -> str:
    """Remove the spaces added by tokenisation: "l' eau , ( ici )" gives "l'eau, (ici)"."""
    text = re.sub(r"[ \t\r\n]+", " ", text or "")
    return re.sub(r"\s(?=[,.)])|(?<=['’(])\s", "", text)
