import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from motjuste import apply_edits
from motjuste.documents.markdown import find_non_prose_spans
from motjuste.proofreading.typography import (
    NO_BREAK_SPACE,
    compute_typing_edits,
    compute_typography_edits,
    is_typography_trigger,
)
from motjuste.text.edits import Span

# ~ stands for the no-break space, and ^ for the narrow one.
SPACE_PLACEHOLDERS = str.maketrans("~^", "\u00a0\u202f")
TYPOGRAPHY_CASES = [
    ("l'eau qu'il boit", "l’eau qu’il boit"),
    ('Il dit "oui" et sort.', "Il dit «~oui~» et sort."),
    ('Il dit " oui ".', "Il dit «~oui~»."),
    ('Il dit " oui " et " non ", puis sort.', "Il dit «~oui~» et «~non~», puis sort."),
    ('"Viens!" dit-il.', "«~Viens^!~» dit-il."),
    ('"Il a dit "non" hier"', "«~Il a dit “non” hier~»"),
    ('l\'"auberge"', "l’«~auberge~»"),
    ("« Oui » et «non»", "«~Oui~» et «~non~»"),
    ("Quoi ?! Rien ; voici: tout", "Quoi^?! Rien^; voici~: tout"),
    ("Eh bien... non", "Eh bien… non"),
    ("Déjà~! Fait^: oui", "Déjà~! Fait^: oui"),
    ("à 18:45, score 3:2", "à 18:45, score 3:2"),
    ("https://a.fr/l'eau?x=1;y!z et a.fr/b?c", "https://a.fr/l'eau?x=1;y!z et a.fr/b?c"),
    ("-- Bonjour, dit-il.\n– Toi!\n—Oui.", "—~Bonjour, dit-il.\n–~Toi^!\n—~Oui."),
    ("Il vint -- enfin -- la voir.", "Il vint — enfin — la voir."),
    ("- pain\n--force\n---\na--b", "- pain\n--force\n---\na--b"),
    ("Ma soeur a bon oeil, un Coeur d'oeuf.", "Ma sœur a bon œil, un Cœur d’œuf."),
    ("Oeuvres: OEUVRE, voeu, foetus, écoeuré.", "Œuvres~: ŒUVRE, vœu, fœtus, écœuré."),
    ("Leboeuf, moelle, coexister, a.fr/oeuf.", "Leboeuf, moelle, coexister, a.fr/oeuf."),
    ("le 2ème, les 1ères, XIXème, 1ier, 3eme.", "le 2e, les 1res, XIXe, 1er, 3e."),
    ("Il vient , il  partit . Fin", "Il vient, il partit. Fin"),
    ("un fichier .txt, nom    prénom, 3 ,5", "un fichier .txt, nom    prénom, 3 ,5"),
    ('un écran de 12" (?)', 'un écran de 12" (?)'),
]


def typeset_text(text, protected=(), **options):
    return apply_edits(text, compute_typography_edits(text, protected, **options))


def simulate_typing(keys, fences=None):
    text = ""
    for key in keys:
        text += key
        if is_typography_trigger(text):
            text = apply_edits(text, compute_typing_edits(text, fences=fences))
    return text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *TYPOGRAPHY_CASES,
        ('" bonjour "', "«~bonjour~»"),
        ('"Un.\n"Deux." Puis "trois".', "«~Un.\n«~Deux.~» Puis «~trois~»."),
        ('il dit "un\ndeux" puis', "il dit «~un\ndeux~» puis"),
        ("» La suite.\n! seul", "» La suite.\n! seul"),
        ("Voici:\nla suite ;-)", "Voici~:\nla suite ;-)"),
        ("Lisez www.a.fr!", "Lisez www.a.fr^!"),
    ],
)
def test_a_whole_text_gets_french_typography(text, expected):
    assert typeset_text(text.translate(SPACE_PLACEHOLDERS)) == expected.translate(
        SPACE_PLACEHOLDERS
    )


@pytest.mark.parametrize(("keys", "expected"), TYPOGRAPHY_CASES)
def test_typed_text_gets_french_typography(keys, expected):
    assert simulate_typing(keys.translate(SPACE_PLACEHOLDERS)) == expected.translate(
        SPACE_PLACEHOLDERS
    )


def test_typing_changes_nothing_earlier_in_the_line():
    assert compute_typing_edits('l\'eau "vive" : oui? Non') == []
    assert [edit.start for edit in compute_typing_edits('l\'eau "vive" : oui? Non!')] == [23]


@pytest.mark.parametrize(
    "text",
    [
        '`print("l\'eau: ok!")`',
        '[lien](page.html?a=1 "titre")',
        '<a href="x">',
        "`« a “ b “. c “, d`",
        "`«\u00a0 a`",
        "    « a “ b",
        "un&nbsp;mot",
        '    code("x");',
        "![image](a.png)",
    ],
)
def test_markdown_code_is_unchanged(text):
    assert typeset_text(text, find_non_prose_spans(text)) == text
    assert simulate_typing(text, fences=[]) == text


def test_markdown_prose_is_typeset_around_its_markup():
    text = 'Voir `a`: "*oui*"!\n\n| a | b |\n|:--|--:|\n\n[^1]: l\'eau'
    expected = "Voir `a`~: «~*oui*~»^!\n\n| a | b |\n|:--|--:|\n\n[^1]: l’eau"
    assert typeset_text(text, find_non_prose_spans(text)) == expected.translate(
        SPACE_PLACEHOLDERS
    ).replace("\u202f1", "^1")
    assert simulate_typing('"a"', fences=["```\n"]) == '"a"'
    assert simulate_typing("l'", fences=["```\n"] * 2) == "l’"


def test_edits_stay_within_the_selection_and_use_the_given_narrow_space():
    assert (
        typeset_text("a! b! c!", narrow_space=NO_BREAK_SPACE, within=Span(3, 5)) == "a! b\u00a0! c!"
    )


@given(st.text("ab1 \n'\"«».:;!?(*\u00a0😀", max_size=25))
def test_only_punctuation_and_spaces_change(text):
    def strip_typography(text):
        return re.sub("[ \u00a0\u202f]", "", re.sub("[«»“”]", '"', text.replace("’", "'")))

    for result in (typeset_text(text), simulate_typing(text)):
        assert strip_typography(result).replace("…", "...") == strip_typography(text)


def test_a_quote_typed_in_a_fenced_code_block_is_unchanged():
    assert simulate_typing('« a “ b " c " d', fences=["```"]) == '« a “ b " c " d'


def test_a_guillemet_in_code_does_not_close_a_quote_in_prose():
    assert simulate_typing("`«` puis “ ", fences=[]) == "`«` puis “ "
