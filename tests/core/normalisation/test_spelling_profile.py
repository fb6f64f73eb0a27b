import pickle

import pytest

from motjuste.normalisation.spelling_profile import SpellingProfile


@pytest.mark.parametrize(
    ("document", "modern", "expected"),
    [
        ("Il eſtoit ſeul, & regardoit la mer.", "et restait", "& reſtoit"),
        ("Le Roy estoit las, & demeuroit seul.", "restaient", "restoient"),
        ("Son amy luy dit que le Monarque eſtoit party.", "Roi", "Roy"),
        ("Elle eſtoit lors en ſa demeure, & ſongeoit.", "son château", "ſon chaſteau"),
        ("Ie voy qu’il auoit vne eſpée.", "j’avais un jeune cheval", "i’auois vn ieune cheual"),
        ("Ils eſtoient aſſemblez.", "les bontés", "les bontez"),
        ("Il avoit été le même.", "Château, vérités, enfants", "Château, vérités, enfans"),
        ("Il avoit été le même.", "il sait mais commençait", "il sait mais commençoit"),
        ("Il avoit vu le roi et sa tête.", "et un ami jeune", "et un ami jeune"),
        ("Il avoit été le même.", "tu étais niais", "tu étois niais"),
        ("LE ROY ESTOIT ICY.", "RESTAIT", "RESTOIT"),
        ("Il vit le Ciel, pria le Ciel & loüa le Ciel.", "le ciel", "le Ciel"),
    ],
)
def test_new_words_follow_the_spelling_profile(normaliser, document, modern, expected):
    assert SpellingProfile.from_text(document, normaliser).apply_spelling(modern) == expected


def test_a_spelling_profile_is_picklable(normaliser):
    profile = SpellingProfile.from_text("Il eſtoit ſeul. " * 10_000, normaliser)
    assert pickle.loads(pickle.dumps(profile)).apply_spelling("restait") == "reſtoit"
