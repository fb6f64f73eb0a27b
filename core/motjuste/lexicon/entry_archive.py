"""Store lines of text under a lemma and a class, in a ZIP archive with many small members."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

# Fewer members compress better; with this many, reading one takes under 0.1 ms.
_MEMBER_COUNT = 1024


class Headword(NamedTuple):
    """A folded lemma, without `se`, and its class in `DICTIONARY_CLASSES`."""

    lemma: str
    pos: str


def _get_member_name(lemma: str) -> str:
    return str(zlib.crc32(lemma.encode(errors="replace")) % _MEMBER_COUNT)


class EntryArchive:
    """The entries of one archive. A member has one line per headword, with tab-separated fields."""

    def __init__(self, path: Path) -> None:
        # In memory, because forked processes would share the offset of an open file.
        self._archive = ZipFile(BytesIO(path.read_bytes()))

    def read_entry(self, lemma: str, pos: str) -> tuple[str, ...]:
        """Return the lines stored for `lemma` and `pos`, or an empty tuple."""
        member = self._archive.read(_get_member_name(lemma)).decode()
        entry = member.partition(f"\n{lemma}\t{pos}\t")[2].partition("\n")[0]
        return tuple(entry.split("\t")) if entry else ()


def write_entry_archive(path: Path, entries: Mapping[Headword, Iterable[str]]) -> None:
    """Write the archive that `EntryArchive` reads. Lines must have no tab and no line break."""
    members: defaultdict[str, str] = defaultdict(str)
    for headword in sorted(entries):
        members[_get_member_name(headword.lemma)] += "\n" + "\t".join(
            (*headword, *entries[headword])
        )
    with ZipFile(path, "w") as archive:
        for name in map(str, range(_MEMBER_COUNT)):
            # A ZipInfo has a constant date, so the same entries give the same file.
            archive.writestr(ZipInfo(name), members[name], ZIP_DEFLATED, compresslevel=9)
