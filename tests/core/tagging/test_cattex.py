import pytest
import torch

from motjuste.lexicon.forms import Forms, Morph, Tense
from motjuste.tagging import cattex
from motjuste.tagging.bilstm import FeatureBatch
from motjuste.tagging.early_modern.analogy import guess_entries
from motjuste.tagging.early_modern.archaisms import ARCHAISMS
from motjuste.tagging.early_modern.respelling import Respeller


@pytest.mark.parametrize(
    ("tag", "morph"),
    [
        *(("VERcjg", Morph(tense, "2", "", "p")) for tense in cattex.TENSES_BY_VERB_TAG["VERcjg"]),
        ("VERppe", Morph("K", "", "f", "p")),
        ("VERinf", Morph("W")),
        ("NOMcom", Morph(number="s")),
        ("PROper", Morph("", "3", "f", "s")),
        ("ADVgen", Morph()),
    ],
)
def test_formatting_then_parsing_a_morphology_round_trips(tag, morph):
    assert cattex.parse_morph(tag, cattex.format_morph(tag, morph)) == morph


@pytest.mark.parametrize(
    ("pos", "morph", "words"),
    [
        ("VERcjg", "MODE=con|PERS.=1|NOMB.=s", "verb conjugated conditional first person singular"),
        ("PRE.DETdef", "NOMB.=p|GENRE=x", "preposition determiner definite article plural"),
        ("VERB", "Gender=Fem|Tense=Past|VerbForm=Part", "verb past participle feminine"),
    ],
)
def test_a_tag_is_described_by_readable_components(pos, morph, words):
    assert " ".join(part.value for part in cattex.describe_tag(pos, morph)) == words


def test_every_tag_has_known_components():
    for tag in cattex.CATTEX_TAGS:
        assert (
            set() < set(cattex.describe_tag(tag, cattex.EMPTY_MORPH)) <= set(cattex.TAG_COMPONENTS)
        )


def test_the_tags_of_archaisms_are_those_of_cattex():
    assert {archaism.tag for archaism in ARCHAISMS.values()} <= {"", *cattex.CATTEX_TAGS}


@pytest.mark.parametrize(
    ("old", "modern"),
    [
        ("siécle", "siècle"),
        ("isle", "île"),
        ("tems", "temps"),
        ("apella", "appela"),
        ("fueilles", "feuilles"),
        ("caressoit", "caressait"),
        ("umbre", "ombre"),
        ("pensers", None),
        ("xqzw", None),
    ],
)
def test_the_best_respelling_of_an_old_form_is_its_modern_word(old, modern):
    respellings = Respeller(Forms()).find_respellings(old)
    assert (respellings[0].form if respellings else None) == modern


@pytest.mark.parametrize(
    ("form", "pos", "tenses", "lemma"),
    [
        ("cuydoyent", "VERB", cattex.TENSES_BY_VERB_TAG["VERcjg"], "cuider"),
        ("meurdrissoit", "VERB", cattex.TENSES_BY_VERB_TAG["VERcjg"], "meurdrir"),
        ("guerdonnez", "VERB", (Tense.PAST_PARTICIPLE,), "guerdonner"),
        ("convoiteuses", "ADJ", (), "convoiteux"),
        ("annates", "NOUN", (), "annate"),
    ],
)
def test_an_obsolete_word_gets_a_lemma_from_its_ending(form, pos, tenses, lemma):
    assert {entry.lemma for entry in guess_entries(form, pos, tenses, Forms())} == {lemma}


@torch.no_grad()
def test_padding_does_not_change_lstm_states():
    torch.manual_seed(0)
    lstm = torch.nn.LSTM(3, 4, batch_first=True, bidirectional=True)
    inputs, lengths = torch.randn(3, 5, 3), [5, 2, 1]
    states = FeatureBatch.from_sentences([[[0]] * length for length in lengths]).run_bilstm(
        lstm, inputs
    )
    for row, length in enumerate(lengths):
        torch.testing.assert_close(states[row, :length], lstm(inputs[row, :length])[0])
