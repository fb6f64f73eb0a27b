import pytest
from hypothesis import given
from hypothesis import strategies as st

from motjuste.lexicon.forms import get_lexicon
from motjuste.normalisation.changes import SpellingPrediction
from motjuste.normalisation.guess_validation import validate_guess
from motjuste.normalisation.irregular_spellings import find_irregular_spellings
from motjuste.normalisation.keys import split_spelling
from motjuste.normalisation.letter_rules import derive_spellings
from motjuste.text.edits import apply_edits


def normalise_to_text(normaliser, text, level="modernised"):
    return apply_edits(text, [change.edit for change in normaliser.normalise_text(text, level)])


@pytest.mark.parametrize(
    ("original", "expected"),
    [
        ("Les cieus eſtoient gracieus aus oiſeaus.", "Les cieux étaient gracieux aux oiseaux."),
        ("Le trionfe du filoſofe eſt ardant.", "Le triomphe du philosophe est ardent."),
        ("Ie penſoye que ie mourroi.", "Je pensais que je mourrais."),
        ("Ie chanteroy ſi ie pouuoy.", "Je chanterais si je pouvais."),
        ("Ils ſurprindrent ceulx qui reuindrent.", "Ils surprirent ceux qui revinrent."),
        ("Il a entreprins ce qu’ils feirent.", "Il a entrepris ce qu’ils firent."),
        ("Il cuydoit qu’on luy bailloit tout.", "Il cuidait qu’on lui baillait tout."),
        ("La ville fut bruſlee & ſaccagee.", "La ville fut brûlée et saccagée."),
        ("Il cerchoit les fueillages.", "Il cherchait les feuillages."),
        ("Le mo\u0305de eſt gra\u0305d.", "Le monde est grand."),
        ("L’an M\u0305 eſtoit paſſé.", "L’an M\u0305 était passé."),
        ("Il eſt ſeigneur dud. lieu.", "Il est seigneur dudit lieu."),
        ("Il vend leſd. terres & leſd. cheuaulx.", "Il vend lesdites terres et lesdits chevaux."),
        ("Il eſt auec led. Pierre.", "Il est avec ledit Pierre."),
        ("La cour eſtoit plaine de gens.", "La cour était pleine de gens."),
        ("Il eſtoit en plaine mer.", "Il était en pleine mer."),
        ("Il veit la plaine de France.", "Il vit la plaine de France."),
        ("I’entens ſa vois, ie la vois.", "J’entends sa voix, je la vois."),
        ("Il eſt ſans taſche.", "Il est sans tache."),
        ("Il aimoit Penelope & Eole.", "Il aimait Pénélope et Éole."),
        ("LA PREMIE’RE RE’PONSE DV ROY", "LA PREMIÈRE RÉPONSE DU ROI"),
        (
            "Il priſt le chemin qu’on vouloit qu’il priſt.",
            "Il prit le chemin qu’on voulait qu’il prît.",
        ),
        ("Il n’auoit peu venir.", "Il n’avait pu venir."),
        ("Il auoit peu de bien.", "Il avait peu de bien."),
        ("Il aimoit celle la & ceux cy.", "Il aimait celle-là et ceux-ci."),
        ("Il auoit peutêtre raiſon.", "Il avait peut-être raison."),
        ("Il eſtoit pres du Pole & de l’Ocean.", "Il était près du Pôle et de l’Océan."),
        ("Il partit de Bithinie pour l’Eubee.", "Il partit de Bithynie pour l’Eubée."),
        ("Il lessa son beuuraige a la paroesse.", "Il laissa son breuvage à la paroisse."),
        (
            "Il diſoit vobis, puis peccatorum au hazard.",
            "Il disait vobis, puis peccatorum au hasard.",
        ),
        ("M ADAME, ie ſuis icy.", "MADAME, je suis ici."),
    ],
)
def test_sixteenth_century_spelling_is_modernised(normaliser, original, expected):
    assert normalise_to_text(normaliser, original) == expected


@pytest.mark.parametrize(
    ("original", "expected"),
    [
        ("Il eſtoit le fils de François.", "François"),
        ("Ie le ſçay, reſpondit François, & m’en vay.", "François"),
        ("Quand François vint, il eſtoit tard.", "François"),
        ("Il prioit S. François, & pleuroit.", "François"),
        ("Il voyoit Pierre & François.", "François"),
        ("Il y auoit beaucoup de François.", "Français"),
        ("Il voyoit Anglois & François.", "Français"),
        ("Il deuint François.", "Français"),
    ],
)
def test_the_context_tells_the_forename_from_the_nationality(normaliser, original, expected):
    assert expected in normalise_to_text(normaliser, original)


def test_regularisation_expands_abbreviations_and_keeps_the_spelling(normaliser):
    original = "Noſtred. ſeigneur print lad. cha\u0305bre."
    expected = "Nostredit seigneur print ladite chambre."
    assert normalise_to_text(normaliser, original, "regularised") == expected


@pytest.mark.parametrize(
    "text",
    [
        "Il a changé la led. Elle brille.",
        "Il rentre au bled avec un reprint.",
        "Il pose un ruban led. Elle sourit.",
        "Une ville, plaine de jeux comprise.",
        "WE'RE THE CHAMPIONS",
    ],
)
def test_modern_homographs_are_unchanged(normaliser, text):
    assert normalise_to_text(normaliser, text) == text


def test_a_name_in_a_modern_text_is_not_modernised(normaliser):
    text = "Elle était déjà là quand il chantait.\n\n" * 60 + "Il l’a dit à la Haye."
    assert normalise_to_text(normaliser, text) == text


def test_a_homograph_is_doubtful_and_offers_the_original(normaliser):
    changes = normaliser.normalise_text("Vne ame plaine d’ennuy.")
    (change,) = [change for change in changes if change.edit.text == "pleine"]
    assert change.doubtful
    assert "plaine" in change.alternatives


def test_accents_are_restored_in_the_modern_paragraphs_of_an_old_text(normaliser):
    old_text = "Il avoit des enfans, & ils étoient contens.\n\n" * 60
    paragraph = "Après le dîner, ma mère a déjà oublié ces chimeriques idées, très chère."
    assert "chimériques" in normalise_to_text(normaliser, old_text + paragraph)


@pytest.mark.parametrize(
    ("key", "letter_rewrite", "guess", "expected"),
    [
        ("cieus", "cieus", "sioux", "cieux"),
        ("enfueillant", "enfueillant", "enculant", "enfeuillant"),
        ("esgrauignoit", "égravignait", "égratignait", "esgravignait"),
        ("co\u0303tumelie", "contumélie", "contumace", "contumelie"),
        ("debteurs", "deteurs", "détours", "debteurs"),
        ("quinquagene", "quinquagène", "quinqua gène", "quinquagene"),
        ("obitz", "obits", "hobbys", "obits"),
    ],
)
def test_an_unexplained_weak_guess_is_only_an_alternative(key, letter_rewrite, guess, expected):
    prediction = validate_guess(key, letter_rewrite, False, SpellingPrediction(guess, 0.3))
    assert (prediction.text, prediction.confidence) == (expected, 0.3)
    assert guess in prediction.alternatives


@pytest.mark.parametrize(
    ("key", "guess", "confidence"),
    [("nepueux", "neveux", 0.1), ("fuiuant", "suivant", 0.6), ("sangots", "sanglots", 0.6)],
)
def test_an_explained_guess_is_kept(key, guess, confidence):
    assert validate_guess(key, key, False, SpellingPrediction(guess, confidence)).text == guess


def test_a_weak_guess_does_not_replace_a_name():
    guess = SpellingPrediction("coiffe", 0.4)
    assert validate_guess("cayphe", "caiphe", True, guess).text == "cayphe"


@given(st.text("aceilnorstuvyzé\u0303", min_size=1, max_size=9))
def test_derived_spellings_are_lexicon_words(key):
    assert all(split_spelling(text)[-1] in get_lexicon() for text in derive_spellings(key))
    assert all(find_irregular_spellings(key))


@pytest.mark.parametrize("form", ["led", "led."])
def test_a_protected_abbreviation_is_unchanged(normaliser, form):
    text = "Il eſt auec led. ſieur."
    changes = normaliser.normalise_text(text, corrections={form: form})
    assert apply_edits(text, [change.edit for change in changes]) == "Il est avec led. sieur."


@pytest.mark.parametrize("word", ["seichee", "trouuee", "Penee", "seroy", "appellees"])
def test_a_word_before_an_abbreviation_stop_has_a_prediction(normaliser, word):
    assert normalise_to_text(normaliser, f"Il eſt {word}. puis").endswith(". puis")
