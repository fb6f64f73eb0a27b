"""Score tags, lemmas and morphology on Pyrrha tables, by century and spelling."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from motjuste.documents.pyrrha import PyrrhaRow, read_tables
from motjuste.evaluation.error_recall import compute_error_recall
from motjuste.lexicon.forms import get_lexicon
from motjuste.normalisation.normaliser import Normaliser
from motjuste.tagging.analysis import Annotation
from motjuste.tagging.annotator import Annotator, ExternalTagger
from motjuste.tagging.cattex import CATTEX_TAGS

_ORIGINAL_CENTURIES, _NORMALISED_CENTURIES = (
    ("16", "17", "18", ""),
    ("16", "17", "18", "19", "20", ""),
)
# Gabay et al. (2022) on all 60 passages, drama and varia: by century, then "" for all centuries.
PUBLISHED_POS_ACCURACY = {
    system: {
        "original": dict(zip(_ORIGINAL_CENTURIES, original, strict=True)),
        "normalised": dict(zip(_NORMALISED_CENTURIES, normalised, strict=True)),
    }
    for system, original, normalised in (
        ("Pie Extended", (90.08, 93.95, 95.33, 93.12), (93.08, 95.28, 95.80, 93.65, 93.87, 94.35)),
        ("CamemBERT", (86.98, 88.93, 91.89, 89.27), (89.99, 91.10, 92.22, 90.84, 90.60, 92.53)),
        ("D'AlemBERT", (94.02, 96.16, 96.62, 95.60), (95.39, 96.81, 96.84, 95.58, 95.15, 95.95)),
    )
}
_CENTURY_PATTERN = re.compile(r"1[5-9]|2[01]")
_SPELLING_BY_DIRECTORY = {
    "original": "original",
    "normalised": "normalised",
    "normalized": "normalised",
}
_MAX_MISTAKE_COUNT = 20


class TaggingScore(NamedTuple):
    """Accuracies as percentages of tokens. An empty `century` covers all files of `spelling`.

    `lemma` and `morph` cover the tokens that have a gold value, and are None if no token has one.
    """

    spelling: str
    century: str
    tokens: int
    pos: float
    lemma: float | None
    morph: float | None

    def get_published_accuracy(self, system: str) -> float | None:
        """Return the published tag accuracy of `system` for this group, or None."""
        return PUBLISHED_POS_ACCURACY[system].get(self.spelling, {}).get(self.century)


class TaggingMistake(NamedTuple):
    """A wrong tag, the expected tag, their count (`times`) and the most frequent form."""

    produced: str
    expected: str
    times: int
    example: str


@dataclass(frozen=True, slots=True)
class TaggingReport:
    """The scores by group and the most frequent tag confusions.

    `errors_in_doubt` is the percentage of wrong tags that are among the 5% least confident tokens.
    """

    scores: tuple[TaggingScore, ...]
    errors_in_doubt: float
    mistakes: tuple[TaggingMistake, ...]


GoldAndPrediction = tuple[PyrrhaRow, Annotation]


def _parse_spelling_and_century(file: Path) -> tuple[str, str]:
    """Parse the spelling and century from FreEM LPM's layout: original/17/FILE.tsv."""
    # The three nearest parent directories, innermost first.
    directory_names = [part.lower() for part in reversed(file.absolute().parent.parts[-3:])]
    spelling = next(
        (
            _SPELLING_BY_DIRECTORY[name]
            for name in directory_names
            if name in _SPELLING_BY_DIRECTORY
        ),
        "",
    )
    return spelling, next(filter(_CENTURY_PATTERN.fullmatch, directory_names[:2]), "")


def _compute_percentage(matches: Sequence[bool]) -> float | None:
    return round(100 * sum(matches) / len(matches), 2) if matches else None


def _score_group(spelling: str, century: str, pairs: Sequence[GoldAndPrediction]) -> TaggingScore:
    pos_matches = [row.pos == predicted.pos for row, predicted in pairs]
    lemma_matches = [row.lemma == predicted.lemma for row, predicted in pairs if row.lemma]
    morph_matches = [
        row.features == row._replace(morph=predicted.morph).features
        for row, predicted in pairs
        if row.morph.strip("_|")
    ]
    accuracies = (
        _compute_percentage(pos_matches) or 0.0,
        _compute_percentage(lemma_matches),
        _compute_percentage(morph_matches),
    )
    return TaggingScore(spelling, century, len(pairs), *accuracies)


def _score_groups(pairs_by_file: dict[Path, list[GoldAndPrediction]]) -> tuple[TaggingScore, ...]:
    """Score each century and then the total of each spelling, original spelling first."""
    groups: dict[tuple[str, str], list[GoldAndPrediction]] = defaultdict(list)
    for file, pairs in pairs_by_file.items():
        spelling, century = _parse_spelling_and_century(file)
        for key in {(spelling, century), (spelling, "")}:
            groups[key] += pairs
    order = sorted(groups, key=lambda key: (key[0] != "original", key[0], not key[1], key[1]))
    return tuple(_score_group(*key, groups[key]) for key in order)


def _list_frequent_mistakes(pairs: Sequence[GoldAndPrediction]) -> tuple[TaggingMistake, ...]:
    forms_by_confusion: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for row, predicted in pairs:
        if row.pos != predicted.pos:
            forms_by_confusion[predicted.pos, row.pos][row.form] += 1
    mistakes = []
    for (produced, expected), form_counts in forms_by_confusion.items():
        [(most_frequent_form, _)] = form_counts.most_common(1)
        mistakes.append(TaggingMistake(produced, expected, form_counts.total(), most_frequent_form))
    return tuple(sorted(mistakes, key=lambda mistake: -mistake.times)[:_MAX_MISTAKE_COUNT])


def _load_encoder_tagger(directory: Path) -> ExternalTagger:
    from motjuste.tagging.encoder_tagger import EncoderTagger

    return EncoderTagger(directory)


def evaluate(
    paths: Iterable[Path],
    progress: Callable[[int, int], object] = lambda token_count, total_count: None,
    *,
    tagger: Path | None = None,
    normaliser: Path | None = None,
    any_tags: bool = False,
) -> TaggingReport:
    """Annotate and score each file in `paths`, and the .tsv files under each directory.

    An untagged token is context only, and is not scored. `progress` receives the processed and
    total token counts. `tagger` and `normaliser` are directories of custom models. `any_tags`
    accepts tags outside CATTEX.
    """
    tables = read_tables(paths, None if any_tags else CATTEX_TAGS)
    total_count = sum(map(len, chain(*tables.values())))
    progress(0, total_count)
    forms = get_lexicon()
    predicted: list[Annotation] = []
    for sentence in Annotator(forms).annotate_tokens(
        ([row.form for row in passage] for passage in chain(*tables.values())),
        "early-modern",
        normaliser=Normaliser(forms, normaliser),
        tagger=_load_encoder_tagger(tagger) if tagger else None,
    ):
        predicted += sentence
        if len(predicted) % 1_000 < len(sentence) or len(predicted) == total_count:
            progress(len(predicted), total_count)
    annotations = iter(predicted)
    pairs_by_file = {
        file: [pair for pair in zip(chain(*passages), annotations, strict=False) if pair[0].pos]
        for file, passages in tables.items()
    }
    pairs = list(chain(*pairs_by_file.values()))
    predictions = ((annotation.confidence, annotation.pos != row.pos) for row, annotation in pairs)
    return TaggingReport(
        _score_groups(pairs_by_file),
        compute_error_recall(predictions),
        _list_frequent_mistakes(pairs),
    )
