"""Proofreading of a whole text: repetitions, spelling, typography, search and user vocabulary."""
