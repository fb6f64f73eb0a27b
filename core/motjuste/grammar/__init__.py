"""Inflect a substitute like its target, and keep the rest of the sentence grammatical."""
