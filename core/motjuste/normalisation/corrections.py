"""Apply the user's corrections, which override the model's predictions."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from motjuste.normalisation.changes import Change, ParagraphPredictions
from motjuste.normalisation.keys import restore_formatting, strip_formatting, to_lookup_key
from motjuste.normalisation.legal_abbreviations import LEGAL_ABBREVIATIONS
from motjuste.normalisation.tokenisation import (
    SpellingToken,
    TokenisedParagraph,
    tokenise_paragraph,
)
from motjuste.text.edits import Edit
from motjuste.text.letters import normalise_typography
from motjuste.text.provenance import Origin


def _build_match_key(tokens: Sequence[SpellingToken], gaps: Sequence[str]) -> str:
    """Join the keys of `tokens` and their `gaps`, ignoring typography."""
    return "".join(
        token.key + (" " if gap.isspace() else normalise_typography(gap.strip()))
        for token, gap in zip(tokens, [*gaps, ""], strict=True)
    )


class CorrectionMatcher:
    """Match corrected forms regardless of case, long s, apostrophes and line breaks."""

    def __init__(self, corrections: Iterable[tuple[str, str]]) -> None:
        self._spellings: dict[str, str | None] = {}
        self._lengths_by_first_key: dict[str, set[int]] = {}
        corrections = list(corrections)
        # The full stop of "led." is part of its token, which a correction of "led" must match too.
        abbreviations = [
            (f"{form}.", f"{spelling}.")
            for form, spelling in corrections
            if f"{to_lookup_key(form)}." in LEGAL_ABBREVIATIONS
        ]
        for form, spelling in (*abbreviations, *corrections):
            # A letter at the end keeps the apostrophe of "lors qu’" on its word.
            sentinel = "a" if normalise_typography(form).endswith("'") else " a"
            _, tokens, gaps = tokenise_paragraph(form + sentinel, lambda _: False)
            if tokens := tokens[:-1]:
                self._lengths_by_first_key.setdefault(tokens[0].key, set()).add(len(tokens))
                is_protected = normalise_typography(spelling) == normalise_typography(form)
                match_key = _build_match_key(tokens, gaps[1:-2])
                self._spellings[match_key] = (
                    None if is_protected else strip_formatting(form, spelling)
                )

    @staticmethod
    def from_mapping(corrections: Mapping[str, str]) -> "CorrectionMatcher":
        """Return a cached matcher, so that `corrections` is compiled once for all paragraphs."""
        return _compile_cached(tuple(corrections.items()))

    def _find_matches(self, paragraph: TokenisedParagraph) -> Iterator[tuple[int, int, str | None]]:
        """Yield each match's first and last token index, and its spelling (None if protected)."""
        _, tokens, gaps = paragraph
        end = 0
        for first, token in enumerate(tokens):
            if first < end or token.key not in self._lengths_by_first_key:
                continue
            for length in sorted(self._lengths_by_first_key[token.key], reverse=True):
                words = tokens[first : first + length]
                match_key = _build_match_key(words, gaps[first + 1 : first + len(words)])
                if match_key in self._spellings:
                    end = first + len(words)
                    yield first, end - 1, self._spellings[match_key]
                    break

    def apply_corrections(self, text: str, predictions: ParagraphPredictions) -> list[Change]:
        """Return the user's changes, and remove the matched tokens from `predictions`.

        A protected word has a change only if it overrules a prediction, which an edition records.
        """
        offsets = predictions.paragraph.compute_offsets()
        corrected_changes = []
        for first, last, spelling in self._find_matches(predictions.paragraph):
            has_prediction = (
                any(
                    index in predictions.words or index in predictions.gaps
                    for index in range(first, last + 1)
                )
                or last + 1 in predictions.gaps
            )
            predictions.discard_range(first, last)
            start, end = offsets[2 * first + 1], offsets[2 * last + 2]
            original = text[start:end]
            replacement = original if spelling is None else restore_formatting(original, spelling)
            if has_prediction or replacement != original:
                edit = Edit(start, end, replacement)
                corrected_changes.append(Change(edit, 1.0, (), False, Origin.CORRECTION))
        return corrected_changes


_compile_cached = lru_cache(maxsize=2)(CorrectionMatcher)
