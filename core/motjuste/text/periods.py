"""The valid values of the `period` parameter."""

PERIODS = ("auto", "modern", "early-modern")
