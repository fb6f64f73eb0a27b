"""The call to the engine's process that replaces one lemma by another."""

from collections.abc import Sequence

from motjuste.engine.facade import Engine
from motjuste.engine.worker import SuggestionQuery
from motjuste.substitution.replacement import Replacement, plan_replacements


def answer_replacement_queries(
    queries: Sequence[SuggestionQuery], old_lemma: str, new_lemma: str, engine: Engine
) -> list[Replacement]:
    """Return a replacement by `new_lemma` for each query on a form of `old_lemma`."""
    requests = [query.to_request() for query in queries]
    return plan_replacements(requests, old_lemma, new_lemma, engine.analyse_request)
