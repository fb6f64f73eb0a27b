import re
import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from motjuste.errors import MotjusteError
from motjuste.lexicon.forms import Forms
from motjuste.normalisation.normaliser import LEVELS, Normaliser
from motjuste.text.edits import apply_edits

TEXT_FRAGMENTS = [
    *("eſtoit", "Roy", "lors", "qu’", "que", "il", "tres", "aiſe", "lhõme", "iuſques", "à", "a"),
    *("[", "]", "[oit]", "DV", "on"),
    *("ell'", "long", "temps", "vous", "XIV", "q̃", "e\u0301te\u0301", "ψυχή", "😀", "İ", "ß", "&"),
    *(" ", " ", " ", " ", "-", "¬", "\u00ad", "\n", "\r\n", "-\n", "¬\n", "\t", ",", "....", "'"),
]
TEXTS = st.lists(st.sampled_from(TEXT_FRAGMENTS), max_size=14).map("".join) | st.text(max_size=20)


@pytest.fixture(scope="module")
def normalise_to_text(normaliser):
    def apply_normaliser(text, *arguments, **options):
        changes = normaliser.normalise_text(text, *arguments, **options)
        return apply_edits(text, [change.edit for change in changes])

    return apply_normaliser


@pytest.mark.parametrize(
    ("original", "expected"),
    [
        ("Il eſtoit vne fois vn Roy & vne Reyne.", "Il était une fois un Roi et une Reine."),
        ("I’ay veu l’hõme qui va par le mõde.", "J’ai vu l’homme qui va par le monde."),
        ("Lhomme sen alla dicy, car cest la fin.", "L’homme s’en alla d’ici, car c’est la fin."),
        ("Lenfant quil aime na point dargent.", "L’enfant qu’il aime n’a point d’argent."),
        ("Il ſçait q̃ nous ſommes trompez.", "Il sait que nous sommes trompés."),
        ("Vous avez eſté bien aimez.", "Vous avez été bien aimés."),
        ("Ils furent tuez, & nous ſommes allez là.", "Ils furent tués, et nous sommes allés là."),
        ("Vous les auez trouuez & les gardez.", "Vous les avez trouvés et les gardez."),
        ("Sa beauté me chocque & me renuerſe.", "Sa beauté me choque et me renverse."),
        ("Il eſt vis à vis du Louure.", "Il est vis-à-vis du Louvre."),
        ("Fermez à vis les coffres.", "Fermez à vis les coffres."),
        ("Vos tres-humbles ſeruiteurs.", "Vos très humbles serviteurs."),
        ("A MONSEIGNEVR. A Paris.", "À MONSEIGNEUR. À Paris."),
        ("Il r’aſſemble aſſeZ de gens pour vo9.", "Il rassemble assez de gens pour vous."),
        ("Il prit vn lievre effroiable.", "Il prit un lièvre effroyable."),
        ("Il _eſtoit_ __icy__.", "Il _était_ __ici__."),
        ("Son père était déjà las des enfans.", "Son père était déjà las des enfants."),
        ("Vous vous trompez, ie le ſçay.", "Vous vous trompez, je le sais."),
        ("Il a parlé a ſon frere.", "Il a parlé à son frère."),
        ("Lors qu’il vint, ie fus tres-aiſe.", "Lorsqu’il vint, je fus très aise."),
        ("Il fut long-temps mal-heureux.", "Il fut longtemps malheureux."),
        ("Il le fit luy meſme, auſſi toſt.", "Il le fit lui-même, aussitôt."),
        ("Ceſt vn treſgrand mal.", "C’est un très grand mal."),
        ("Qu’a-t’il faict?", "Qu’a-t-il fait?"),
        ("Il paſſa ꝑ la ville, ⁊ noꝰ ꝓmit to⁹.", "Il passa par la ville, et nous promit tous."),
        ("Ung aultre a faict ceste chose, &c.", "Un autre a fait cette chose, etc."),
        ("Les enfans avoient peu de tems.", "Les enfants avaient peu de temps."),
        ("Il grelottoit & barbouilloit.", "Il grelottait et barbouillait."),
        ("Le feul moyen eſt de fe taire.", "Le seul moyen est de se taire."),
        ("LE ROY ESTOIT ICY.", "LE ROI ÉTAIT ICI."),
        ("QV’IL EST DOVX D’ESTRE AIMÉ.", "QU’IL EST DOUX D’ÊTRE AIMÉ."),
        (
            "Il auoit de la cõnoiſſance, & de la ﬁneſſe.",
            "Il avait de la connaissance, et de la finesse.",
        ),
        ("Ie voulois.... mais non.", "Je voulais… mais non."),
        ("Ils guerdonnoient les ſoldats.", "Ils guerdonnaient les soldats."),
        ("La povreté des povres gens.", "La pauvreté des pauvres gens."),
        ("La vefue ne l’oublira point.", "La veuve ne l’oubliera point."),
        ("Il eſt en grand dangier, & veut gaigner.", "Il est en grand danger, et veut gagner."),
        ("Il eſt audeſſous oubien ailleurs.", "Il est au-dessous ou bien ailleurs."),
        ("Que croit il, & que pouuez vous faire?", "Que croit-il, et que pouvez-vous faire?"),
        ("AVEC PRIVILEGE DV ROY. M. DV.", "AVEC PRIVILÈGE DU ROI. M. DV."),
        ("Y a-il du vin? Que dira-on? dit-elle.", "Y a-t-il du vin? Que dira-t-on? dit-elle."),
        ("Les François aimoient François I.", "Les Français aimaient François I."),
        ("François eſtoit le fils du Roy.", "François était le fils du Roi."),
        ("Mon frere François eſtoit auec Françoiſe.", "Mon frère François était avec Françoise."),
        ("Il parloit François aux François.", "Il parlait Français aux Français."),
        ("Il liſoit ſainct François.", "Il lisait saint François."),
        ("Il faut poꝛter vn manteau.", "Il faut porter un manteau."),
        ("Il croit qu’ il eſt là, & i’ y vay.", "Il croit qu’ il est là, et j’ y vais."),
        ("Ils eſtoie[n]t a[uec] ſon fre[re][1].", "Ils étaie[n]t a[vec] son frè[re][1]."),
        ("[E]ſtoit-ce M[onſieu]r [ſic]?", "[É]tait-ce M[onsieu]r [sic]?"),
        ("C’eſt à dire qu’il aime Beliſe.", "C’est-à-dire qu’il aime Bélise."),
    ],
)
def test_early_modern_spelling_is_modernised(normalise_to_text, original, expected):
    assert normalise_to_text(original) == expected


@pytest.mark.parametrize(
    ("original", "expected"),
    [
        ("Il eſtoit vne fois vn Roy & vne Reyne.", "Il estoit une fois un Roy et une Reyne."),
        ("I’ay veu l’hõme qui va ꝑ le mõde.", "J’ay veu l’homme qui va par le monde."),
        ("Lhomme sen alla dicy, car cest la fin.", "L’homme s’en alla d’icy, car c’est la fin."),
        ("LETTRE D’VN PRINCE, CONTENANT LA VIE", "LETTRE D’UN PRINCE, CONTENANT LA VIE"),
        ("Il auoit deſia trouué l’œuure....", "Il avoit desja trouvé l’œuvre...."),
    ],
)
def test_regularisation_preserves_early_modern_spelling(normalise_to_text, original, expected):
    assert normalise_to_text(original, "regularised") == expected


@pytest.mark.parametrize(
    ("original", "expected"),
    [
        (
            "Louis XIV regnoit, au chap. vij du liure III.",
            "Louis XIV régnait, au chap. vij du livre III.",
        ),
        ("Ariſtote dit ψυχή pour l’ame.", "Aristote dit ψυχή pour l’âme."),
        ("La belle Azurine aimoit Floriſmene.", "La belle Azurine aimait Florismene."),
        ("Il diſoit: vt ſit ſemper & vbique deus.", "Il disait: vt sit semper & vbique deus."),
        ("Voy www.estoit.fr, eſcriuoit-il.", "Vois www.estoit.fr, écrivait-il."),
    ],
)
def test_non_french_tokens_are_unchanged_except_for_long_s(normalise_to_text, original, expected):
    assert normalise_to_text(original) == expected


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    "text",
    [
        "Sa sœur a bon cœur, et le décès l’a émue.",
        unicodedata.normalize("NFD", "Sa mère était déjà là."),
        "Procter & Gamble vend même à São Paulo...",
        "La dune est belle, quelle chance\u202f! Il faut lire ce livre.",
        "Le système de sécurité d’AstraZeneca est trés récent à LaSalle.",
        "I have seen the just king of the forest.",
    ],
)
def test_modern_text_is_unchanged(normalise_to_text, text, level):
    assert normalise_to_text(text, level) == text


@pytest.mark.parametrize(
    ("original", "expected"),
    [
        ("la con¬\nnoiſſance", "la con¬\nnaissance"),
        ("la con¬\u2028noiſſance", "la con¬\u2028naissance"),
        ("la con-\r\n  noiſſance", "la con-\r\n  naissance"),
        ("Il vient, diſoit-\nil, peut-\neſtre", "Il vient, disait-\nil, peut-\nêtre"),
        ("l'eau de lhõ¬\nme", "l'eau de l'hom¬\nme"),
        ("lors\nqu’il eſtoit", "lors\nqu’il était"),
        ("😀 vne ve\u0301rite\u0301\u00a0: ¬ eſtoit", "😀 une ve\u0301rite\u0301\u00a0: ¬ était"),
    ],
)
def test_lines_spacing_and_apostrophes_are_kept(normalise_to_text, original, expected):
    assert normalise_to_text(original) == expected


@pytest.mark.parametrize(
    ("text", "expected_source"),
    [
        ("Il vint lors qu’il pleut", "lors qu’"),
        ("Il vint auiourd’huy", "auiourd’huy"),
        ("Il vint peut-eſtre", "peut-eſtre"),
        ("Il vint à lhõme", "lhõme"),
        ("Il vint à l’hõme", "hõme"),
    ],
)
def test_a_change_covers_whole_words(normaliser, text, expected_source):
    assert expected_source in [
        text[c.edit.start : c.edit.end] for c in normaliser.normalise_text(text)
    ]


def test_only_old_quotations_are_normalised_in_a_modern_document(normalise_to_text):
    modern_text = (
        "Le conseil a voté le budget, mais le maire voulait attendre.\n\n" * 40 + "A voir.\n\n"
    )
    assert (
        normalise_to_text(modern_text + "Il eſtoit a Paris.") == modern_text + "Il était à Paris."
    )


def test_a_change_of_metre_is_doubtful_in_verse(normaliser):
    changes = normaliser.normalise_text("Ie m’en vais auecque luy,\nEt ne reuiendray pas.")
    assert {c.edit.text: c.doubtful for c in changes if c.edit.text in ("avec", "lui")} == {
        "avec": True,
        "lui": False,
    }


def test_consonantal_u_and_i_do_not_alter_the_metre(normaliser):
    changes = normaliser.normalise_text("Il eſt aduerty,\nEt veut vne trefue.")
    assert {"averti", "trêve"} <= {c.edit.text for c in changes if not c.doubtful}


def test_an_unknown_word_is_unchanged_and_doubtful(normaliser):
    (change,) = normaliser.normalise_text("Il a un xarbliquot.")
    assert (change.edit.text, change.doubtful) == ("xarbliquot", True)


def test_an_ambiguous_word_has_an_alternative(normaliser):
    change = normaliser.normalise_text("Ie le ſens encor dans mon ame.")[2]
    assert {change.edit.text, *change.alternatives} == {"encor", "encore"}
    assert change.doubtful


@pytest.mark.parametrize(
    ("corrections", "original", "expected"),
    [
        ({"roy": "roy"}, "Le Roy, le ROY & le roy", "Le Roy, le ROY et le roy"),
        ({"Eſtoit": "Fut"}, "il estoit, Eſtoit, ESTOIT", "il fut, Fut, FUT"),
        ({"ESTOIT": "ESTAIT"}, "il eſ¬\ntoit", "il es¬\ntait"),
        ({"lors qu'": "alors qu’"}, "Lors qu’il eſtoit", "Alors qu’il était"),
        ({"tres-aiſe": "tres-aiſe"}, "ie ſuis tres-aiſe", "je suis tres-aiſe"),
        ({"Eſt[oit]": "Est[ait]"}, "il eſtoit, [e]ſtoit", "il estait, [e]stait"),
        ({"lors": "alors"}, "lors que ie vins", "alors que je vins"),
        ({"paris": "Paris", "": "x"}, "il eſt à paris", "il est à Paris"),
    ],
)
def test_corrections_override_the_model(normalise_to_text, corrections, original, expected):
    assert normalise_to_text(original, corrections=corrections) == expected


@given(TEXTS, st.sampled_from(LEVELS), st.sampled_from([None, {"tres": "fort", "il": "il"}]))
def test_changes_are_in_order_and_keep_the_lines(normaliser, text, level, corrections):
    changes = normaliser.normalise_text(text, level, corrections)
    edits = [change.edit for change in changes]
    assert edits == sorted(edits)
    assert re.findall("[\r\n¬]", apply_edits(text, edits)) == re.findall("[\r\n¬]", text)
    assert all(c.doubtful or c.edit.text != text[c.edit.start : c.edit.end] for c in changes)
    assert all(0 <= c.confidence <= 1 and c.edit.text not in c.alternatives for c in changes)


@given(TEXTS, TEXTS, st.sampled_from(["\n\n", "\r\n\r\n", "\n \t\n"]))
def test_paragraphs_are_normalised_independently(normalise_to_text, first, second, blank):
    assert normalise_to_text(first + blank + second) == normalise_to_text(
        first
    ) + blank + normalise_to_text(second)


def test_a_missing_or_corrupt_model_raises_an_error(tmp_path):
    with pytest.raises(MotjusteError, match="holds no normaliser"):
        Normaliser(Forms(), tmp_path)
    (tmp_path / "modernised.npz").write_bytes(b"PK\x03\x04 cut short")
    with pytest.raises(MotjusteError, match="damaged"):
        Normaliser(Forms(), tmp_path).normalise_text("vn")


def test_an_unknown_level_raises_an_error(normaliser):
    with pytest.raises(MotjusteError, match="regularised, modernised"):
        normaliser.normalise_text("vn", "modern")


def test_normalisation_imports_neither_torch_nor_spacy():
    code = (
        "import sys, motjuste.normalisation.view;"
        "sys.exit(bool({'torch', 'spacy'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("text", ["Le chat a la patte cassée.", "Pierre a Paris dans le cœur."])
def test_a_short_text_with_no_old_spelling_is_unchanged(normalise_to_text, text):
    assert normalise_to_text(text) == text
    assert normalise_to_text("Il va a la meſſe.") == "Il va à la messe."


def test_a_correction_in_a_short_modern_text_changes_no_homophone(normalise_to_text):
    text = "Le chat a la patte cassée."
    assert normalise_to_text(text, corrections={"chat": "matou"}) == "Le matou a la patte cassée."
