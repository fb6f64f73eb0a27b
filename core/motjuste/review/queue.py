"""The order in which words are reviewed, grouped by form."""

from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field
from itertools import chain
from operator import attrgetter

from motjuste.review.forms import get_form_key
from motjuste.review.word import ReviewWord

_SORT_KEY_BY_ORDER: dict[str, Callable[[ReviewWord], tuple[float, ...] | int]] = {
    "doubt": lambda word: (word.is_certain, word.confidence, word.start),
    "text": attrgetter("start"),
}
QUEUE_ORDERS = tuple(_SORT_KEY_BY_ORDER)


@dataclass(slots=True, eq=False)
class FormGroup:
    """The words of one form, in the queue's order. Decisions do not reorder the groups."""

    form: str
    words: list[ReviewWord] = field(default_factory=list)

    @property
    def pending_words(self) -> list[ReviewWord]:
        """The words that still need a decision."""
        return [word for word in self.words if word.is_pending]

    @property
    def representative(self) -> ReviewWord:
        """The first pending word, or the first word if none is pending."""
        return next((word for word in self.words if word.is_pending), self.words[0])


def _get_group_priority(group: FormGroup) -> tuple[bool, float]:
    uncertain_words = [word for word in group.words if not word.is_certain]
    return not uncertain_words, -_estimate_gain(uncertain_words or group.words)


def _estimate_gain(words: Iterable[ReviewWord]) -> float:
    """Return the expected number of errors in `words`, which are occurrences of one form.

    A form that may depend on its context counts in full too. If it does, that costs one decision;
    discounting it would also bury "encor" and "jusques à", which one decision settles.
    """
    return sum(1 - word.confidence for word in words)


class ReviewQueue:
    """The words to review, grouped by form.

    `order` is "text", for text order, or "doubt": doubtful forms first, by the number of errors
    that one decision is expected to remove.
    """

    def __init__(self, words: Iterable[ReviewWord], order: str) -> None:
        self.order, self._sort_key = order, _SORT_KEY_BY_ORDER[order]
        self.groups: list[FormGroup] = []
        self._group_index_by_form: dict[str, int] = {}
        self.add_words(sorted(words, key=self._sort_key))
        if order == "doubt":
            self.groups.sort(key=_get_group_priority)
            self._group_index_by_form = {group.form: i for i, group in enumerate(self.groups)}
        self._uncertain_words = [
            word for group in self.groups for word in group.words if not word.is_certain
        ]

    def __contains__(self, word: ReviewWord) -> bool:
        return (
            get_form_key(word.original) in self._group_index_by_form
            and word in self.groups[self.get_group_index(word)].words
        )

    @property
    def doubtful_count(self) -> int:
        """The number of uncertain words that have no decision yet."""
        return sum(word.decision is None for word in self._uncertain_words)

    def add_words(self, words: list[ReviewWord]) -> None:
        """Add `words` to their groups; the group of a new form is appended to the queue."""
        originals = dict.fromkeys(word.original for word in words)
        group_by_original = {
            original: self._get_or_create_group(get_form_key(original)) for original in originals
        }
        for word in words:
            group_by_original[word.original].words.append(word)
        for group in set(group_by_original.values()):
            group.words.sort(key=self._sort_key)

    def get_group_index(self, word: ReviewWord) -> int:
        """Return the index in `groups` of the group of `word`."""
        return self._group_index_by_form[get_form_key(word.original)]

    def get_group_words(self, word: ReviewWord) -> list[ReviewWord]:
        """Return the words in the group of `word`, or only `word` if it is not in the queue."""
        return self.groups[self.get_group_index(word)].words if word in self else [word]

    def get_adjacent_occurrence(self, word: ReviewWord, step: int) -> ReviewWord:
        """Return the word `step` positions from `word` in its group, wrapping around."""
        words = self.get_group_words(word)
        return words[(words.index(word) + step) % len(words)]

    def get_adjacent_form(self, word: ReviewWord | None, step: int) -> ReviewWord | None:
        """Return the representative of the group `step` positions from that of `word`.

        If `word` is not in the queue, return the first pending word.
        """
        if word and word in self:
            return self.groups[
                (self.get_group_index(word) + step) % len(self.groups)
            ].representative
        return self.find_next_pending() or (self.groups[0].representative if self.groups else None)

    def find_next_pending(
        self, after: ReviewWord | None = None, excluded: Container[ReviewWord] = ()
    ) -> ReviewWord | None:
        """Return the first pending word that follows `after` and is not in `excluded`.

        The search covers the rest of its group, then the next groups, and wraps around.
        In "doubt" order, certain words are skipped while doubtful ones remain, and the rest of a
        group waits until its decisions are expected to remove more errors than the next form's.
        """
        group_index = self.get_group_index(after) if after else 0
        group_words = self.groups[group_index].words if self.groups else []
        split_index = group_words.index(after) + 1 if after else 0
        other_groups = (
            group.words for group in self.groups[group_index + 1 :] + self.groups[:group_index]
        )
        words = chain(
            group_words[split_index:], chain.from_iterable(other_groups), group_words[:split_index]
        )
        pending_words = (word for word in words if word.is_pending and word not in excluded)
        prefers_doubtful = self.order == "doubt" and (after is None or not after.is_certain)
        if prefers_doubtful and any(
            word.is_doubtful and word not in excluded for word in self._uncertain_words
        ):
            return self._select_doubtful_word((w for w in pending_words if w.is_doubtful), after)
        return next(pending_words, None)

    def _select_doubtful_word(
        self, candidates: Iterable[ReviewWord], after: ReviewWord | None
    ) -> ReviewWord:
        """Return the candidate whose decision is expected to remove the most errors.

        The first form with no decision competes with the forms that are decided word by word.
        """
        started_forms = {
            get_form_key(word.original)
            for word in (after, *(word for word in self._uncertain_words if word.decision))
            if word
        }
        gain_by_word: dict[ReviewWord, float] = {}
        has_new_form = False
        for word in candidates:
            if get_form_key(word.original) in started_forms:
                gain_by_word[word] = 1 - word.confidence
            elif not has_new_form:
                has_new_form, group = True, self.groups[self.get_group_index(word)]
                gain_by_word[word] = _estimate_gain(w for w in group.words if w.is_doubtful)
        return max(gain_by_word, key=gain_by_word.__getitem__)

    def _get_or_create_group(self, form: str) -> FormGroup:
        if form not in self._group_index_by_form:
            self._group_index_by_form[form] = len(self.groups)
            self.groups.append(FormGroup(form))
        return self.groups[self._group_index_by_form[form]]
