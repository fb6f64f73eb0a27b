"""Read the text files of the sense dictionary."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from motjuste.lexicon.sense_format import DICTIONARY_CLASSES, SenseFormatError, split_list
from motjuste.text.letters import normalise_typography

SOURCE_DIRECTORY = Path(__file__).parents[2] / "dictionary"
_HEADER_PATTERN = re.compile(rf"# (.+?) ({'|'.join(DICTIONARY_CLASSES)})(?: \|(.*))?")
_ADDITION_PATTERN = re.compile(r"\+ (\S+) (NOUN [mf]|VERB|ADJ|ADV)")


@dataclass
class SourceEntry:
    """An entry as it is written; `location` is the `file:line` of its header."""

    headword: str
    pos: str
    antonyms: list[str]
    location: str
    sense_lines: list[str] = field(default_factory=list)

    @property
    def is_current(self) -> bool:
        """Whether any sense is in use today."""
        return not all(line.startswith("0:") for line in self.sense_lines)


@dataclass
class DictionarySource:
    """Entries, and `additions`: the gender (or "") of each (lemma, pos) to add to the lexicon."""

    entries: list[SourceEntry] = field(default_factory=list)
    additions: dict[tuple[str, str], str] = field(default_factory=dict)


def list_source_files() -> list[Path]:
    """Return the paths of all dictionary text files."""
    return sorted(SOURCE_DIRECTORY.rglob("*.txt"))


def read_source(paths: list[Path]) -> DictionarySource:
    """Read the entries and lexicon additions of `paths`, without parsing the sense lines."""
    source = DictionarySource()
    for path in paths:
        for line_number, line in enumerate(
            normalise_typography(path.read_text("utf-8")).splitlines(), 1
        ):
            line, location = line.strip(), f"{path.name}:{line_number}"
            if header := _HEADER_PATTERN.fullmatch(line):
                antonyms = split_list(header[3] or "")
                source.entries.append(SourceEntry(header[1], header[2], antonyms, location))
            elif addition := _ADDITION_PATTERN.fullmatch(line):
                pos, _, gender = addition[2].partition(" ")
                source.additions[addition[1], pos] = gender
            elif line[:1].isdigit() and source.entries:
                source.entries[-1].sense_lines.append(line)
            elif line:
                raise SenseFormatError(f"{location}: invalid header or addition {line!r}")
    return source
