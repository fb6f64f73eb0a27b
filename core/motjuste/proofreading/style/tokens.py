"""Tokens located in a whole text, and the search for close pairs and runs of them."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple, TypeVar, cast

from motjuste.lexicon.forms import Forms, Tense
from motjuste.proofreading.findings import StyleFinding, StyleRule
from motjuste.proofreading.lemmatiser import ContentLemma
from motjuste.proofreading.style.passages import Passage, flag_verse
from motjuste.text.words import parse_word_set

T = TypeVar("T")
# Maps a passage to pairs of a token index and a key.
_KeyLister = Callable[[Passage], Iterable[tuple[int, Hashable]]]
# After the second use, these acknowledge the first: "elle rit aussi".
ECHO_MARKERS = parse_word_set("aussi également encore nouveau")
_EMPHASIS_MARKS = parse_word_set("! ? … ...")


class Location(NamedTuple):
    """A passage, and the numbers of characters and of words before it."""

    passage: Passage
    offset: int
    word_offset: int


class Token(NamedTuple):
    """The token at `token_index` in a passage. `position` is its word index in the text."""

    position: int
    location: Location
    token_index: int

    @property
    def lemma(self) -> ContentLemma:
        """The lemma of this token, which must be a content word."""
        return cast(ContentLemma, self.location.passage.lemmas[self.token_index])

    @property
    def sentence(self) -> range:
        """The token indices of this token's sentence."""
        sentences = self.location.passage.sentences
        return sentences[bisect_right(sentences, self.token_index, key=attrgetter("start")) - 1]

    @property
    def is_plain_narration(self) -> bool:
        """Whether this token is outside speech and emphatic sentences, which repeat on purpose."""
        passage, sentence = self.location.passage, self.sentence
        return not (
            passage.is_speech or passage.is_spoken(self.token_index)
        ) and _EMPHASIS_MARKS.isdisjoint(passage.words[sentence.start : sentence.stop])

    def has_tense(self, forms: Forms, *tenses: Tense) -> bool:
        """Return whether a reading of this token is in one of `tenses`."""
        word = self.location.passage.words[self.token_index]
        return any(entry.morph.tense in tenses for entry in forms.get_readings(word))

    def list_words(self, *steps: int) -> list[str]:
        """Return the tokens at `steps` from this one, with "" for one outside the passage."""
        return [self.location.passage.get_word(self.token_index + step) for step in steps]

    def create_finding(
        self, rule: StyleRule, label: str, weight: float = 1.0, offsets: range = range(1)
    ) -> StyleFinding:
        """Return a finding on the tokens at `offsets` from this one, located in the whole text."""
        passage, text_offset, _ = self.location
        start, stop = self.token_index + offsets.start, self.token_index + offsets.stop
        span, target = passage.get_span(start, stop), passage.find_target(start, stop)
        return StyleFinding(rule, label, span, target, (), weight).shift_by(text_offset)


def locate_prose(passages: Sequence[Passage]) -> Iterator[Location]:
    """Yield the passages other than verse, whose refrains and parallels are deliberate."""
    offset = word_offset = 0
    for passage, is_verse in zip(passages, flag_verse(passages), strict=True):
        if not is_verse:
            yield Location(passage, offset, word_offset)
        offset, word_offset = offset + len(passage.text), word_offset + passage.word_indices[-1]


def find_runs(
    items: Iterable[tuple[int, Hashable, T]], max_step: int, min_length: int
) -> Iterator[list[T]]:
    """Yield each run of values with one key, from (position, key, value) in ascending position."""
    open_runs: dict[Hashable, tuple[int, list[T]]] = {}
    for position, key, value in items:
        last_position, run = open_runs.get(key) or (position, [])
        if position - last_position > max_step:
            if len(run) >= min_length:
                yield run
            run = []
        run.append(value)
        open_runs[key] = position, run
    yield from (run for _, run in open_runs.values() if len(run) >= min_length)


def remove_overlaps(findings: Iterable[StyleFinding]) -> Iterator[StyleFinding]:
    """Yield `findings` in text order, keeping the first and longest of those that overlap."""
    end = 0
    for finding in sorted(findings, key=lambda finding: (finding.span.start, -finding.span.end)):
        if finding.span.start >= end:
            end = finding.span.end
            yield finding


def find_close_pairs(
    passages: Sequence[Passage], list_keys: _KeyLister, distance: int
) -> Iterator[tuple[Token, Token]]:
    """Yield the consecutive tokens with one key that are within `distance` words.

    A pair that crosses a change of speaker is skipped: a reply echoes the question on purpose.
    """
    latest_by_key: dict[Hashable, tuple[int, Location, int]] = {}
    for location in locate_prose(passages):
        passage, _, word_offset = location
        for index, key in list_keys(passage):
            position = word_offset + passage.word_indices[index]
            previous = latest_by_key.get(key)
            latest_by_key[key] = current = position, location, index
            if previous and position - previous[0] <= distance:
                other = previous[1].passage
                if previous[1] is location or not (passage.is_speech or other.is_speech):
                    yield Token(*previous), Token(*current)


def is_same_sentence(first: Token, second: Token) -> bool:
    """Return whether `first` and `second` are in one sentence."""
    return first.location is second.location and first.sentence == second.sentence
