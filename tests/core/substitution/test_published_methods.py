import pytest
import torch
from transformers import AutoModelForMaskedLM

from motjuste import Engine, MotjusteError
from motjuste.encoders.catalogue import locate_checkpoint
from motjuste.encoders.context import WordContext
from motjuste.encoders.encoder import Encoder
from motjuste.encoders.quantisation import Precision
from motjuste.lexicon.forms import Forms
from motjuste.substitution.published_methods import SentenceScorer

CONTEXT = WordContext("Elle rentra dans sa ", "maison", " à la nuit tombée.")
SUGGEST_ARGUMENTS = "".join(CONTEXT), len(CONTEXT.left), len(CONTEXT.left + CONTEXT.word)


@torch.no_grad()
def compute_reference_scores(model, ids, target_index, dropout_mask, subword_id, alpha, beta):
    """Compute equations 1 to 5 for one candidate, with the transformers model."""

    def compute_cosine(a, b):
        return float(a @ b / a.norm() / b.norm())

    embeddings = model.get_input_embeddings()(ids[None])
    embeddings[0, target_index] *= dropout_mask
    probabilities = model(inputs_embeds=embeddings).logits[0, target_index].double().softmax(0)
    s_p = float((probabilities[subword_id] / (1 - probabilities[ids[target_index]])).log())
    substituted_ids = ids.clone()
    substituted_ids[target_index] = subword_id
    original_output, substituted_output = (
        model(s[None], output_hidden_states=True, output_attentions=True)
        for s in (ids, substituted_ids)
    )
    s_v = 0
    for i in range(len(ids)):
        attention_weight = float(
            torch.stack(
                [layer[0, :, i, target_index] for layer in original_output.attentions]
            ).mean()
        )
        s_v += attention_weight * compute_cosine(
            *(
                torch.cat([states[0, i] for states in s.hidden_states[-4:]])
                for s in (original_output, substituted_output)
            )
        )
    first_layer_similarity, last_layer_similarity = (
        compute_cosine(
            original_output.hidden_states[n][0, target_index],
            substituted_output.hidden_states[n][0, target_index],
        )
        for n in (1, -1)
    )
    s_l = beta * first_layer_similarity + (1 - beta) * last_layer_similarity
    return probabilities, {
        "validation": s_v,
        "zhou": s_v + alpha * s_p,
        "espasa": s_v + alpha * s_l,
    }


@pytest.mark.parametrize(("dropout", "alpha", "beta"), [(0.1, 0.1, 0.6), (0.3, 0.01, 0.9)])
def test_scores_match_the_published_equations(toy_checkpoint, dropout, alpha, beta):
    model = AutoModelForMaskedLM.from_pretrained(toy_checkpoint, attn_implementation="eager").eval()
    scorer = SentenceScorer(Encoder(locate_checkpoint(toy_checkpoint), Precision("cpu")), CONTEXT)
    subword_ids, dropout_mask = scorer.propose_subwords(dropout), scorer.get_dropout_mask(dropout)
    assert not dropout_mask.all()
    for subword_id, terms in zip(
        subword_ids, scorer.compute_terms(subword_ids, dropout), strict=True
    ):
        probabilities, expected = compute_reference_scores(
            model, scorer.input_ids, scorer.target_index, dropout_mask, subword_id, alpha, beta
        )
        scores = {method: terms.compute_score(method, alpha, beta) for method in expected}
        assert scores == pytest.approx(expected, abs=1e-4)
    probabilities[scorer.input_ids[scorer.target_index]] = 0
    assert subword_ids == probabilities.topk(30).indices.tolist()


@pytest.mark.parametrize("method", ["zhou", "validation", "espasa"])
def test_proposals_become_distinct_lemmas_of_the_targets_class(dalembert, method):
    engine = Engine(model=str(dalembert), method=method, cache=False)
    result = engine.suggest(*SUGGEST_ARGUMENTS)
    lemmas = [substitute.lemma for substitute in result.substitutes]
    assert result.method == method
    assert lemmas
    assert len(set(lemmas)) == len(lemmas)
    assert "maison" not in lemmas
    assert all(Forms().get_paradigm(lemma, "NOUN") for lemma in lemmas)
    assert engine.suggest(*SUGGEST_ARGUMENTS).substitutes == result.substitutes


def test_a_published_method_without_a_model_raises_an_error():
    with pytest.raises(MotjusteError, match="needs a model"):
        Engine(model="none", method="zhou").suggest(*SUGGEST_ARGUMENTS)
