"""The name filters of the file dialogs."""

from motjuste.documents.loader import OFFICE_SUFFIXES, TEXT_SUFFIXES, XML_SUFFIXES
from motjuste_desktop.translation import tr


def get_document_filters() -> list[str]:
    """Return the name filters of a file dialog for documents."""
    patterns = " ".join(f"*{suffix}" for suffix in OFFICE_SUFFIXES + TEXT_SUFFIXES + XML_SUFFIXES)
    return [tr("Texts ({patterns})", patterns=patterns), tr("All files (*)")]


def get_table_filters() -> list[str]:
    """Return the name filters of a file dialog for tabular files."""
    return [tr("Tables (*.tsv *.csv *.txt)"), tr("All files (*)")]
