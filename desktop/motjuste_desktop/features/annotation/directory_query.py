"""The controls and the report of a page that queries the text or a directory."""

from functools import partial

from PySide6.QtWidgets import QWidget

from motjuste_desktop.features.annotation.tasks import OmittedFiles
from motjuste_desktop.files.dialogs import prompt_directory
from motjuste_desktop.translation import tr, translate_error
from motjuste_desktop.widgets.dialogs import show_lines
from motjuste_desktop.widgets.job_panel import JobPanel
from motjuste_desktop.widgets.path_field import PathField


def get_word_field_names() -> dict[str, str]:
    """Return the translated name of each field by which a word is matched or counted."""
    return {"form": tr("Form"), "normalised": tr("Normalised form"), "lemma": tr("Lemma")}


def create_directory_field(page: QWidget) -> PathField:
    """Create the field of `page` that names a directory; empty, it means the current text."""
    field = PathField(
        tr("This text, or a folder"), lambda: prompt_directory(page, tr("Folder to Search"))
    )
    field.line_edit.setAccessibleName(tr("Folder to Search"))
    field.line_edit.setClearButtonEnabled(True)
    return field


def report_omitted_files(activity: JobPanel, omitted_files: OmittedFiles) -> None:
    """Show in the banner of `activity` how many files failed or were skipped, if any."""
    errors, skip_reasons = omitted_files
    messages = []
    if errors:
        error_message = tr("Files that could not be read: {count}.", count=len(errors))
        messages += [error_message, translate_error(errors[0])]
    if skip_reasons:
        messages.append(tr("Files skipped: {count}.", count=len(skip_reasons)))
    if messages:
        reasons = [translate_error(reason) for reason in errors + skip_reasons]
        show_files = partial(show_lines, activity, tr("Files Not Searched"), reasons)
        activity.banner.show_message(" ".join(messages), tr("List the Files"), show_files)
