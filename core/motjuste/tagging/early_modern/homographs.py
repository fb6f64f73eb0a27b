"""Recognise the adverb "là" where a text writes it without its accent."""

from collections.abc import Sequence

from motjuste.text.words import parse_word_set

# Neither the article nor the pronoun "la" can precede these words.
_WORDS_AFTER_ADVERB = parse_word_set(
    ", . ; : ? ! ou où et qui que qu' quand il ils ilz elle elles on je se s' le l' les "
    "un une ung de d' du des à au aux dans dedans dessus dessous sur avec pour sans "
    "est sont était étaient étoit étoient estoit estoient fut furent"
)


def _is_adverb(previous_word: str, next_word: str) -> bool:
    # After a preposition, the pronoun needs an infinitive: "de la partirent" has the adverb.
    if previous_word in ("de", "par") and next_word.endswith(
        ("èrent", "erent", "irent", "drent", "urent")
    ):
        return True
    # An imperative may lack the hyphen before its pronoun: "prenez la, ...".
    return next_word in _WORDS_AFTER_ADVERB and not previous_word.endswith(("ez", "ons"))


def restore_adverb_accents(words: Sequence[str]) -> list[str]:
    """Return the `words` of a sentence, with "là" for each "la" that can only be the adverb."""
    restored_words = list(words)
    for index, word in enumerate(words[:-1]):
        if word in ("la", "La") and _is_adverb(words[index - 1] if index else "", words[index + 1]):
            restored_words[index] = f"{word[0]}à"
    return restored_words
