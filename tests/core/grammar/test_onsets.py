import pytest

from motjuste.grammar.onsets import has_vowel_onset
from motjuste.text.words import parse_word_set

VOWEL_ONSET_WORDS = parse_word_set(
    """arbre œil homme héroïne héroïque haleine harmonie hameçon honneur honnête huile huître humeur
    humain hésite hélas hélice hiver hier hôtel yeux yeuse ypérite y oiseau ouest ouïe ire"""
)
CONSONANT_ONSET_WORDS = parse_word_set(
    """maison héros haine hait hasard haut hâte honte hors hurle hèle hume hue huit hêtre hérisson
    hiérarchie hibou harpe halte yacht yaourt onze onzième oui ouistiti iie"""
)


@pytest.mark.parametrize("word", sorted(VOWEL_ONSET_WORDS | CONSONANT_ONSET_WORDS))
def test_vowel_onset_follows_pronunciation(word):
    assert has_vowel_onset(word) == (word in VOWEL_ONSET_WORDS)
