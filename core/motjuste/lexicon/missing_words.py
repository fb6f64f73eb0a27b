"""Current words that the lexicon has only inside expressions, or not at all."""

from motjuste.text.words import parse_word_set

WORDS_OUTSIDE_LEXICON = parse_word_set(
    """au aux auquel auxquels auxquelles duquel desquels desquelles quant delà ci vingts tandis
    parce statu etc km kg cm mm ml cl min priori posteriori fortiori contrario facto extremis
    extenso situ vitro capita hoc quo versa cetera cætera ipso sine qua"""
)
