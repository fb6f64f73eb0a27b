"""The model of an annotated text, which the editor's annotation window displays."""

from pathlib import Path
from typing import TYPE_CHECKING

from motjuste.annotation import export
from motjuste.annotation.pyrrha_import import ImportCounts, import_pyrrha
from motjuste.annotation.token_sequence import TokenSequence
from motjuste.documents import Document

if TYPE_CHECKING:
    from motjuste.annotation.concordance import ConcordanceLine


class Annotated(TokenSequence):
    """A token sequence that can be corrected, searched, exported and pickled.

    Every decision is stored immediately, and is applied by the next annotation of the file.
    """

    def correct(
        self,
        index: int,
        lemma: str | None = None,
        pos: str | None = None,
        morph: str | None = None,
        everywhere: bool = False,
    ) -> None:
        """Set the labels of the token at `index`; None keeps a field.

        With no label, the token is confirmed. `everywhere` also corrects the similar tokens.
        """
        self._corrections.correct_token(index, lemma, pos, morph, everywhere)

    def find_similar_tokens(self, index: int) -> list[int]:
        """Return the indices of the tokens with the same form, proposed lemma and proposed tag.

        Other tokens that were corrected individually are excluded.
        """
        return self._corrections.find_similar_tokens(index)

    def reset_correction(self, index: int) -> None:
        """Remove the correction of the token at `index`, from all tokens that it applies to."""
        self._corrections.reset_correction(index)

    def import_pyrrha(self, path: Path) -> ImportCounts:
        """Correct the tokens wherever the Pyrrha table at `path` differs from them."""
        return import_pyrrha(path, self._corrections)

    @property
    def can_undo(self) -> bool:
        """Whether there is a decision to undo."""
        return self.decisions.history.can_undo

    @property
    def can_redo(self) -> bool:
        """Whether there is an undone decision to redo."""
        return self.decisions.history.can_redo

    def undo(self) -> None:
        """Revert the last decision on a token or a name."""
        self.decisions.undo()

    def redo(self) -> None:
        """Reapply the last undone decision."""
        self.decisions.redo()

    def discard_decisions(self) -> None:
        """Delete every decision, and the stored copy of the text."""
        self.decisions.discard_all()

    def concordance(
        self, query: str, by: str = "normalised", tag: str = ""
    ) -> "list[ConcordanceLine]":
        """Return each occurrence of `query` in context, only where it has `tag` if one is given.

        `by` is "form", "normalised", "lemma" or "tag".
        """
        from motjuste.annotation.concordance import ConcordanceQuery

        return ConcordanceQuery(query, by, tag).find_lines(self)

    def encode(self, format: str = "tsv", document: Document | None = None) -> bytes:
        """Return the annotation in `format`; TEI keeps the markup of `document`, if given."""
        return export.encode_annotation(self, format, document)
