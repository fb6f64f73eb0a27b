"""Experiments on one request: a sweep of the published methods, and similarities by layer."""

from collections.abc import Sequence

from motjuste.engine import Engine
from motjuste.engine.settings import Settings
from motjuste.substitution.request import Request


def sweep_settings(
    engine: Engine, request: Request, variants: Sequence[Settings]
) -> list[list[str]]:
    """Return the ranked lemmas for each of `variants`, which share the encoder's passes."""
    from motjuste.substitution.ranking import rank_with_published_methods

    target_context = engine.analyse_request(request)
    if target_context.reason:
        return [[] for _ in variants]
    methods = [settings.ranking_method for settings in variants]
    rankings = engine.create_substitution_service().run_with_encoder(
        target_context,
        lambda encoder, original_spelling: list(
            rank_with_published_methods(encoder, target_context, methods, original_spelling)
        ),
    )
    return [
        [substitute.lemma for substitute in target_context.build_substitutes(rows)]
        for rows, _ in rankings
    ]


def compute_layer_similarities(
    engine: Engine, request: Request, lemmas: Sequence[str]
) -> dict[str, list[float]]:
    """Return the cosine between the target and each of `lemmas` substituted for it, by layer.

    The first value is that of layer 1, after the embeddings.
    """
    from motjuste.substitution.encoder_features import compute_layer_similarities

    target_context = engine.analyse_request(request)
    forms = [target_context.slot.form(lemma) or lemma for lemma in lemmas]
    cosines = engine.create_substitution_service().run_with_encoder(
        target_context,
        lambda encoder, original_spelling: compute_layer_similarities(
            encoder,
            target_context.get_encoder_context(original_spelling),
            [target_context.apply_period_spelling(form, original_spelling) for form in forms],
        ),
    )
    return dict(zip(lemmas, cosines, strict=True))
