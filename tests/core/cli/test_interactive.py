import json

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from motjuste.cli import command
from motjuste.storage.vocabulary import VocabularyStore
from motjuste.storage.vocabulary_entries import VocabularyEntry, VocabularyKind
from motjuste.substitution.results import Substitute
from motjuste.substitution.word_edits import split_edits
from motjuste.text.edits import Edit, Span, apply_edits

REQUEST = {"text": "Oui. Il voit la maison.", "start": 16, "end": 22}
PERIOD_TEXT = "Il eſtoit ſeul, & auoit veu la maiſon."
MODERN_TEXT = "Elle était seule, et avait vu la mer."


def run_interactive(*requests, options=()):
    arguments = ["suggest", "--model", "none", "--batch", "-", "--interactive", *options]
    result = CliRunner().invoke(command, arguments, input="\n\n".join(map(json.dumps, requests)))
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_reply_has_the_vocabulary_the_sentence_and_word_edits():
    with VocabularyStore() as store:
        store.update_entries([VocabularyEntry(VocabularyKind.ADDED, "igloo", "maison", "NOUN")])
    (reply,) = run_interactive(REQUEST)
    assert reply["sentence"] == [5, 23]
    edits = reply["substitutes"][0]["edits"]
    assert [tuple(edit.values()) for edit in edits] == [
        (13, 15, "l"),
        (15, 16, "’"),
        (16, 22, "igloo"),
    ]
    (reply,) = run_interactive(REQUEST, options=["--no-vocabulary"])
    assert "igloo" not in [substitute["lemma"] for substitute in reply["substitutes"]]


def test_period_follows_the_document_except_in_a_quotation():
    replies = run_interactive(
        REQUEST | {"document_sample": MODERN_TEXT},
        REQUEST | {"document_sample": PERIOD_TEXT},
        {"text": PERIOD_TEXT, "start": 33, "end": 33, "document_sample": MODERN_TEXT},
    )
    assert [reply["period"] for reply in replies] == ["modern", "early-modern", "early-modern"]


def test_invalid_request_does_not_end_the_stream():
    *errors, reply = run_interactive([], REQUEST | {"document_sample": 3}, REQUEST)
    assert [list(error) for error in errors] == [["error"], ["error"]]
    assert reply["word"] == "maison"


def test_no_model_is_downloaded(monkeypatch):
    monkeypatch.setattr("motjuste.cli.suggest.ensure_model", pytest.fail)
    assert run_interactive(REQUEST)[0]["model"] == "none"


def test_interactive_requires_batch():
    assert CliRunner().invoke(command, ["suggest", "--interactive", "Il [dort]."]).exit_code == 2


@given(st.lists(st.text("al é’-🙂", max_size=6), min_size=6, max_size=6))
def test_split_edits_give_the_same_text(parts):
    old_prefix, target, old_suffix, new_prefix, form, new_suffix = parts
    target, form = f"m{target}", f"n{form}"
    text = f"({old_prefix}{target}{old_suffix})"
    edit = Edit(1, len(text) - 1, new_prefix + form + new_suffix)
    target_span = Span(1 + len(old_prefix), 1 + len(old_prefix + target))
    edits = split_edits(text, target_span, Substitute(form, form, 1, (edit,)))
    assert apply_edits(text, edits) == apply_edits(text, [edit])
