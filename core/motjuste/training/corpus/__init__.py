"""Compile source documents into a uniform corpus, following the method of FreEM max."""
