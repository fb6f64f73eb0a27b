"""The lemmas of pronominal verbs."""


def to_pronominal_key(verb: str) -> str:
    """Return the graph key of the pronominal use of `verb`; "se" is never elided."""
    return f"se {verb}"


def split_reflexive_pronoun(lemma: str) -> tuple[str, bool]:
    """Return `lemma` without "se", and whether it had one. "s'en aller" is left whole."""
    bare_lemma = (
        lemma if lemma.startswith("s'en ") else lemma.removeprefix("s'").removeprefix("se ")
    )
    return bare_lemma, bare_lemma != lemma
