"""Seeded sequences of edits, moves, renames, saves and reopenings, checked against a model.

Each word of the model has an id, and each decision's value names the id of its word.
"""

import itertools
import random
from contextlib import closing
from typing import NamedTuple

import pytest

from motjuste.annotation.decisions import AnnotationDecisions
from motjuste.documents import create_document
from motjuste.documents.decision_store import open_decision_store
from motjuste.review.service import Review
from motjuste.storage.decisions.schema import DecisionSubject
from motjuste.storage.decisions.snapshot import TextSnapshot

SHARED_FORMS = "le roy duc y a mandé veu la mer de ſa vn que eſtoit pour il".split()  # noqa: SIM905


class ModelWord(NamedTuple):
    id: int
    form: str


def render_text(paragraphs):
    return "\n".join(" ".join(word.form for word in paragraph) for paragraph in paragraphs)


def list_spans(paragraphs):
    spans, start = {}, 0
    for word in itertools.chain.from_iterable(paragraphs):
        spans[word.id] = start, start + len(word.form)
        start += len(word.form) + 1
    return spans


class EditingScenario:
    """One open text, initially untitled, and the files that it has been saved to."""

    def __init__(self, seed, directory):
        self.random, self.directory, self.ids = random.Random(seed), directory, itertools.count()
        self.paragraphs = [self.create_paragraph() for _ in range(12)]
        self.saved_paragraphs, self.path, self.decided_ids = [], None, set()
        self.closed_files = {}

    def create_word(self):
        word_id = next(self.ids)
        return ModelWord(word_id, f"mot{word_id}")

    def create_paragraph(self):
        """Most forms recur in many paragraphs, so a decision could attach to the wrong word."""
        words = [ModelWord(next(self.ids), form) for form in self.random.sample(SHARED_FORMS, 9)]
        words.insert(self.random.randrange(10), self.create_word())
        return words

    def create_path(self):
        return self.directory / f"{next(self.ids)}.txt"

    def select_index(self):
        return self.random.randrange(len(self.paragraphs))

    def edit_word(self):
        words = self.paragraphs[paragraph_index := self.select_index()].copy()
        index = self.random.randrange(len(words))
        removed_count, added_count = self.random.choice([(0, 1), (1, 1), (1, 0)])
        words[index : index + removed_count] = [self.create_word()] * added_count
        self.paragraphs[paragraph_index] = words

    def move_paragraph(self):
        paragraph = self.paragraphs.pop(self.select_index())
        self.paragraphs.insert(self.select_index(), paragraph)

    def swap_paragraphs(self):
        i, j = self.select_index(), self.select_index()
        self.paragraphs[i], self.paragraphs[j] = self.paragraphs[j], self.paragraphs[i]

    def replace_paragraph(self):
        del self.paragraphs[self.select_index()]
        self.paragraphs.insert(self.select_index(), self.create_paragraph())

    def split_paragraph(self):
        if len(words := self.paragraphs[index := self.select_index()]) >= 12:
            self.paragraphs[index : index + 1] = words[:6], words[6:]

    def merge_paragraphs(self):
        index = self.random.randrange(len(self.paragraphs) - 1)
        self.paragraphs[index : index + 2] = [self.paragraphs[index] + self.paragraphs[index + 1]]

    def save_file(self, path=None):
        path = path or self.path or self.create_path()
        previous = TextSnapshot(render_text(self.saved_paragraphs), self.path, "draft")
        path.write_text(text := render_text(self.paragraphs), "utf-8")
        with open_decision_store() as store:
            store.record_save(previous, TextSnapshot(text, path))
        self.path, self.saved_paragraphs = path, self.paragraphs.copy()

    def save_as(self):
        if self.path:
            self.closed_files[self.path] = self.saved_paragraphs, self.decided_ids.copy()
        self.save_file(self.create_path())

    def reopen_without_saving(self):
        if self.path:
            self.paragraphs = self.saved_paragraphs.copy()

    def edit_in_another_program(self):
        if self.path:
            self.reopen_without_saving()
            self.edit_word()
            self.move_paragraph()
            self.path.write_text(render_text(self.paragraphs), "utf-8")
            self.saved_paragraphs = self.paragraphs.copy()

    def rename_file(self):
        if self.path:
            self.reopen_without_saving()
            self.path = self.path.rename(self.create_path())

    def rename_and_reuse_name(self):
        if old_path := self.path:
            self.rename_file()
            paragraphs = [[self.create_word() for _ in range(6)] for _ in range(3)]
            old_path.write_text(render_text(paragraphs), "utf-8")
            self.closed_files[old_path] = paragraphs, self.decide_words(old_path, paragraphs)

    def decide_random_words(self):
        self.decided_ids |= self.decide_words(self.path, self.paragraphs)

    def decide_words(self, path, paragraphs):
        text, spans = render_text(paragraphs), list_spans(paragraphs)
        word_ids = self.random.sample(sorted(spans), 8)
        annotation = AnnotationDecisions(text, path, "early-modern", "draft")
        annotation.apply_changes(
            {DecisionSubject("token", "", *spans[id]): (f"id{id}",) for id in word_ids}
        )
        with closing(Review(create_document(text), text, [], path, draft_id="draft")) as review:
            for word_id in word_ids:
                review.choose_spelling(review.words.find_word_at(spans[word_id][0]), f"id{word_id}")
        return set(word_ids)

    def assert_current_decisions(self):
        assert_decisions(self.path, self.paragraphs, self.decided_ids)


def assert_decisions(path, paragraphs, decided_ids):
    text, spans = render_text(paragraphs), list_spans(paragraphs)
    expected = {span: f"id{id}" for id, span in spans.items() if id in decided_ids}
    with closing(Review(create_document(text), text, [], path, draft_id="draft")) as review:
        assert {(word.start, word.end): word.spelling for word in review.words} == expected
    annotation = AnnotationDecisions(text, path, "early-modern", "draft")
    annotation.load_stored()
    assert {
        subject[2:]: value[0] for subject, value in annotation.value_by_subject.items()
    } == expected


OPERATIONS = [
    *[
        EditingScenario.decide_random_words,
        EditingScenario.edit_word,
        EditingScenario.assert_current_decisions,
    ]
    * 2,
    EditingScenario.move_paragraph,
    EditingScenario.swap_paragraphs,
    EditingScenario.replace_paragraph,
    EditingScenario.split_paragraph,
    EditingScenario.merge_paragraphs,
    EditingScenario.save_file,
    EditingScenario.save_as,
    EditingScenario.reopen_without_saving,
    EditingScenario.edit_in_another_program,
    EditingScenario.rename_file,
    EditingScenario.rename_and_reuse_name,
]


@pytest.mark.parametrize("seed", range(25))
def test_decisions_stay_attached_to_their_words_after_random_operations(seed, tmp_path):
    scenario = EditingScenario(seed, tmp_path)
    scenario.decide_random_words()
    for operation in scenario.random.choices(OPERATIONS, k=25):
        operation(scenario)
    scenario.assert_current_decisions()
    for path, (paragraphs, decided_ids) in scenario.closed_files.items():
        assert_decisions(path, paragraphs, decided_ids)
