import pytest

from motjuste.lexicon.sense_format import Register
from motjuste.tagging.target import Reason
from motjuste_libreoffice.context_menu import build_submenu, group_by_sense
from motjuste_libreoffice.engine_client import EngineState
from motjuste_libreoffice.preview import format_preview
from motjuste_libreoffice.translation import FRENCH_MESSAGES, Translator


def test_every_engine_message_has_a_french_translation():
    messages = {member.value for member in (*Reason, *Register, *EngineState)} - {""}
    assert messages <= FRENCH_MESSAGES.keys()


@pytest.mark.parametrize(
    ("language_tag", "expected_label", "expected_last_item"),
    [("fr-CA", "fam.", "Tous les substituts…"), ("de", "informal", "All Substitutes…")],
)
def test_submenu_groups_substitutes_by_sense(language_tag, expected_label, expected_last_item):
    senses = [{"gloss": "lassitude", "label": None}, {"gloss": "difficulté", "label": None}]
    substitutes = [
        {"form": "soucis", "sense": 1},
        {"form": "langueurs", "sense": 0},
        {"form": "pépins", "sense": 1, "label": "familiar"},
    ]
    submenu = build_submenu(group_by_sense(substitutes), senses, Translator(language_tag))
    assert [(entry.text.strip(), entry.command) for entry in submenu.children if entry.text] == [
        ("difficulté…", "sense-1"),
        ("soucis", "apply-0"),
        (f"pépins ({expected_label})", "apply-1"),
        ("lassitude…", "sense-0"),
        ("langueurs", "apply-2"),
        (expected_last_item, "list"),
    ]


def test_preview_shows_only_the_edited_sentence():
    edits = [{"start": 16, "end": 22, "text": "logis"}, {"start": 13, "end": 15, "text": "le"}]
    assert format_preview("🙂 Oui. Voici la maison. Fin.", (7, 23), edits) == "Voici le logis."


def test_preview_of_a_long_sentence_is_truncated_between_words():
    text = "mot " * 100 + "maison" + " mot" * 100
    preview = format_preview(text, (0, len(text)), [{"start": 400, "end": 406, "text": "logis"}])
    assert len(preview) < 240 and set(preview.split()) == {"…", "mot", "logis"}
