"""The page that scores the tagger on Pyrrha tables."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox

from motjuste.evaluation.tagging import PUBLISHED_POS_ACCURACY, TaggingReport, TaggingScore
from motjuste_desktop.features.evaluation import tasks
from motjuste_desktop.features.evaluation.scoring_page import (
    ScoringPage,
    create_mistake_columns,
    create_text_column,
)
from motjuste_desktop.tasks.worker import JobFunction
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.layouts import create_labelled_field
from motjuste_desktop.widgets.numbers import format_integer, format_number, format_percentage
from motjuste_desktop.widgets.styled_text import SegmentStyle, StyledSegment, StyledText
from motjuste_desktop.widgets.table import TableColumn


def _format_accuracy(value: float | None, text_style: SegmentStyle = "plain") -> StyledText:
    return "" if value is None else [StyledSegment(format_number(value, 2), text_style)]


def _format_published_accuracy(system: str, score: TaggingScore) -> StyledText:
    return _format_accuracy(score.get_published_accuracy(system), "muted")


def _get_spelling_name(score: TaggingScore) -> str:
    return {"original": tr("Original"), "normalised": tr("Normalised")}.get(score.spelling, "–")


class TaggingPage(ScoringPage):
    """Score the tagger by spelling and century, beside the published accuracies."""

    def __init__(self) -> None:
        placeholder_text = tr(
            "Choose annotated tables, then run.\nThe accuracy of tags will show here."
        )
        super().__init__(placeholder_text, self._create_scoring_job, self._show_report)
        self.tagger_field = self.create_model_field(tr("A Tagger of Your Own"))
        self.any_tags_checkbox = QCheckBox(tr("&Accept tags outside CATTEX"))
        self.mistakes_table.set_columns(
            *create_mistake_columns(), create_text_column(tr("Example"), "example")
        )
        explanation = tr(
            "Each line holds a form, its lemma, its tag and its morphology, as in Pyrrha. "
            "Folders such as original/17 give the spelling and the century."
        )
        self.build_layout(
            tr("Ta&bles"),
            explanation,
            create_labelled_field(tr("&Tagger"), self.tagger_field),
            self.any_tags_checkbox,
        )

    def _create_scoring_job(self, path: Path) -> JobFunction:
        model_directories = self.tagger_field.path, self.normaliser_field.path
        return partial(
            tasks.score_tagger, path, *model_directories, self.any_tags_checkbox.isChecked()
        )

    def _show_report(self, path: Path, report: TaggingReport) -> None:
        systems = (
            list(PUBLISHED_POS_ACCURACY) if any(score.spelling for score in report.scores) else []
        )
        self.title_label.setText(path.name)
        self.scores_table.set_columns(
            TableColumn(tr("Spelling"), _get_spelling_name, 10),
            TableColumn(tr("Century"), lambda score: score.century or tr("all"), 5),
            TableColumn(tr("Tokens"), lambda score: format_integer(score.tokens), 8),
            TableColumn(tr("Tags"), lambda score: _format_accuracy(score.pos, "strong"), 7),
            TableColumn(tr("Lemmas"), lambda score: _format_accuracy(score.lemma), 7),
            TableColumn(tr("Morphology"), lambda score: _format_accuracy(score.morph), 7),
            *(
                TableColumn(system, partial(_format_published_accuracy, system), 7)
                for system in systems
            ),
        )
        self.scores_table.set_records(report.scores)
        note = tr(
            "Wrong tags that lie among the 5% least confident tokens: {share}.",
            share=format_percentage(report.errors_in_doubt),
        )
        if systems:
            note += " " + tr("Grey figures are published, for tags on FreEM LPM’s test passages.")
        self.note_label.setText(note)
