"""Read training text one file at a time, split into training and held-out passages."""

import hashlib
import re
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from motjuste.documents import decode_text, read_bytes
from motjuste.errors import MotjusteError
from motjuste.normalisation.keys import modernise_glyphs
from motjuste.text.letters import normalise_typography

_MAX_HELD_OUT_FRACTION = 0.05
_MAX_HELD_OUT_BYTE_COUNT = 2**20
# One line, or as many whole words of a long line as fit in 1,000 characters.
_PASSAGE_PATTERN = re.compile(r"\S.{0,999}(?!\S)|\S{1000}")


class TrainingCorpus:
    """The text of .txt files, of directories of them, or of `corpus build` outputs."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self.name = ", ".join(map(str, paths))
        self.files = [file for path in paths for file in _list_text_files(path)]
        digest, byte_count = hashlib.sha1(), 0
        for data in map(read_bytes, self.files):
            digest.update(data)
            byte_count += len(data)
        if not byte_count:
            raise MotjusteError(
                "{name}: the corpus is empty. Give .txt files, or a folder that "
                "`motjuste corpus build` wrote.",
                name=self.name,
            )
        self.digest = digest.hexdigest()
        self._held_out_fraction = min(_MAX_HELD_OUT_FRACTION, _MAX_HELD_OUT_BYTE_COUNT / byte_count)

    def iter_passages(self, file: Path) -> Iterator[tuple[str, bool]]:
        """Yield each passage of `file` in encoder input form, and whether it is held out."""
        text = modernise_glyphs(normalise_typography(decode_text(read_bytes(file), file))).replace(
            "\r", "\n"
        )
        for match in _PASSAGE_PATTERN.finditer(text):
            passage = " ".join(match[0].split())
            # The split depends on a content hash, so a repeated passage is never in both sets.
            yield passage, zlib.crc32(passage.encode()) < self._held_out_fraction * 2**32


def _list_text_files(path: Path) -> list[Path]:
    if path.is_dir():
        directory = path / "text" if (path / "years.tsv").is_file() else path
        return sorted(directory.rglob("[!.]*.[tT][xX][tT]"))
    if path.suffix.lower() != ".txt":
        raise MotjusteError(
            "{file} is neither a folder nor a .txt file. For TEI, run `motjuste corpus build`.",
            file=path,
        )
    return [path]
