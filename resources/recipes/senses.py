"""Read senses.txt as an additional dictionary, with an article for each sense."""

from collections.abc import Iterator
from pathlib import Path

from freedict import BilingualArticle


def read_sense_articles() -> Iterator[BilingualArticle]:
    """Yield one article for each line of synonyms in senses.txt."""
    pos = ""
    for line in Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            pos = line.strip("[]")
        elif not line.startswith("#"):
            yield BilingualArticle("senses", "fra", line, pos, "", [line.split(", ")])
