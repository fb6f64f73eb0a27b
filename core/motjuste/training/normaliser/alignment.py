"""Align the tokens of an original line with those of its normalised form."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache

from motjuste.normalisation.keys import ELLIPSIS, to_skeleton
from motjuste.normalisation.tokenisation import TokenisedParagraph, tokenise_paragraph
from motjuste.normalisation.word_boundaries import NO_SEPARATOR
from motjuste.training.normaliser.examples import EDITED_USES, ExampleUse, NormalisationExample

# The original and normalised token counts of a group: one-to-one, split, join, deletion, insertion.
_GROUP_SIZES = ((1, 1), (1, 2), (1, 3), (1, 4), (2, 1), (1, 0), (0, 1))
_MIN_SIMILARITY = 0.5
_MAX_MISMATCH_LENGTH = 30


def tokenise_line(line: str) -> TokenisedParagraph:
    """Tokenise `line` as the normaliser does."""
    return tokenise_paragraph(line, lambda _: False)


@lru_cache(maxsize=200_000)
def _compute_similarity(old: str, new: str) -> float:
    if old == new:
        return 1.0
    return SequenceMatcher(None, old, new).ratio()


def _find_best_group_sizes(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """Return the group sizes of the minimum-cost alignment, by dynamic programming."""
    best_paths: dict[tuple[int, int], tuple[float, list[tuple[int, int]]]] = {(0, 0): (0.0, [])}
    for old_index in range(len(old) + 1):
        for new_index in range(len(new) + 1):
            cost, group_sizes = best_paths[old_index, new_index]
            for old_count, new_count in _GROUP_SIZES:
                old_group, new_group = (
                    old[old_index : old_index + old_count],
                    new[new_index : new_index + new_count],
                )
                if len(old_group) < old_count or len(new_group) < new_count:
                    continue
                # A split or a join needs non-empty tokens.
                if old_count + new_count > 2 and not all(old_group + new_group):
                    continue
                old_text, new_text = "".join(old_group), "".join(new_group)
                distance = (
                    1 - _compute_similarity(old_text, new_text) if old_count and new_count else 1
                )
                total_cost = (
                    cost + distance * len(old_text + new_text) + 0.6 * (old_count != new_count)
                )
                group_end = old_index + old_count, new_index + new_count
                if group_end not in best_paths or total_cost < best_paths[group_end][0]:
                    best_paths[group_end] = total_cost, [*group_sizes, (old_count, new_count)]
    return best_paths[len(old), len(new)][1]


def _align_token_groups(old: list[str], new: list[str]) -> Iterator[tuple[int, int, int, int]]:
    """Yield (old_index, old_count, new_index, new_count) for each aligned token group."""
    if len(old) == len(new) and min(map(_compute_similarity, old, new), default=1) > 0.6:
        yield from ((old_index, 1, old_index, 1) for old_index in range(len(old)))
        return
    opcodes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    for operation, old_index, old_end, new_index, new_end in opcodes:
        if operation == "equal":
            group_sizes = [(1, 1)] * (old_end - old_index)
        elif max(old_end - old_index, new_end - new_index) <= _MAX_MISMATCH_LENGTH:
            group_sizes = _find_best_group_sizes(old[old_index:old_end], new[new_index:new_end])
        else:
            continue
        for old_count, new_count in group_sizes:
            old_text, new_text = (
                "".join(old[old_index : old_index + old_count]),
                "".join(new[new_index : new_index + new_count]),
            )
            if (
                old_count
                and new_count
                and _compute_similarity(old_text, new_text) >= _MIN_SIMILARITY
            ):
                yield old_index, old_count, new_index, new_count
            old_index, new_index = old_index + old_count, new_index + new_count


def _extract_spelling(
    source: TokenisedParagraph,
    old_index: int,
    target: TokenisedParagraph,
    new_index: int,
    count: int,
) -> str | None:
    """Return the spelling of a source token, aligned with `count` tokens of `target`.

    Return None if the alignment is not a reliable training label.
    """
    token, words = source.tokens[old_index], target.tokens[new_index : new_index + count]
    if token.is_fixed:
        return token.key
    if token.key == ELLIPSIS:
        return words[0].key if words[0].key in (ELLIPSIS, "…") else None
    if not all(word.key[0].isalpha() or word.key == token.key for word in words):
        return None
    # A long s that is still there shows that the editor overlooked the word.
    if "ſ" in token.text and [word.text for word in words] == [token.text]:
        return None
    inner_gaps = [
        " " if gap.isspace() else gap[:1] for gap in target.gaps[new_index + 1 : new_index + count]
    ]
    spelling = "".join(word.key + gap for word, gap in zip(words, [*inner_gaps, ""], strict=True))
    # "ell’est" gives "elle est", and "a-t’il" gives "a-t-il".
    if token.key[-1] == "'" != spelling[-1]:
        return spelling + ("-" if target.gaps[new_index + count] == "-" else " ")
    # "chap." is not spelled out, as its full stop would stay.
    is_abbreviation = old_index + 1 < len(source.tokens) and source.tokens[old_index + 1].key == "."
    if is_abbreviation and len(to_skeleton(spelling)) > len(to_skeleton(token.key)) + 2:
        return None
    return spelling


def align_example(original: str, normalised: str, line_index: int) -> NormalisationExample:
    """Build a training example by aligning `original` with `normalised`."""
    source, target = tokenise_line(original), tokenise_line(normalised)
    old, new = ([to_skeleton(token.key) for token in side.tokens] for side in (source, target))
    spellings: list[str | None] = [None] * len(old)
    gaps: list[str | None] = [None] * len(old)
    previous_group_end = None
    for old_index, old_count, new_index, new_count in _align_token_groups(old, new):
        if previous_group_end == (old_index, new_index) and target.gaps[new_index] in (" ", "-"):
            gaps[old_index] = target.gaps[new_index]
        previous_group_end = old_index + old_count, new_index + new_count
        if old_count == 2:
            gaps[old_index + 1] = NO_SEPARATOR
        else:
            spellings[old_index] = _extract_spelling(
                source, old_index, target, new_index, new_count
            )
    return NormalisationExample(source, spellings, gaps, line_index, EDITED_USES)


def build_identity_example(text: str, line_index: int, uses: ExampleUse) -> NormalisationExample:
    """Build an example whose expected spellings and gaps are those of `text` itself."""
    source = tokenise_line(text)
    return NormalisationExample(
        source, [token.key for token in source.tokens], source.gaps[:-1], line_index, uses
    )
