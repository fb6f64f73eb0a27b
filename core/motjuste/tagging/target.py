"""The word to replace, analysed in its sentence."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from motjuste.lexicon.forms import Morph
from motjuste.text.edits import Span

OPEN_CLASSES = ("NOUN", "VERB", "ADJ", "ADV")


class Reason(StrEnum):
    """Why a word has no substitutes."""

    NAME = "This is a name."
    NUMBER = "This is a number."
    NOT_A_WORD = "There is no word here."
    TOO_LONG = "Select one word or a short expression."
    GRAMMAR_WORD = "Grammar words, such as articles, pronouns and auxiliaries, have no substitutes."
    UNKNOWN = "This word is not in the dictionary."
    NO_SUBSTITUTE = "No substitute is known for this word."
    NO_FITTING_SUBSTITUTE = "No other word fits this sentence in this sense."


class Reading(NamedTuple):
    """A lemma and part of speech that a form may have: "ferme" is a verb or a noun."""

    lemma: str
    pos: str


class SentenceToken(NamedTuple):
    """A word or punctuation mark with Universal Dependencies tags.

    `head` is an index in its sentence; the root is its own head. Markdown markup and emoji are not
    tokens.
    """

    start: int
    end: int
    form: str
    lemma: str
    pos: str
    morph: Morph
    head: int
    relation: str


@dataclass(frozen=True, slots=True)
class Target:
    """The word to replace, tokens[index], with its parsed sentence.

    It is one token even if it is an expression such as "tout à coup". Offsets refer to `text`.
    Forms and lemmas are folded. A verb's lemma has no "se". If adverbs split a verbal expression,
    tokens[tail_index] is the part after them.
    """

    text: str
    tokens: tuple[SentenceToken, ...]
    index: int
    readings: tuple[Reading, ...]
    reason: Reason | None = None
    tail_index: int | None = None

    @property
    def word(self) -> SentenceToken:
        """The token to replace."""
        return self.tokens[self.index]

    @property
    def span(self) -> Span:
        """The span of the target in `text`, up to the end of its tail if it has one."""
        return Span(self.word.start, self.tokens[self.tail_index or self.index].end)

    @property
    def sentence(self) -> Span:
        """The span of the sentence in `text`."""
        return Span(self.tokens[0].start, self.tokens[-1].end)
