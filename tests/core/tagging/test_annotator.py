import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from motjuste.errors import MotjusteError
from motjuste.lexicon.forms import Forms
from motjuste.tagging import cattex, segments
from motjuste.tagging.analysis import get_analysis_fields
from motjuste.tagging.annotator import PERIODS, Annotator
from motjuste.tagging.sentences import MAX_SENTENCE_TOKEN_COUNT
from motjuste.text.edits import Edit

TEXT_FRAGMENTS = [
    *("eſtoit", "Roy", "l’", "homme", "lhomme", "lors que", "tres-humble", "dit-il", "a-t-on"),
    *("luy-meſme", "con¬\nnoiſſance", "grãd", "q̃", "&", "1649", "IVLES", "ains", "e\u0301"),
    *(" ", " ", " ", "\n", "\r\n", "\n\n", "\t", "\u00a0", ".", ",", "...", "-", "'", '"', "«"),
    *("😀", "👩‍🔬", "İ", "ß", "ǅ", "\u00ad", "\u200b", "\x00", "_", "§", "中"),
]


@pytest.fixture(scope="module")
def annotator():
    return Annotator(Forms())


@pytest.fixture(scope="module")
def annotate(annotator):
    def annotate_text(text, period="early-modern", **options):
        return [
            token for sentence in annotator.annotate(text, period, **options) for token in sentence
        ]

    return annotate_text


@pytest.fixture(scope="module")
def annotate_marked_token(annotate):
    """Return a function that annotates the token between square brackets."""

    def find_marked_annotation(text, *arguments):
        annotations = annotate(text.replace("[", "").replace("]", ""), *arguments)
        return next(token for token in annotations if token.start == text.index("["))

    return find_marked_annotation


def test_an_early_modern_sentence_gets_cattex_and_its_ud_equivalent(annotate):
    annotations = annotate("Le Roy eſtoit allé au Louure.")
    assert [(token.form, token.lemma, token.pos, token.upos) for token in annotations] == [
        ("Le", "le", "DETdef", "DET"),
        ("Roy", "roi", "NOMcom", "NOUN"),
        ("eſtoit", "être", "VERcjg", "AUX"),
        ("allé", "aller", "VERppe", "VERB"),
        ("au", "à_le", "PRE.DETdef", "ADP"),
        ("Louure", "Louvre", "NOMpro", "PROPN"),
        (".", ".", "PONfrt", "PUNCT"),
    ]
    assert annotations[2].modern == "était"
    assert annotations[2].morph == "MODE=ind|TEMPS=ipf|PERS.=3|NOMB.=s"
    assert annotations[2].feats == "Mood=Ind|Number=Sing|Person=3|Tense=Imp|VerbForm=Fin"


def test_modern_text_gets_ud_tags(annotate):
    annotations = annotate("Marie a fermé les portes.", "modern")
    assert [token.pos for token in annotations] == ["PROPN", "AUX", "VERB", "DET", "NOUN", "PUNCT"]
    assert [token.lemma for token in annotations] == [
        "Marie",
        "avoir",
        "fermer",
        "le",
        "porte",
        ".",
    ]
    assert annotations[4].morph == annotations[4].feats == "Gender=Fem|Number=Plur"


@pytest.mark.parametrize(
    ("text", "lemma", "tag"),
    [
        ("Il [porte] la lettre.", "porter", "VERcjg"),
        ("Il ouurit la [porte].", "porte", "NOMcom"),
        ("Ie n’[en] veux point.", "en", "PROadv"),
        ("Il demeure [en] France.", "en", "PRE"),
        ("Ie croy [que] vous mentez.", "que", "CONsub"),
        ("Voicy la lettre [que] i’ay receuë.", "que", "PROrel"),
        ("[Il] faut partir.", "il", "PROimp"),
        ("Il y alla luy[-meſme].", "même", "ADJind"),
        ("Ie ne le vis [oncques].", "onques", "ADVgen"),
        ("Il vint voir [ledict] ſeigneur.", "ledit", "DETcom"),
        ("C’eſt le lieu [auquel] il mourut.", "à_lequel", "PRE.PROrel"),
        ("Son [pére] eſt mort.", "père", "NOMcom"),
        ("Ils furent tous [bleſſez].", "blesser", "VERppe"),
        ("Ils [guerdonnoient] les ſoldats.", "guerdonner", "VERcjg"),
        ("On attend ſon [arrivée].", "arrivée", "NOMcom"),
        ("Adieu, [Mademoiſelle].", "mademoiselle", "NOMcom"),
        ("Il parle à [MAZARIN].", "Mazarin", "NOMpro"),
        ("Le Duc d’[Orleans] y vint.", "Orléans", "NOMpro"),
        ("Il fera voir [Liſandre] innocent.", "Lisandre", "NOMpro"),
        ("Où veut-on que i’[aille] ?", "aller", "VERcjg"),
        ("La [Comteſſe] y vint.", "comtesse", "NOMcom"),
        ("Il revint d’[Egypte].", "Égypte", "NOMpro"),
        ("Le marchand [portoet] du drap.", "porter", "VERcjg"),
        ("Ilz [revyndrent] au port.", "revenir", "VERcjg"),
        ("Il a [chantey] la messe.", "chanter", "VERppe"),
        ("Il vendit son [chevall].", "cheval", "NOMcom"),
        ("Il [achapta] du pain.", "acheter", "VERcjg"),
        ("Ilz [fretillonnerent] tout le jour.", "fretillonner", "VERcjg"),
        ("Et dit ledit [requerant] que il a payé.", "requérant", "NOMcom"),
        ("Il eut deux [courtyllz].", "courtil", "NOMcom"),
        ("Il parle à sa [fame].", "femme", "NOMcom"),
        ("Il mourut le [xxiiie] jour de mars.", "vingt-troisième", "ADJord"),
        ("Il demeure [la] ou il naquit.", "là", "ADVgen"),
        ("Il vit [la] ville.", "le", "DETdef"),
        ("Il vint [😀] hier.", "😀", "OUT"),
        ("Il vint [(]hier).", "(", "PONpga"),
    ],
)
def test_a_word_gets_its_lemma_and_cattex_tag(annotate_marked_token, text, lemma, tag):
    annotation = annotate_marked_token(text)
    assert (annotation.lemma, annotation.pos) == (lemma, tag)


@pytest.mark.parametrize(
    ("text", "lemma"),
    [("Je [l’]ai vu.", "le"), ("Elle [les] voit.", "le"), ("Viens, [s’]il pleut.", "si")],
)
def test_a_modern_function_word_gets_its_dictionary_form(annotate_marked_token, text, lemma):
    assert annotate_marked_token(text, "modern").lemma == lemma


@pytest.mark.parametrize("period", PERIODS)
@pytest.mark.parametrize(
    ("text", "lemma"),
    [
        ("Henri [III] régna.", "III"),
        ("Il vécut au [XIXe] siècle.", "XIXe"),
        ("Voyez le chapitre [IV].", "IV"),
        ("Il mourut en [MDCX].", "MDCX"),
        ("[DIX] HOMMES SONT VENUS.", "dix"),
        ("[Le] roi vint.", "le"),
    ],
)
def test_only_a_roman_numeral_keeps_its_capitals(annotate_marked_token, text, lemma, period):
    assert annotate_marked_token(text, period).lemma == lemma


@pytest.mark.parametrize(("noun", "gender"), [("frere", "m"), ("maiſon", "f")])
def test_a_determiner_takes_the_gender_of_its_noun(annotate_marked_token, noun, gender):
    assert (
        annotate_marked_token(f"I’ay veu [voſtre] {noun}.").morph
        == f"PERS.=2|NOMB.=s|GENRE={gender}"
    )


def test_a_hyphen_that_the_normaliser_drops_stays_in_a_token(annotate):
    assert [token.form for token in annotate("Voſtre tres-humble")][1:] == ["tres-", "humble"]


def test_a_token_with_a_leading_hyphen_is_split_into_words():
    assert segments.split_modern_form("-t'en") == (("t'", "en"), 1)


def test_a_guessed_lemma_has_the_lowest_confidence(annotate):
    annotations = annotate("Ils guerdonnoient les ſoldats du Roy.")
    assert min(annotations, key=lambda token: token.confidence).form == "guerdonnoient"


def test_corrections_and_decisions_override_the_normaliser(annotate):
    text = "Il aime les François & les Anglois."
    annotations = annotate(
        text, corrections={"Anglois": "Anglaises"}, decided=[Edit(12, 20, "Francs")]
    )
    assert [token.modern for token in annotations[3:7]] == ["Francs", "et", "les", "Anglaises"]


@pytest.mark.parametrize(
    "kept_spelling", ["Roy", "Royne", "&", "ſçauoient", "eſtoit", "eſté", "Eſtant"]
)
def test_a_spelling_that_is_kept_does_not_change_the_lemma(annotate, kept_spelling):
    text = "Eſtant à Paris, le Roy & la Royne ſçauoient qu’il eſtoit las, car il a eſté malade."
    annotations = annotate(text, corrections={kept_spelling: kept_spelling})
    assert kept_spelling in [token.modern for token in annotations]
    assert [(token.lemma, token.pos) for token in annotations] == [
        (token.lemma, token.pos) for token in annotate(text)
    ]


def test_a_decision_applies_in_a_later_block(annotate, monkeypatch):
    monkeypatch.setattr(segments, "BLOCK_LENGTH", 40)
    text = "Il eſtoit venu.\n\n" * 6
    start = text.rindex("eſtoit")
    annotations = annotate(text, decided=[Edit(start, start + 6, "sera")])
    assert [token.modern for token in annotations if token.form == "eſtoit"] == ["était"] * 5 + [
        "sera"
    ]


def test_external_tags_determine_the_lemmas(annotate):
    class NounTagger:
        def tag_sentences(self, sentences):
            return [[("NOMcom", 0.5)] * len(words) for words in sentences]

    annotation = annotate("Tu portes", tagger=NounTagger())[1]
    assert (annotation.lemma, annotation.pos, annotation.confidence) == ("porte", "NOMcom", 0.5)


@pytest.mark.parametrize("period", PERIODS)
@pytest.mark.parametrize("text", ["", " \n\n\t"])
def test_an_empty_text_has_no_sentence(annotator, text, period):
    assert list(annotator.annotate(text, period)) == []
    assert list(annotator.annotate_tokens([[]], period)) == []


def test_an_unknown_period_is_rejected(annotator):
    with pytest.raises(MotjusteError, match="early-modern, modern"):
        annotator.annotate("Il vint.", "medieval")


@pytest.mark.parametrize("period", PERIODS)
def test_a_very_long_sentence_is_split_at_punctuation(annotator, period):
    sentences = list(annotator.annotate("il vint dans la ville, " * 100, period))
    assert sum(map(len, sentences)) == 600
    assert all(
        len(sentence) <= MAX_SENTENCE_TOKEN_COUNT and sentence[-1].form == ","
        for sentence in sentences
    )


def test_a_very_long_word_is_one_token(annotate):
    assert [token.end for token in annotate("ab" * 2_000)] == [4_000]


@pytest.mark.parametrize("period", PERIODS)
def test_batching_with_longer_sentences_does_not_change_the_tags(annotate, period):
    short_sentence = "La garde le ferme."
    unbatched = annotate(short_sentence, period)
    batched = annotate(f"{short_sentence}\n\n{'Il vint, & il parla, ' * 9}", period)
    assert list(map(get_analysis_fields, unbatched)) == list(
        map(get_analysis_fields, batched[: len(unbatched)])
    )
    assert [token.confidence for token in unbatched] == pytest.approx(
        [token.confidence for token in batched[:5]], abs=0.03
    )


@settings(max_examples=80)
@given(
    st.lists(st.sampled_from(TEXT_FRAGMENTS), max_size=14).map("".join), st.sampled_from(PERIODS)
)
def test_tokens_are_ordered_and_cover_every_letter(annotate, text, period):
    previous_end = 0
    for token in annotate(text, period):
        assert previous_end <= token.start < token.end
        assert not any(map(str.isalnum, text[previous_end : token.start]))
        assert text[token.start : token.end] == token.form
        assert token.lemma
        assert 0 <= token.confidence <= 1
        assert period == "modern" or token.pos in cattex.CATTEX_TAGS
        previous_end = token.end
    assert not any(map(str.isalnum, text[previous_end:]))


TOKENS = st.lists(st.sampled_from(TEXT_FRAGMENTS), min_size=1, max_size=2).map("".join)


@settings(max_examples=80)
@given(st.lists(st.lists(TOKENS, max_size=6), max_size=3), st.sampled_from(PERIODS))
def test_pretokenised_input_keeps_its_tokens(annotator, passages, period):
    annotations = [
        token for sentence in annotator.annotate_tokens(passages, period) for token in sentence
    ]
    forms = [form for passage in passages for form in passage]
    assert [token.form for token in annotations] == forms
    assert [" ".join(forms)[token.start : token.end] for token in annotations] == forms
