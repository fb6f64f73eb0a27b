import pytest

from motjuste.lexicon.sense_format import SenseFormatError, parse_sense
from motjuste.lexicon.usage import Register


def parse_substitutes(construction, substitutes, pos="VERB"):
    sense = parse_sense(f"5 | {construction} | glose | {substitutes} | | Il [x].", pos)
    return [
        (
            substitute.lemma,
            [f"{c.preposition} {c.category}".strip() for c in substitute.complements],
        )
        for substitute in sense.substitutes
    ]


def test_a_sense_line_is_parsed_into_its_fields():
    line = "0:5 | se ~ (de N) ; ~ QUE | un sens (classique) | se fier à (litt.) | a, b | Il [y]."
    sense = parse_sense(line, "VERB")
    assert (sense.modern_frequency, sense.early_modern_frequency) == (0, 5)
    assert (sense.gloss, sense.register) == ("un sens", Register.EARLY_MODERN)
    assert sense.constructions[0].markers == {"se"}
    assert sense.constructions[0].complements == (("N", "de", True),)
    assert sense.substitutes == (("se fier", (("N", "à", True),), Register.LITERARY),)
    assert (sense.cues, sense.example) == (("a", "b"), "Il [y].")


@pytest.mark.parametrize(
    ("construction", "substitute", "pos", "expected"),
    [
        ("~ sur N", "escompter", "VERB", ("escompter", ["N"])),
        ("~ N", "venir à bout de", "VERB", ("venir à bout", ["de N"])),
        ("~ à N de INF", "prier", "VERB", ("prier", ["N", "de INF"])),
        ("~ à N de INF", "inviter N à INF", "VERB", ("inviter", ["N", "à INF"])),
        ("~ LOC", "se rendre", "VERB", ("se rendre", ["LOC"])),
        ("~ LOC", "se diriger vers", "VERB", ("se diriger", ["vers N"])),
        ("~ LOC", "gagner N", "VERB", ("gagner", ["N"])),
        ("~ de N", "ravi", "ADJ", ("ravi", ["de N"])),
        ("- ; ~ à N", "proche de", "ADJ", ("proche", ["de N"])),
        ("~ N", "au cours de", "ADP", ("au cours de", ["N"])),
    ],
)
def test_a_substitute_overrides_the_prepositions_of_its_sense(
    construction, substitute, pos, expected
):
    assert parse_substitutes(construction, substitute, pos) == [expected]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("5 | ~ | glose | mot", "expected 6 fields, found 4"),
        ("6 | ~ | glose | mot | | [x]", "invalid frequency"),
        ("5 | N | glose | mot | | [x]", "invalid construction"),
        ("5 | ~ GN | glose | mot | | [x]", "unknown category"),
        ("5 | ~ outre N | glose | mot | | [x]", "unknown preposition"),
        ("5 | ~ | glose | mot (pop.) | | [x]", "unknown label"),
        ("5 | ~ N | glose | priver N de N | | [x]", "more complements"),
    ],
)
def test_an_invalid_line_raises_an_error_with_its_cause(line, message):
    with pytest.raises(SenseFormatError, match=message):
        parse_sense(line, "VERB")
