"""Reusable widgets, layouts and dialogs, and the theme."""
