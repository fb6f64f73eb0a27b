"""Read the word relations of FreeDict's dictd files, leaving out the definitions."""

import gzip
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

POS_BY_TAG = {"n": "NOUN", "v": "VERB", "adj": "ADJ", "adv": "ADV"}
GENDER_BY_TAG = {"masc": "m", "fem": "f"}
BASE64_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"


class BilingualArticle(NamedTuple):
    """A headword of a bilingual dictionary; `senses` lists the translations of each sense."""

    source_language: str
    target_language: str
    headword: str
    pos: str
    gender: str
    senses: list[list[str]]


def decode_base64_integer(digits: str) -> int:
    """Decode an offset or length of a dictd index."""
    return sum(
        BASE64_ALPHABET.index(digit) * 64**power for power, digit in enumerate(reversed(digits))
    )


def parse_translations(lines: list[str], source_language: str) -> list[list[str]]:
    """Return the translations of each sense in the body of an article."""
    numbered_lines = [line[match.end() :] for line in lines if (match := re.match(r"\d+\. ", line))]
    # The Japanese dictionary puts its grammar first; the others put a definition last.
    sense_lines = numbered_lines or (lines[-1:] if source_language == "jpn" else lines[:1])
    cleaned_lines = (re.sub(r"\(.*?\)|\[.*?\]| \d+\.$", "", line) for line in sense_lines)
    return [
        [word.strip() for word in re.split("[,;]", line) if word.strip()] for line in cleaned_lines
    ]


def read_freedict_articles(source_directory: Path) -> Iterator[BilingualArticle]:
    """Yield the articles of every FreeDict dictionary under `source_directory`."""
    for index_path in sorted(
        (source_directory / "debian/usr/share/dictd").glob("freedict-*.index")
    ):
        _, source_language, target_language = index_path.stem.split("-")
        content = gzip.decompress(index_path.with_suffix(".dict.dz").read_bytes())
        rows = (line.split("\t") for line in index_path.read_text("utf-8").splitlines())
        byte_ranges = {
            (decode_base64_integer(row[1]), decode_base64_integer(row[2]))
            for row in rows
            if "00database" not in row[0]
        }
        for start, length in sorted(byte_ranges):
            header, *lines = content[start : start + length].decode().strip("\n").split("\n")
            tag_match = re.search("<([^>]*)>$", header)
            tags = tag_match[1].split(", ") if tag_match else [""]
            headword = re.split(" [/<]", header)[0].strip()
            pos, gender = POS_BY_TAG.get(tags[0], tags[0]), GENDER_BY_TAG.get(tags[-1], "")
            yield BilingualArticle(
                source_language,
                target_language,
                headword,
                pos,
                gender,
                parse_translations(lines, source_language),
            )
