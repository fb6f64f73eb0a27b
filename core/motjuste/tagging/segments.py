"""Split a text, or pre-tokenised passages, into sentences of tokens with modern spellings."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from motjuste.normalisation.modernised import ModernisedText
from motjuste.tagging.sentences import MAX_SENTENCE_TOKEN_COUNT, find_sentence_breaks
from motjuste.text.edits import Edit
from motjuste.text.letters import APOSTROPHES, normalise_typography
from motjuste.text.words import iter_token_spans

BLOCK_LENGTH = 60_000
# Patterns at which a block may end, in order of preference.
_BLOCK_END_PATTERNS = [
    re.compile(f"(?s:.*){boundary}")
    for boundary in (r"\n[^\S\n]*\n", r"\w{4}[.!?]\s(?=\s*[A-ZÀ-Ý])", r"[;:,]\s", r"\w\s")
]
# FreEM LPM splits "lui|-même", "celui|-ci" and "très-|humble".
_EARLY_MODERN_SPLIT = re.compile(r"(?i)(?<=\w)(?=-mêmes?$)|(?<=^très-)|(?<=[ixes])(?=-(?:ci|là)$)")
_EUPHONIC_T = re.compile(r"(?i)(?<=\w)-t[-']?$|^-?t-(?=\w)")
_PUNCTUATION_BY_STRENGTH = (".!?…", ";:", ",")

ModerniseFunction = Callable[[str, Sequence[Edit]], ModernisedText]


class TokenSegment(NamedTuple):
    """A token with its original and modern spellings.

    `words` are the words that the tagger receives for it; it takes the tag of words[head_index].
    """

    start: int
    end: int
    form: str
    modern: str
    words: tuple[str, ...]
    head_index: int


SegmentedSentence = list[TokenSegment]


def get_sentence_words(sentence: SegmentedSentence) -> tuple[str, ...]:
    """Return the words that the tagger receives for `sentence`."""
    return tuple([word for segment in sentence for word in segment.words])


def iter_head_indices(sentence: SegmentedSentence) -> Iterator[tuple[TokenSegment, int]]:
    """Yield each segment with the index of its head word in `get_sentence_words(sentence)`."""
    first_word_index = 0
    for segment in sentence:
        yield segment, first_word_index + segment.head_index
        first_word_index += len(segment.words)


@lru_cache(maxsize=20_000)
def split_modern_form(modern: str) -> tuple[tuple[str, ...], int]:
    """Return the words of a token's `modern` spelling, and the index of the head word.

    One token may be several modern words: "tresgrand" is tagged as "grand".
    """
    text = _EUPHONIC_T.sub(
        lambda match: "" if match.start() else "-t-", " ".join(normalise_typography(modern).split())
    )
    if text.lower().startswith("très-") and text[5:]:
        text = text.replace("-", " ", 1)
    if " " not in text and "'" not in text[:-1]:
        return (text.removesuffix("-") or "-",), 0
    # The hyphen of "-t'en" is not a token.
    stripped_text = text.lstrip("-")
    words = [stripped_text[start:end] for start, end in iter_token_spans(stripped_text)]
    word_indices = [index for index, word in enumerate(words) if word[0].isalnum()]
    return (tuple(words), word_indices[-1]) if word_indices and len(words) < 8 else ((text,), 0)


def _build_segment(start: int, end: int, form: str, modern: str) -> TokenSegment:
    return TokenSegment(start, end, form, modern, *split_modern_form(modern))


def _split_sentences(
    segments: SegmentedSentence, start_offsets: Sequence[int], text: str
) -> Iterator[SegmentedSentence]:
    """Group `segments` into sentences; `start_offsets` are theirs in the modern `text`."""
    break_indices = {bisect_left(start_offsets, offset) for offset in find_sentence_breaks(text)}
    for first, last in pairwise(sorted({0, *break_indices, len(segments)})):
        while last - first > MAX_SENTENCE_TOKEN_COUNT:
            split_indices = range(
                first + MAX_SENTENCE_TOKEN_COUNT, first + MAX_SENTENCE_TOKEN_COUNT // 4, -1
            )
            punctuation_indices = (
                index
                for marks in _PUNCTUATION_BY_STRENGTH
                for index in split_indices
                if segments[index - 1].form in marks
            )
            split_index = next(punctuation_indices, split_indices[0])
            yield segments[first:split_index]
            first = split_index
        yield segments[first:last]


def _split_blocks(text: str) -> Iterator[tuple[int, str]]:
    start = 0
    while start < len(text):
        end = start + BLOCK_LENGTH
        if end < len(text):
            matches = (
                match.match(text, start + BLOCK_LENGTH // 2, end) for match in _BLOCK_END_PATTERNS
            )
            end = next((match.end() for match in matches if match), end)
        yield start, text[start:end]
        start = end


def _tokenise_early_modern(text: str) -> Iterator[tuple[int, int]]:
    for start, end in iter_token_spans(text):
        if "-" in text[start + 1 : end]:
            split_offsets = [
                start + match.start() for match in _EARLY_MODERN_SPLIT.finditer(text[start:end])
            ]
            yield from pairwise([start, *split_offsets, end])
        else:
            yield start, end


def slice_edits(edits: Sequence[Edit], start: int, end: int) -> list[Edit]:
    """Return the sorted `edits` that lie between `start` and `end`, relative to `start`."""
    first, last = (
        bisect_left(edits, offset, key=lambda edit: edit.start) for offset in (start, end)
    )
    return [edit.shift_by(-start) for edit in edits[first:last] if edit.end <= end]


def _align_tokens(block: str, modernised: ModernisedText) -> Iterator[tuple[int, int, int, int]]:
    """Yield each token's start and end in `block`, then its start and end in the modern text."""
    modern_spans = list(_tokenise_early_modern(modernised.text))
    original_starts = [
        modernised.to_original_offset(modern_start) for modern_start, _ in modern_spans
    ]
    previous_end, merged_start = 0, None
    for (modern_start, modern_end), start, next_start in zip(
        modern_spans, original_starts, [*original_starts[1:], len(block)], strict=False
    ):
        merged_start = modern_start if merged_start is None else merged_start
        end = max(previous_end, modernised.to_original_offset(modern_end))
        # Characters that the normaliser deletes stay with their word: the hyphen of "tres-humble".
        while end < next_start and not block[end].isspace():
            end += 1
        while start > previous_end and not block[start - 1].isspace():
            start -= 1
        original_text = block[max(start, previous_end) : end]
        if form := original_text.strip():  # otherwise, a word that a correction has added
            start = end - len(original_text.lstrip())
            previous_end = start + len(form)
            yield start, previous_end, merged_start, modern_end
            merged_start = None


def segment_text(
    text: str, modernise: ModerniseFunction | None, decided: Sequence[Edit] = ()
) -> Iterator[list[SegmentedSentence]]:
    """Yield the sentences of each block of `text`.

    Tokens are modern words: "lors que" is one, "lhomme" is two.
    """
    for offset, block in _split_blocks(text):
        if modernise:
            modernised = modernise(block, slice_edits(decided, offset, offset + len(block)))
            modern_text, aligned_spans = modernised.text, list(_align_tokens(block, modernised))
        else:
            modern_text, aligned_spans = (
                block,
                [(start, end, start, end) for start, end in iter_token_spans(block)],
            )
        segments = [
            _build_segment(
                offset + start, offset + end, block[start:end], modern_text[modern_start:modern_end]
            )
            for start, end, modern_start, modern_end in aligned_spans
        ]
        yield list(
            _split_sentences(
                segments, [modern_start for _, _, modern_start, _ in aligned_spans], modern_text
            )
        )


def _batch_passages(passages: Iterable[Sequence[str]]) -> Iterator[list[Sequence[str]]]:
    """Yield batches of about BLOCK_LENGTH characters, split after a full stop if possible."""
    batch: list[Sequence[str]] = []
    batch_length = 0
    for passage in passages:
        first_index = 0
        for index, form in enumerate(passage, 1):
            batch_length += len(form) + 1
            if batch_length > BLOCK_LENGTH and (
                form in _PUNCTUATION_BY_STRENGTH[0]
                or index == len(passage)
                or batch_length > 2 * BLOCK_LENGTH
            ):
                yield [*batch, passage[first_index:index]]
                batch, batch_length, first_index = [], 0, index
        if first_index < len(passage):
            batch.append(passage[first_index:])
    yield batch


def _join_passages(passages: list[Sequence[str]]) -> tuple[str, list[tuple[int, int]]]:
    """Return the tokens as running text, which the normaliser expects, and their spans in it."""
    parts, spans, text_length = [], [], 0
    for passage in passages:
        previous_form = ""
        for form in passage:
            form = " ".join(form.split())
            is_attached = previous_form[-1:] in APOSTROPHES or (
                form[:1] == "-" and form[1:2].isalpha()
            )
            space = "" if is_attached or form in (",", ".") else " "
            separator = space if previous_form else "\n\n"
            parts.append(separator + form)
            start = text_length + len(separator)
            text_length = start + len(form)
            spans.append((start, text_length))
            previous_form = form or " "
    return "".join(parts), spans


def segment_tokens(
    passages: Iterable[Sequence[str]], modernise: ModerniseFunction | None
) -> Iterator[list[SegmentedSentence]]:
    """Yield the sentences of each batch of tokenised `passages`.

    Offsets refer to the concatenation of all the tokens, each followed by one separator character.
    """
    offset = 0
    for batch in _batch_passages(passages):
        text, spans = _join_passages(batch)
        modernised = modernise(text, ()) if modernise else None
        modern_text = modernised.text if modernised else text
        segments, start_offsets = [], []
        for form, span in zip((form for passage in batch for form in passage), spans, strict=True):
            start, end = map(modernised.to_modern_offset, span) if modernised else span
            segments.append(
                _build_segment(
                    offset, offset + len(form), form, modern_text[start:end].strip() or form
                )
            )
            start_offsets.append(start)
            offset += len(form) + 1
        yield list(_split_sentences(segments, start_offsets, modern_text))
