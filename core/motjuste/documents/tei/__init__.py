"""Read TEI as text, and write edits, normalisations and annotations into its markup."""

from motjuste.documents.tei.document import TeiDocument

__all__ = ["TeiDocument"]
