"""Post-process the predictions for the gaps inside compounds."""

from motjuste.lexicon.forms import Forms
from motjuste.normalisation.changes import RULE_CONFIDENCE, ParagraphPredictions, SpellingPrediction

_PRONOUNS = ("il", "elle", "on")
_DEMONSTRATIVES = ("celui", "celle", "ceux", "celles")
_MIN_JOINED_ZIPF = 3


def complete_compound_hyphens(predictions: ParagraphPredictions, forms: Forms) -> None:
    """Add the second hyphen around "à" where one was predicted: "c’est-à-dire", "vis-à-vis".

    The first hyphen is removed if the three words form no compound: "fermez à vis".
    """
    _, tokens, gaps = predictions.paragraph
    for index, prediction in list(predictions.gaps.items()):
        for middle_index, other_gap_index in ((index - 1, index - 1), (index, index + 1)):
            is_other_gap_space = 0 < other_gap_index < len(tokens) and gaps[other_gap_index] == " "
            adds_hyphen = prediction.text == "-" and gaps[index] != "-"
            if adds_hyphen and tokens[middle_index].key == "à" and is_other_gap_space:
                left_word = predictions.get_spelling(middle_index - 1)
                word = f"{left_word}-à-{predictions.get_spelling(middle_index + 1)}"
                if word in forms or f"c'{word}" in forms:
                    predictions.gaps[other_gap_index] = SpellingPrediction(
                        "-", prediction.confidence, (" ",)
                    )
                else:
                    predictions.gaps.pop(index, None)


def hyphenate_demonstratives(predictions: ParagraphPredictions) -> None:
    """Join a respelled "là" or "ci" to the pronoun before it: "celle la", "ceux cy"."""
    gaps = predictions.paragraph.gaps
    for index, word in predictions.words.items():
        is_particle = word.text in ("là", "ci") and gaps[index] == " " and gaps[index + 1] != "-"
        if is_particle and index and predictions.get_spelling(index - 1) in _DEMONSTRATIVES:
            predictions.gaps[index] = SpellingPrediction("-", word.confidence, (" ",))


def join_drop_capital(predictions: ParagraphPredictions, forms: Forms) -> None:
    """Join a paragraph's drop capital to the rest of its word: "M ONSEIGNEUR", "I L"."""
    _, tokens, gaps = predictions.paragraph
    if len(tokens) < 3 or len(tokens[0].text) > 1 or gaps[1] != " " or not tokens[1].text.isupper():
        return
    initial, remainder = tokens[:2]
    word = initial.key + remainder.key
    is_word_pair = initial.key in "aàoôy" or (len(remainder.key) > 1 and remainder.key in forms)
    if initial.shape == "A" and forms.get_zipf(word) >= _MIN_JOINED_ZIPF and not is_word_pair:
        predictions.discard_range(0, 1)
        predictions.gaps[1] = SpellingPrediction("", RULE_CONFIDENCE, (" ",))
        predictions.joined_words[1] = word


def insert_euphonic_t(predictions: ParagraphPredictions, forms: Forms) -> None:
    """Insert the t of "a-t-il", pronounced long before it was written: "a-il", "dira-on"."""
    _, tokens, gaps = predictions.paragraph
    for index in [i for i, token in enumerate(tokens) if token.key in _PRONOUNS and i]:
        gap = predictions.gaps.get(index, SpellingPrediction(gaps[index]))
        verb = predictions.get_spelling(index - 1)
        is_hiatus = gap.text == "-" and verb[-1] in "ae"
        if is_hiatus and any(entry.morph.person == "3" for entry in forms.get_readings(verb)):
            predictions.gaps[index] = SpellingPrediction(
                "-t-", gap.confidence, ("-", *gap.alternatives)
            )


def mark_compound_gaps(predictions: ParagraphPredictions, forms: Forms) -> None:
    """Mark the gaps inside a word: "aujourd’huy", "peut-eſtre", "iuſques à"."""
    _, tokens, gaps = predictions.paragraph
    for changed_index in predictions.words:
        for index in (changed_index, changed_index + 1):
            if not 0 < index < len(tokens) or tokens[index].is_fixed:
                continue
            gap, left_spelling = gaps[index], predictions.get_spelling(index - 1)
            if gap == " ":
                is_inside_word = left_spelling[-1] == "'" and tokens[index - 1].key[-1] != "'"
            else:
                is_inside_word = (
                    left_spelling[-1] in " -"
                    or left_spelling + gap + predictions.get_spelling(index) in forms
                )
            if is_inside_word:
                predictions.compound_gaps.add(index)
