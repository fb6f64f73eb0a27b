"""Entry points for repetitions, style, spelling and search. None loads the tagger or an encoder."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cache, partial
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from motjuste.documents import Document, create_document
from motjuste.errors import MotjusteError, check_choice
from motjuste.lexicon.forms import get_lexicon
from motjuste.proofreading.finding_list import FindingListBuilder, SubstituteFinder
from motjuste.proofreading.findings import CHECK_NAMES, Finding, StyleFinding, StyleRule
from motjuste.proofreading.line_analyser import LineAnalyser, TextLines
from motjuste.proofreading.masking import compute_line_offsets, is_markdown
from motjuste.proofreading.repetitions import (
    DEFAULT_DISTANCE,
    DISTANCE_RANGE,
    LineAnalysis,
    Overuse,
    Repetition,
    find_repetitions,
    rank_overused_lemmas,
)
from motjuste.proofreading.search import SearchMatches, SearchQuery, find_lemma_occurrences
from motjuste.proofreading.spelling_corrector import SpellingCorrector
from motjuste.proofreading.style.checker import StyleChecker
from motjuste.proofreading.style.report import RuleReport, StyleMatches, build_rule_report
from motjuste.proofreading.typography import get_narrow_space
from motjuste.storage.recovery import split_terminated_paragraphs
from motjuste.text.edits import Span
from motjuste.text.letters import fold_word
from motjuste.text.periods import PERIODS

if TYPE_CHECKING:
    from motjuste.normalisation.normaliser import Normaliser

DEFAULT_OVERUSE_COUNT = 50


class LineFindings(NamedTuple):
    """The repetitions and unknown words of one line."""

    repetitions: list[Repetition]
    unknown_spans: list[Span]


def _load_default_normaliser() -> "Normaliser":
    from motjuste.normalisation.service import load_normaliser

    return load_normaliser(None)


@cache
def get_line_analyser() -> LineAnalyser:
    """Return the line analyser of this process, creating it on first use."""
    return LineAnalyser(get_lexicon(), _load_default_normaliser)


@cache
def _get_spelling_corrector() -> SpellingCorrector:
    return SpellingCorrector(get_line_analyser().forms)


def report_repetitions(
    source: str | Document,
    *,
    distance: int = DEFAULT_DISTANCE,
    period: str = "auto",
    top: int = DEFAULT_OVERUSE_COUNT,
    ignored: Collection[str] = (),
) -> list[Overuse]:
    """Return the `top` most repeated lemmas of a string or document.

    `distance` is in words, and `ignored` holds the lemmas that may be repeated.
    """
    _check_distance(distance)
    document = create_document(source) if isinstance(source, str) else source
    return rank_overused_lemmas(
        _analyse_lines(_split_document(document, period)), distance, top, ignored
    )


def check_source(
    source: str | Document,
    *,
    distance: int = DEFAULT_DISTANCE,
    period: str = "auto",
    ignored: Collection[str] = (),
    user_words: Collection[str] = (),
    skip: Collection[str] = (),
    find_substitutes: SubstituteFinder | None = None,
) -> list[Finding]:
    """Return the spelling, typography, repetition and style findings of a text, in text order.

    `ignored` holds the lemmas that may be repeated, `user_words` the user's dictionary, and `skip`
    the kinds and rules to leave out. `find_substitutes` serves the findings that have no fix.
    """
    _check_distance(distance)
    for name in skip:
        check_choice("skip", name, CHECK_NAMES)
    document = create_document(source) if isinstance(source, str) else source
    lines = _split_document(document, period)
    builder = FindingListBuilder(document.text, document.find_protected_spans(document.text))
    if "spelling" not in skip:
        apostrophe = max("’'", key=document.text.count)
        builder.add_misspellings(
            find_misspellings(lines, set(map(fold_word, user_words))),
            partial(suggest_corrections, apostrophe=apostrophe, user_words=user_words),
        )
    if "typography" not in skip:
        builder.add_typography(get_narrow_space(document.encoding))
    checker = _create_checker(lines, distance, ignored)
    for rule in StyleRule:
        if rule not in skip and rule.kind not in skip:
            builder.add_style(checker.select_notable_findings(rule), find_substitutes)
    return builder.get_findings()


def report_style(
    text: TextLines, distance: int, ignored: Collection[str], rules: Iterable[StyleRule]
) -> dict[StyleRule, RuleReport]:
    """Return the report of each of `rules` on `text`."""
    checker = _create_checker(text, distance, ignored)
    return {rule: build_rule_report(checker, rule, DEFAULT_OVERUSE_COUNT) for rule in rules}


def find_row_matches(
    text: TextLines,
    distance: int,
    ignored: Collection[str],
    rule: StyleRule,
    label: str,
    line_range: slice,
) -> StyleMatches:
    """Return the findings of one row of the report on the lines `line_range` of `text`."""
    chapter = text._replace(lines=text.lines[line_range])
    offset = sum(map(len, text.lines[: line_range.start]))
    findings = _create_checker(chapter, distance, ignored).run_rule(rule, label)
    return StyleMatches(text.lines, [finding.shift_by(offset) for finding in findings])


def find_line_style_findings(
    text: TextLines, distance: int, ignored: Collection[str], rules: Iterable[StyleRule]
) -> list[list[StyleFinding]]:
    """Return the findings of `rules` that touch each line, with offsets relative to that line."""
    checker, offsets = _create_checker(text, distance, ignored), compute_line_offsets(text.lines)
    findings_by_line: list[list[StyleFinding]] = [[] for _ in text.lines]
    for finding in chain.from_iterable(map(checker.run_rule, rules)):
        start, end = finding.span
        for index in range(bisect_right(offsets, start) - 1, bisect_left(offsets, end)):
            findings_by_line[index].append(finding.shift_by(-offsets[index]))
    return findings_by_line


def proofread_lines(text: TextLines, distance: int, ignored: Collection[str]) -> list[LineFindings]:
    """Return the repetitions and unknown words of each line of `text`."""
    lines = _analyse_lines(text)
    line_findings = [LineFindings([], []) for _ in lines]
    for repetition in find_repetitions(lines, distance, ignored):
        line_findings[repetition.line_index].repetitions.append(repetition)
    for line_index, span in _find_unknown_words(text, lines, user_words=()):
        line_findings[line_index].unknown_spans.append(span)
    return line_findings


def find_misspellings(text: TextLines, user_words: Collection[str]) -> SearchMatches:
    """Return the unknown words of `text` that are not in `user_words`, the user's dictionary."""
    return SearchMatches.from_line_spans(
        text.lines, _find_unknown_words(text, _analyse_lines(text), user_words)
    )


def find_matches(text: TextLines, search: SearchQuery) -> SearchMatches:
    """Return the matches of `search` in `text`.

    A search by lemma matches all its forms, including homographs: only the tagger can exclude
    those.
    """
    if search.by_lemma:
        return SearchMatches.from_line_spans(
            text.lines,
            find_lemma_occurrences(get_line_analyser().forms, _analyse_lines(text), search.text),
        )
    matches = search.compile_pattern(text.may_wrap).finditer("".join(text.lines))
    return SearchMatches(text.lines, (Span(*match.span()) for match in matches if match[0]))


def suggest_corrections(
    word: str, apostrophe: str = "’", user_words: Collection[str] = ()
) -> list[str]:
    """Return corrections for the misspelt `word`, best first."""
    return _get_spelling_corrector().suggest_corrections(word, apostrophe, user_words)


def extract_lemmas(text: str, period: str) -> set[str]:
    """Return the lemmas of the content words of `text`."""
    return {
        occurrence.lemma.text
        for line in get_line_analyser().analyse_lines(TextLines([text], period))
        for occurrence in line.occurrences
    }


def _check_distance(distance: int) -> None:
    if distance not in DISTANCE_RANGE:
        raise MotjusteError(
            "The distance must be from {least} to {most} words.",
            least=DISTANCE_RANGE[0],
            most=DISTANCE_RANGE[-1],
        )


def _split_document(document: Document, period: str) -> TextLines:
    """Return the lines of `document`, detecting its period if `period` is "auto"."""
    from motjuste.normalisation.period import detect_period

    check_choice("period", period, PERIODS)
    return TextLines(
        split_terminated_paragraphs(document.text + "\n"),
        detect_period(document.text) if period == "auto" else period,
        () if is_markdown(document) else None,
        may_wrap=not document.can_track_changes,
    )


def _create_checker(text: TextLines, distance: int, ignored: Collection[str]) -> StyleChecker:
    return StyleChecker(get_line_analyser().forms, text, _analyse_lines(text), distance, ignored)


def _analyse_lines(text: TextLines) -> list[LineAnalysis]:
    """Analyse `text`, applying the current correction set if it is a period text."""
    if text.period == "modern":
        return get_line_analyser().analyse_lines(text)
    from motjuste.normalisation.service import resolve_corrections

    return get_line_analyser().analyse_lines(text, resolve_corrections(None))


def _find_unknown_words(
    text: TextLines, lines: list[LineAnalysis], user_words: Collection[str]
) -> Iterator[tuple[int, Span]]:
    """Yield the line index and span of each unknown word that is not in `user_words`.

    A typo seldom occurs twice, so a repeated capitalised word counts as a proper noun.
    """
    token_counts = Counter(chain.from_iterable(line.tokens for line in lines))
    for line_index, line in enumerate(lines):
        for span in line.unknown_spans:
            word = text.lines[line_index][slice(*span)]
            if (
                not (word[:1].isupper() and token_counts[word] > 1)
                and fold_word(word) not in user_words
            ):
                yield line_index, span
