"""Execution of the style rules on an analysed text."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from motjuste.lexicon.forms import Forms
from motjuste.proofreading.findings import StyleFinding, StyleRule
from motjuste.proofreading.lemmatiser import ContentLemma
from motjuste.proofreading.line_analyser import TextLines
from motjuste.proofreading.masking import compute_line_offsets
from motjuste.proofreading.repetitions import LineAnalysis, find_repetitions
from motjuste.proofreading.style import echoes, openings, recurrences
from motjuste.proofreading.style.chunks import Chunk, FindingTotals, count_lemmas, split_chunks
from motjuste.proofreading.style.long_sentences import find_long_sentences
from motjuste.proofreading.style.overuse import OverusedWord, find_overused_words
from motjuste.proofreading.style.passages import MAX_CACHED_PASSAGE_COUNT, Passage, split_passages
from motjuste.proofreading.style.pleonasms import find_doubled_words, find_pleonasms
from motjuste.proofreading.style.weak_verbs import find_weak_verbs
from motjuste.text.edits import Span

# These rules compare with today's usage, and their fixes are in today's spelling.
_MODERN_RULES = {StyleRule.WEAK_VERB, StyleRule.OVERUSE, StyleRule.PLEONASM}


@lru_cache(maxsize=MAX_CACHED_PASSAGE_COUNT)
def _check_passage(passage: Passage, forms: Forms) -> tuple[StyleFinding, ...]:
    """Return the findings of the rules that read one passage at a time."""
    return (
        *find_weak_verbs(passage, forms),
        *find_pleonasms(passage),
        *find_doubled_words(passage),
        *find_long_sentences(passage),
    )


class StyleChecker:
    """Run style rules on `text`. `ignored` holds the lemmas that may be repeated."""

    def __init__(
        self,
        forms: Forms,
        text: TextLines,
        analyses: Sequence[LineAnalysis],
        distance: int,
        ignored: Collection[str],
    ) -> None:
        self._forms, self._text, self._analyses = forms, text, analyses
        self._distance, self._ignored = distance, frozenset(ignored)

    @cached_property
    def _passages(self) -> list[Passage]:
        return split_passages(self._text, self._analyses)

    @cached_property
    def _chunks(self) -> list[Chunk]:
        # A phrase's match extends past its own distance.
        context_word_count = (recurrences.PHRASE_DISTANCE_FACTOR + 1) * self._distance
        return split_chunks(self._passages, context_word_count)

    @cached_property
    def use_counts(self) -> dict[ContentLemma, int]:
        """The number of uses of each content lemma in the text."""
        return count_lemmas(self._chunks)

    @property
    def word_count(self) -> int:
        """The number of words in the text."""
        return sum(chunk.word_count for chunk in self._chunks)

    def run_rule(self, rule: StyleRule, label: str | None = None) -> Iterator[StyleFinding]:
        """Yield the findings of `rule` that have `label`, or all if it is None.

        Their offsets count in the joined lines. Those of one label are in text order.
        """
        if rule is StyleRule.OVERUSE:
            for word in self._find_overused_words():
                yield from word.list_findings() if label in (None, word.lemma) else ()
            return
        offset = 0
        for chunk in self._chunks:
            findings, _ = self._check_chunk(chunk, rule)
            shift = offset - chunk.window_offset
            yield from (item.shift_by(shift) for item in findings if label in (None, item.label))
            offset += chunk.character_count

    def compute_totals(self, rule: StyleRule) -> FindingTotals:
        """Return the number and the weight of the findings of `rule`, by label."""
        totals = FindingTotals()
        if rule is StyleRule.OVERUSE:
            for lemma, score, offsets in self._find_overused_words():
                totals.counts[lemma] += len(offsets) // 2
                totals.weights[lemma] += score
        else:
            for chunk in self._chunks:
                totals.add_totals(self._check_chunk(chunk, rule)[1])
        return totals

    def select_notable_findings(self, rule: StyleRule) -> Iterable[StyleFinding]:
        """Return the findings of `rule` for a flat list, which can neither rank nor fade them.

        Light or deliberate repetitions of a word are left out, and an overused word counts once.
        """
        if rule is StyleRule.WORD:
            return echoes.find_word_repetitions(
                self._passages, self._forms, self.use_counts, self._distance, self._ignored
            )
        return (finding for finding in self.run_rule(rule) if finding.weight)

    def _is_applicable(self, rule: StyleRule) -> bool:
        return self._text.period == "modern" or rule not in _MODERN_RULES

    def _find_overused_words(self) -> Iterable[OverusedWord]:
        if not self._is_applicable(StyleRule.OVERUSE):
            return ()
        return find_overused_words(self._chunks, self.use_counts, self._forms, self._ignored)

    def _check_chunk(
        self, chunk: Chunk, rule: StyleRule
    ) -> tuple[list[StyleFinding], FindingTotals]:
        """Return the findings that start in `chunk`, with window offsets, and their totals."""
        if not self._is_applicable(rule):
            return [], FindingTotals()
        if (key := (rule, self._distance, self._ignored)) not in chunk.results:
            offsets = range(chunk.window_offset, chunk.window_offset + chunk.character_count)
            findings = [
                item
                for item in self._check_window(chunk.window, rule)
                if item.span.start in offsets
            ]
            chunk.results[key] = findings, FindingTotals(findings)
        return chunk.results[key]

    def _check_window(self, passages: Sequence[Passage], rule: StyleRule) -> Iterable[StyleFinding]:
        match rule:
            case StyleRule.WORD:
                return self._find_word_repetitions(passages)
            case StyleRule.FAMILY:
                return echoes.find_family_repetitions(
                    passages, self._forms, self._distance, self._ignored
                )
            case StyleRule.PHRASE:
                return recurrences.find_phrase_repetitions(passages, self._forms, self._distance)
            case StyleRule.OPENING:
                return openings.find_repeated_openings(passages, self._forms)
            case StyleRule.ADVERBS:
                return recurrences.find_adverb_runs(passages)
        return self._collect_passage_findings(passages, rule)

    def _find_word_repetitions(self, passages: Sequence[Passage]) -> Iterator[StyleFinding]:
        offsets = compute_line_offsets([line for passage in passages for line in passage.lines])
        analyses = (analysis for passage in passages for analysis in passage.analyses)
        for line_index, (start, end), lemma, _, weight in find_repetitions(
            analyses, self._distance, self._ignored
        ):
            span = Span(offsets[line_index] + start, offsets[line_index] + end)
            yield StyleFinding(StyleRule.WORD, lemma, span, span, (), weight)

    def _collect_passage_findings(
        self, passages: Sequence[Passage], rule: StyleRule
    ) -> Iterator[StyleFinding]:
        offset = 0
        for passage in passages:
            for finding in _check_passage(passage, self._forms):
                if finding.rule is rule:
                    yield finding.shift_by(offset)
            offset += len(passage.text)
