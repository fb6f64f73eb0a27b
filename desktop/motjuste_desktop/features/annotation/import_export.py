"""Export and import of annotations. An export never overwrites the source file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from motjuste.annotation import concordance
from motjuste.annotation.annotated import Annotated
from motjuste.annotation.export import SUFFIX_BY_FORMAT
from motjuste.documents import write_atomically
from motjuste_desktop.features.annotation import tasks
from motjuste_desktop.features.annotation.session import AnnotationSession
from motjuste_desktop.files.dialogs import prompt_open_path, prompt_save_path
from motjuste_desktop.files.formats import get_table_filters
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.numbers import format_integer


def get_export_format_names() -> dict[str, str]:
    """Return the translated name of each export format, by format code."""
    return {
        "tei": tr("TEI with words and names"),
        "tsv": tr("Pyrrha table"),
        "conllu": "CoNLL-U",
        "csv": tr("Tokens, for a spreadsheet"),
        "txm": tr("TEI for TXM"),
    }


class AnnotationImportExport:
    """Run the export and import commands of the annotation window."""

    def __init__(
        self, window: QWidget, session: AnnotationSession, get_default_directory: Callable[[], Path]
    ) -> None:
        self._window, self._session, self._get_default_directory = (
            window,
            session,
            get_default_directory,
        )

    def export_annotation(self, format: str) -> None:
        """Ask for a path, and export the annotation in `format` from a worker process."""
        session, suffix = self._session, SUFFIX_BY_FORMAT[format]
        path = self._ask_export_path(
            f"annotated{suffix}", f"{get_export_format_names()[format]} (*{suffix})"
        )
        if path and (annotated := session.require_idle_annotation()) is not None:
            function = partial(
                tasks.export_annotation, annotated, format, session.document.file_bytes, path
            )
            success_message = tr("“{name}” is saved.", name=path.name)
            session.activity.run_job(
                _format_saving_message(path),
                function,
                lambda _: session.activity.banner.show_message(success_message),
            )

    def export_names(self) -> None:
        """Ask for a path, and export the index of names as CSV or TEI, according to its suffix."""
        if path := self._ask_export_path("names.csv", "CSV, TEI (*.csv *.xml)"):
            format = "tei" if path.suffix.lower() == ".xml" else "csv"
            self._session.run_in_background(
                _format_saving_message(path),
                lambda annotated: _write_export(path, annotated.names.encode_index(format)),
            )

    def export_concordance(self, lines: list[concordance.ConcordanceLine]) -> None:
        """Ask for a path, and export concordance `lines` as CSV or TSV, according to its suffix."""
        self.export_table("concordance.csv", partial(concordance.encode_lines, lines))

    def export_table(self, name_suffix: str, encode: Callable[[str], bytes]) -> None:
        """Ask for a path, and write there `encode` of its format, "csv" or "tsv"."""
        if path := self._ask_export_path(name_suffix, tr("Tables (*.csv *.tsv)")):
            format = "tsv" if path.suffix.lower() == ".tsv" else "csv"
            self._start_write(path, partial(encode, format))

    def export_chart(self, chart_svg: bytes) -> None:
        """Ask for a path, and write `chart_svg` there."""
        if path := self._ask_export_path("spellings.svg", "SVG (*.svg)"):
            self._start_write(path, lambda: chart_svg)

    def _start_write(self, path: Path, encode: Callable[[], bytes]) -> None:
        activity = self._session.activity
        task = self._session.thread_runner.submit(lambda: _write_export(path, encode()))
        task.add_callbacks(activity.banner.show_message, activity.show_error)

    def import_table(self) -> None:
        """Ask for a Pyrrha table, and import its corrections."""
        if path := prompt_open_path(
            self._window, self._get_default_directory(), get_table_filters()
        ):
            self._session.run_in_background(
                tr("Opening “{name}”…", name=path.name), partial(_import_pyrrha_table, path)
            )

    def _ask_export_path(self, name_suffix: str, file_filter: str) -> Path | None:
        """Ask for an output path. Return None if the user cancels or chooses the source file."""
        document = self._session.document
        source_path = document.path or self._get_default_directory() / document.name
        path = prompt_save_path(
            self._window, source_path.with_name(f"{source_path.stem}-{name_suffix}"), [file_filter]
        )
        if path and document.has_path(path):
            error_message = tr("“{name}” is the source. Choose another name.", name=path.name)
            self._session.activity.banner.show_message(error_message)
            return None
        return path


def _format_saving_message(path: Path) -> str:
    return tr("Saving “{name}”…", name=path.name)


def _write_export(path: Path, data: bytes) -> str:
    """Write `data` to `path`, and return the confirmation message."""
    write_atomically(path, data)
    return tr("“{name}” is saved.", name=path.name)


def _import_pyrrha_table(path: Path, annotated: Annotated) -> str:
    """Import the table at `path` into `annotated`, and return the summary message."""
    token_counts = annotated.import_pyrrha(path)._asdict()
    return tr(
        "Tokens found in the text: {matched}, of which corrected: {corrected}. "
        "Not found: {unmatched}.",
        **{name: format_integer(value) for name, value in token_counts.items()},
    )
