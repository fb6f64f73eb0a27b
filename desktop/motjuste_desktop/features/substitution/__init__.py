"""The substitution feature: list the substitutes of a word, and apply one to the text."""
