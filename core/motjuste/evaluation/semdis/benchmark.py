"""Read a benchmark in SemDis format: its sentences, gold substitutes and answer mapping."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fnmatch import fnmatch
from pathlib import Path

from motjuste.documents import read_bytes
from motjuste.errors import MotjusteError
from motjuste.evaluation.measures import select_scored_answers
from motjuste.evaluation.semdis.lines import (
    SemdisLine,
    normalise_entry,
    parse_gold_scores,
    read_mapping,
    read_semdis_lines,
    strip_reflexive_pronoun,
)
from motjuste.evaluation.semdis.sentences import BenchmarkItem, read_sentences

# The path of each file in the published repository.
SENTENCES_PATH = "dataset/test/lexsubfr_semdis2014_test.xml"
GOLD_PATH = "eval/semdis2014_lexsub_gold.txt"
MAPPING_PATH = "eval/mapping.txt"
BASELINE_PATH = "eval/baseline_dicosyn.txt"
CHECKSUMS = {
    SENTENCES_PATH: "cae6d1731ed86646ab9099a7f66b193f5b13e8378106d511c62b9379c15de5a3",
    GOLD_PATH: "edc1d819a314347b55e11678f53bafecf701edb764b9c5f4e54353dd0339f32c",
    MAPPING_PATH: "05d872f9fd17df4a8941638fba3479f7afd164388a4de3a80c73bad8615d6607",
    BASELINE_PATH: "ac36276370a5df9a46670a4ae834bbd6330aa710a599f99a6184da499d6225ba",
}
SECOND_GOLD_ITEM_COUNT = 285


@dataclass(frozen=True, slots=True)
class Benchmark:
    """The items to score, and the mapping of answers to the gold's forms.

    `excluded_ids` lists the sentences that have no gold and so are not in `items`. `is_official` is
    True if the published systems were scored on exactly these items.
    """

    items: tuple[BenchmarkItem, ...]
    mapping: dict[tuple[str, str], str] = field(default_factory=dict)
    source: str = ""
    excluded_ids: tuple[str, ...] = ()
    is_official: bool = False

    def sample_items(self, count: int) -> "Benchmark":
        """Return a benchmark of at most `count` evenly spaced items."""
        total_count = len(self.items)
        if count >= total_count:
            return self
        items = tuple(self.items[index * total_count // count] for index in range(count))
        return replace(self, items=items, is_official=False)

    def canonicalise_lemma(self, item: BenchmarkItem, lemma: str) -> str:
        """Return `lemma` in the form that the gold of `item` uses."""
        bare_lemma = strip_reflexive_pronoun(lemma)
        full_lemma = bare_lemma if bare_lemma == normalise_entry(lemma) else f"se {bare_lemma}"
        return self.mapping.get((item.word, full_lemma)) or self.mapping.get(
            (item.word, bare_lemma), bare_lemma
        )

    def canonicalise_answers(self, item: BenchmarkItem, lemmas: Iterable[str]) -> tuple[str, ...]:
        """Return the first ten distinct canonical forms of `lemmas`."""
        return tuple(
            select_scored_answers(self.canonicalise_lemma(item, lemma) for lemma in lemmas)
        )


def read_benchmark(directory: Path | str, gold: Path | str | None = None) -> Benchmark:
    """Read the single .xml file of `directory`, its gold file and any mapping.txt.

    `gold`, if given, replaces the directory's gold file.
    """
    directory = Path(directory)
    if not directory.is_dir():
        raise MotjusteError(
            "{folder} is not a folder. Choose the one that holds the sentences and the gold.",
            folder=directory,
        )
    sentences_path = _find_single_file(directory, SENTENCES_PATH, "*.xml")
    sentences = read_sentences(sentences_path)
    gold = Path(gold) if gold else _find_single_file(directory, GOLD_PATH, "*gold*")
    lines = read_semdis_lines(gold)
    scores_by_id = {line.id: parse_gold_scores(gold, line) for line in lines}
    _check_lines(gold, lines, sentences)
    items = tuple(
        replace(item, gold=scores_by_id[item.id]) for item in sentences if scores_by_id.get(item.id)
    )
    if not items:
        raise _make_no_common_item_error(gold)
    mapping_paths = _find_files(directory, MAPPING_PATH, "mapping.txt")
    is_first_gold = matches_published_checksum(GOLD_PATH, read_bytes(gold))
    is_second_gold = len(items) == SECOND_GOLD_ITEM_COUNT and has_decimal_scores(items)
    return Benchmark(
        items,
        read_mapping(mapping_paths[0]) if mapping_paths else {},
        source=str(gold.resolve()),
        excluded_ids=tuple(item.id for item in sentences if not scores_by_id.get(item.id)),
        is_official=(is_first_gold or is_second_gold)
        and matches_published_checksum(SENTENCES_PATH, read_bytes(sentences_path)),
    )


def matches_published_checksum(name: str, data: bytes) -> bool:
    """Return whether `data` has the SHA-256 of the published file `name`."""
    return hashlib.sha256(data).hexdigest() == CHECKSUMS[name]


def has_decimal_scores(items: Iterable[BenchmarkItem]) -> bool:
    """Return whether any gold score is fractional, which identifies the second gold.

    The second gold holds the judges' mean ratings, whereas the first counts judges.
    """
    return any(score % 1 for item in items for score in item.gold.values())


def read_answers(path: Path | str, benchmark: Benchmark) -> dict[str, list[str]]:
    """Read a system's answers in the official format, and index them by item id."""
    lines = read_semdis_lines(path := Path(path))
    _check_lines(path, lines, benchmark.items)
    for line in lines:
        # A gold file, or a comma-separated list, would silently score 0.
        if line.entries and all(re.search(r",| \d", entry) for entry in line.entries):
            raise MotjusteError(
                "{file}, line {line}: “{entry}” is not one substitute. "
                "Write them without scores, as in “métairie ; domaine”.",
                file=path,
                line=line.number,
                entry=line.entries[0][:60],
            )
    return {line.id: line.entries for line in lines}


def _check_lines(path: Path, lines: list[SemdisLine], items: Iterable[BenchmarkItem]) -> None:
    """Raise MotjusteError unless `lines` and `items` share ids, with the same words.

    The file may cover more items than `items`, or fewer.
    """
    words_by_id = {item.id: item.word for item in items}
    common_lines = [line for line in lines if line.id in words_by_id]
    if not common_lines:
        raise _make_no_common_item_error(path)
    for line in common_lines:
        if line.word != words_by_id[line.id]:
            raise MotjusteError(
                "{file}, line {line}: item {id} is {word} here, but {expected} in the sentences. "
                "Check that the files belong to the same set.",
                file=path,
                line=line.number,
                id=line.id,
                word=line.word,
                expected=words_by_id[line.id],
            )


def _make_no_common_item_error(path: Path) -> MotjusteError:
    return MotjusteError(
        "{file} has nothing for these sentences. Check that the files belong to the same set.",
        file=path,
    )


def _find_files(directory: Path, published_path: str, pattern: str) -> list[Path]:
    """Return the file with the published name or path, or else those that match `pattern`."""
    for path in (directory / Path(published_path).name, directory / published_path):
        if path.is_file():
            return [path]
    # Editors and macOS leave hidden copies and backups beside a file.
    files = [path for path in directory.glob("[!.~]*[!~]") if path.is_file()]
    matching_paths = [path for path in files if fnmatch(path.name.lower(), pattern)]
    return [
        path
        for path in matching_paths
        if (path.suffix.lower() == ".xml") == pattern.endswith(".xml")
    ]


def _find_single_file(directory: Path, published_path: str, pattern: str) -> Path:
    matching_paths = _find_files(directory, published_path, pattern)
    if len(matching_paths) != 1:
        raise MotjusteError(
            "{folder} must hold one file named like {pattern}, and it holds {count}.",
            folder=directory,
            pattern=pattern,
            count=len(matching_paths),
        )
    return matching_paths[0]
