"""Errors left after a number of review decisions, replayed from a gold.

Each argument is one text. At each step, a simulated user gives the queue's current word its gold
spelling. The decision applies everywhere if the gold has that spelling for three quarters of the
form's undecided occurrences, and no more errors are left than by deciding one occurrence.
"""

import re
from collections import defaultdict
from itertools import islice
from pathlib import Path

from motjuste.documents import create_document
from motjuste.evaluation.pairs import read_pairs
from motjuste.normalisation.service import load_normaliser
from motjuste.review.forms import get_form_key
from motjuste.review.service import Review
from motjuste.text.diff import split_aligned
from motjuste.text.edits import Span, has_overlap
from motjuste.text.letters import normalise_typography

COLUMNS = ("words", "doubtful", "errors", "by confidence", "by gain", "with analogy", "oracle")
WORD = re.compile(r"[\w\u0300-\u036f]+['’]?")


def align_gold(pairs, text, changes):
    """Return the gold spelling of each changed span and each other word, by span."""
    proposals = {(c.edit.start, c.edit.end): c.edit.text for c in changes}
    changed_spans = [Span(*span) for span in proposals]
    proposals |= {
        word.span(): word[0]
        for word in WORD.finditer(text)
        if not has_overlap(changed_spans, *word.span())
    }
    pending_spans, gold, line_start = sorted(proposals, reverse=True), {}, 0
    for pair in pairs:
        line_end, offset, parts, spans = line_start + len(pair.original), line_start, [], []
        while pending_spans and pending_spans[-1][0] < line_end:
            spans.append(span := pending_spans.pop())
            parts += [text[offset : span[0]], normalise_typography(proposals[span])]
            offset = span[1]
        # Some golds add a final ¬ where the source has none.
        expected = normalise_typography(pair.normalised).removesuffix("¬")
        pieces = split_aligned([*parts, text[offset:line_end].removesuffix("¬")], expected)
        gold |= {span: piece.strip() for span, piece in zip(spans, pieces[1::2], strict=False)}
        line_start = line_end + 2
    return gold


def is_wrong(spelling, expected):
    """Return whether `spelling` differs from `expected`, whatever its apostrophes."""
    return normalise_typography(spelling) != expected


class SimulatedUser:
    """Decide the words of `review` from `gold`."""

    def __init__(self, review, gold):
        self._review, self._gold = review, gold
        self._spans_by_form = defaultdict(set)
        for start, end in gold:
            self._spans_by_form[get_form_key(review.text[start:end])].add((start, end))

    def plan_decision(self, word, spellings):
        """Return the spelling for `word`, whether it applies everywhere, and the errors removed."""
        gold, span = self._gold, (word.start, word.end)
        # A word that the gold deletes cannot be corrected in a review.
        expected = gold[span] or word.spelling
        spans = self._spans_by_form[get_form_key(word.original)] - {span}
        mismatch_count = sum(gold[span].lower() != expected.lower() for span in spans)
        other_error_count = sum(is_wrong(spellings[span], gold[span]) for span in spans)
        everywhere = mismatch_count <= min((len(spans) + 1) / 4, other_error_count)
        gain = is_wrong(word.proposal, gold[span]) - is_wrong(expected, gold[span])
        return expected, everywhere, gain + everywhere * (other_error_count - mismatch_count)

    def decide_word(self, word):
        """Make one decision on `word`."""
        spellings = get_spellings(self._review, self._gold, with_analogies=False)
        expected, everywhere, _ = self.plan_decision(word, spellings)
        self._spans_by_form[get_form_key(word.original)].remove((word.start, word.end))
        self._review.choose_spelling(word, expected, everywhere)


def get_spellings(review, gold, with_analogies):
    """Return the current spelling of each span of `gold`."""
    return {(start, end): review.text[start:end] for start, end in gold} | {
        (word.start, word.end): word.spelling if with_analogies or word.decision else word.proposal
        for word in review.words
    }


def count_errors(review, gold, with_analogies):
    """Return the number of spans whose spelling is not the gold's."""
    spellings = get_spellings(review, gold, with_analogies)
    return sum(is_wrong(spellings[span], expected) for span, expected in gold.items())


def measure_text(pairs, level, decision_count):
    """Return the figures of `COLUMNS` for one text."""
    text = "\n\n".join(pair.original for pair in pairs)
    changes = load_normaliser(None).normalise_text(text, level)
    gold, figures = align_gold(pairs, text, changes), []
    for iterate_words in (iterate_baseline, iterate_queue, iterate_oracle):
        review = Review(create_document(text), text, changes, level=level)
        if iterate_words is iterate_baseline:
            figures += [len(text.split()), review.queue.doubtful_count]
            figures.append(count_errors(review, gold, with_analogies=False))
        user = SimulatedUser(review, gold)
        for word in islice(iterate_words(review, gold), decision_count):
            user.decide_word(word)
        figures.append(count_errors(review, gold, with_analogies=False))
        if iterate_words is iterate_queue:
            figures.append(count_errors(review, gold, with_analogies=True))
        review.close(discard=True)
    return figures


def iterate_oracle(review, gold):
    """Yield the doubtful words by the errors that their decision removes, which needs the gold."""
    user, spellings = SimulatedUser(review, gold), get_spellings(review, gold, with_analogies=False)
    words = [word for word in review.words if word.is_doubtful]
    words.sort(key=lambda word: -user.plan_decision(word, spellings)[2])
    yield from (word for word in words if word.is_doubtful)


def iterate_queue(review, _gold):
    """Yield the word that `review` presents after each decision."""
    while review.current_word:
        yield review.current_word


def iterate_baseline(review, _gold):
    """Yield the pending words form by form, from the least confident word; doubtful ones first."""
    groups = sorted(
        review.queue.groups,
        key=lambda group: min((w.is_certain, w.confidence, w.start) for w in group.words),
    )
    words = [word for group in groups for word in group.words]
    yield from (word for word in words if word.is_doubtful)
    yield from (word for word in words if word.is_pending)


def add_arguments(parser):
    """Declare the benchmark's arguments."""
    parser.add_argument("texts", nargs="+", type=Path, help="a table, or a directory, for each")
    parser.add_argument("--level", default="modernised")
    parser.add_argument("--decisions", type=int, default=100)
    parser.add_argument("--skip-lines", type=int, default=0, help="of each text")


def run_benchmark(arguments):
    """Print the errors of each text, before and after the decisions, and their totals."""
    row_format = "{:24.24}" + "{:>14}" * len(COLUMNS)
    print(row_format.format("", *COLUMNS))
    rows = []
    for path in arguments.texts:
        pairs = read_pairs([path])[arguments.skip_lines :]
        rows.append(measure_text(pairs, arguments.level, arguments.decisions))
        print(row_format.format(path.stem, *rows[-1]))
    print(row_format.format("total", *map(sum, zip(*rows, strict=True))))
