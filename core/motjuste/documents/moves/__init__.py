"""Infer cut-and-paste from two versions of a text, so that markup can follow its words."""

from motjuste.documents.moves.detection import detect_passage_moves
from motjuste.documents.moves.plan import PLACEHOLDER, PassageMove, compute_edits_around_moves

__all__ = ["PLACEHOLDER", "PassageMove", "compute_edits_around_moves", "detect_passage_moves"]
