"""Detect a phonetic vowel onset: l'homme and l'yeuse, but le héros and le yacht."""

import re
from functools import lru_cache

# The longest stem that begins a word decides; "$" ends a whole word. Any other h is mute.
CONSONANT_ONSET_STEMS = """
    hâ haban habl hac had haf hag hai haï haj hak hal ham han hao hap haq har has hat hau hav hay
    heau hei hél héliez hélions hèl hem$ hen héraut herch herd hern hers hertz hère hériss héron
    héros hêtr heurt hiatus hib hic hid hie$ hiér hig hij hile hindi hip- hippi hippy hipst hiss hit
    hob hoc hol homard home hond hong honn hont hoo hoq hord horio hors hot hou hoy hua huâ hub$
    hubl huc hue hué huè hug huie huio huis-clos huis_clos huit hul huma$ humai humâ humant humas
    humiez humions hume humé humèr humez humons hun huo hup hur hus hut hyène énième iota onz ouf$
oui$ ouistiti ouï-dire uhlan """
VOWEL_ONSET_STEMS = """
    haleine halèn halieu halit halluc halog halop haltèr haltér hameç hamad hapax hapl hapt harmo
    harpag harusp hagio hélas$ hélén héli hurlub holom holot hiber hibisc hidalg hippiq hippis
    hippia holoc holog honnê honne humain humect humeur humér yeu
"""
_IS_VOWEL_BY_STEM = {
    stem.replace("_", " "): is_vowel
    for stems, is_vowel in ((CONSONANT_ONSET_STEMS, False), (VOWEL_ONSET_STEMS, True))
    for stem in stems.split()
}
# Not the Roman numerals of "le IIe siècle".
_VOWEL_ONSET_PATTERN = re.compile(
    r"(?!i[ivx]+e$|ier$)[aàâäeéèêëiîïoôöuùûüœæh]|y(?![aàâeéèêiîoôuû])"
)


@lru_cache(maxsize=10_000)
def has_vowel_onset(form: str) -> bool:
    """Return whether the folded `form` begins with a vowel sound, and so triggers elision."""
    terminated_form = form + "$"
    for length in range(min(len(terminated_form), 9), 1, -1):
        if terminated_form[:length] in _IS_VOWEL_BY_STEM:
            return _IS_VOWEL_BY_STEM[terminated_form[:length]]
    return bool(_VOWEL_ONSET_PATTERN.match(form))


def add_reflexive_pronoun(verb: str) -> str:
    """Return the folded `verb` after "se", elided before a vowel sound: "s'enfuir"."""
    return ("s'" if has_vowel_onset(verb) else "se ") + verb
