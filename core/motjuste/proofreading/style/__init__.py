"""The style rules. `checker` runs them on the passages of a text."""
