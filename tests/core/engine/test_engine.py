import shutil
import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
import torch
from huggingface_hub import constants
from hypothesis import given, settings
from hypothesis import strategies as st

from motjuste import Engine, MotjusteError, apply_edits
from motjuste.encoders import catalogue, quantisation
from motjuste.engine.settings import Settings
from motjuste.substitution import encoder_features
from motjuste.substitution.request import Request
from motjuste.tagging.target import Reading, Reason

SENTENCE = "Il dormit à l’[auberge]."


def get_suggestions(engine, sentence, **options):
    request = Request.from_marked_sentence(sentence)
    return engine.suggest(request.text, request.start, request.end, **options)


def list_forms(result, max_count=10):
    return [substitute.form.lower() for substitute in result.substitutes[:max_count]]


@pytest.fixture(scope="module")
def lexicon_engine():
    return Engine(model="none", cache=False)


@pytest.fixture
def empty_hub_cache(monkeypatch, tmp_path):
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))


@pytest.mark.parametrize(
    ("sentence", "expected_any", "excluded"),
    [
        ("Il [ferme] la porte.", "clôt verrouille referme", "ouvre exploitation métairie"),
        ("Il marchait [lentement].", "doucement posément", "vite rapidement brusquement"),
        ("L’eau est [froide].", "glacée glaciale", "chaude tiède glacé"),
        ("La [hausse] des prix.", "augmentation montée", "baisse diminution"),
        ("Il revint [tout à coup].", "soudain brusquement", "lentement"),
        ("La [maîtresse] gronda les élèves.", "institutrice enseignante", "maitresse maître"),
        ("Le [marchand] compte ses sous.", "commerçant", "marchande commerçante"),
        ("Le signe <mask> est dans ce [livre] 😀.", "ouvrage volume", "<mask>"),
    ],
)
def test_the_lexicon_alone_returns_synonyms_and_no_antonyms(
    lexicon_engine, sentence, expected_any, excluded
):
    actual_forms = list_forms(get_suggestions(lexicon_engine, sentence), 30)
    assert set(expected_any.split()) & set(actual_forms[:10])
    assert not set(excluded.split()) & set(actual_forms)


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("[Marie] est arrivée.", Reason.NAME),
        ("Il a payé [1500] euros.", Reason.NUMBER),
        ("Il dort [dans] son lit.", Reason.GRAMMAR_WORD),
        ("Il aime les [zorglubs] frais.", Reason.UNKNOWN),
    ],
)
def test_a_word_without_substitutes_has_a_reason(lexicon_engine, sentence, reason):
    result = get_suggestions(lexicon_engine, sentence)
    assert (result.substitutes, result.reason) == ((), reason)


@pytest.mark.parametrize(
    ("sentence", "lemma", "expected"),
    [
        (SENTENCE, "taverne", "Il dormit à la taverne."),
        ("Il l'aime, sa [demeure] de l'île.", "hôtel", "Il l'aime, son hôtel de l'île."),
        ("Il aime les [zorglubs] frais.", "radis", "Il aime les radis frais."),
        ("Elle était toute [surprise].", "étonné", "Elle était tout étonnée."),
        (
            "Il eſtoit ſeul, & [regardoit] la mer.",
            "contempler",
            "Il eſtoit ſeul, & contemploit la mer.",
        ),
        (
            "Elle eſtoit en ſa [demeure], & ſongeoit.",
            "château",
            "Elle eſtoit en ſon chaſteau, & ſongeoit.",
        ),
    ],
)
def test_edits_follow_the_grammar_and_spelling_of_the_text(
    lexicon_engine, sentence, lemma, expected
):
    (substitute,) = get_suggestions(lexicon_engine, sentence, candidates=[lemma]).substitutes
    assert apply_edits(Request.from_marked_sentence(sentence).text, substitute.edits) == expected


def test_the_document_profile_sets_the_apostrophe_and_period(lexicon_engine):
    profile = lexicon_engine.build_profile("Il eſtoit là, & l'attendoit.\n\nLa porte ferme.")
    result = get_suggestions(
        lexicon_engine, "La [taverne] ferme.", candidates=["auberge"], profile=profile
    )
    assert result.period == "early-modern"
    assert result.substitutes[0].edits[0].text == "L'auberge"


def test_early_modern_text_reports_the_modern_form_and_demotes_anachronisms(lexicon_engine):
    result = get_suggestions(
        lexicon_engine, "Le Roy monta dans ſa [voicture], & partit pour la chaſſe."
    )
    assert result.modern == "voiture"
    assert not {"automobile", "auto", "bagnole", "wagon"} & set(list_forms(result, 3))


def test_the_readings_of_a_verb_include_its_expression(lexicon_engine):
    sentence, reading = "Il [prit] garde à la marche.", Reading("prendre garde", "VERB")
    assert reading in get_suggestions(lexicon_engine, sentence).readings
    result = get_suggestions(lexicon_engine, sentence, lemma=reading.lemma, pos=reading.pos)
    assert result.word == "prit garde"
    assert "fit attention" in list_forms(result)


TEXT_FRAGMENTS = [
    "la maison",
    "Il ferme",
    " ",
    "\n",
    "l’",
    "é",
    "e\u0301",
    "😀",
    "<mask>",
    ".",
    "-t-il",
    "ſ",
    "1",
]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(TEXT_FRAGMENTS), max_size=10).map("".join), st.data())
def test_any_span_of_any_text_gives_edits_that_apply(lexicon_engine, text, data):
    start = data.draw(st.integers(0, len(text)))
    result = lexicon_engine.suggest(text, start, data.draw(st.integers(start, len(text))), top=5)
    assert bool(result.substitutes) != bool(result.reason)
    assert text[slice(*result.span)] == result.word
    for substitute in result.substitutes:
        assert all(a.end <= b.start for a, b in pairwise(sorted(substitute.edits)))
        assert apply_edits(text, substitute.edits) != text


def test_decomposed_accents_give_the_same_list(lexicon_engine):
    sentence = "L’été, il [préfère] la fraîcheur."
    assert list_forms(
        get_suggestions(lexicon_engine, unicodedata.normalize("NFD", sentence))
    ) == list_forms(get_suggestions(lexicon_engine, sentence))


@pytest.mark.parametrize("method", ["hybrid", "zhou"])
def test_a_sentence_of_5000_words_gets_substitutes(dalembert, method):
    sentence = "le chat dort et " * 625 + "la [maison] brûle" + " et le chien court" * 625
    assert get_suggestions(Engine(model=str(dalembert), method=method), sentence).substitutes


@pytest.mark.parametrize(
    ("arguments", "options", "expected_message"),
    [
        ((2, 99), {}, "not inside the text"),
        ((-1, 2), {}, "not inside the text"),
        ((0, "2"), {}, "whole numbers"),
        ((0, 2), {"pos": "noun"}, "Invalid pos “noun”: expected one of"),
        ((0, 2), {"candidates": "mot"}, "list of at most"),
    ],
)
def test_an_invalid_request_raises_a_specific_error(
    lexicon_engine, arguments, options, expected_message
):
    with pytest.raises(MotjusteError, match=expected_message):
        lexicon_engine.suggest("Il dort.", *arguments, **options)


def test_a_quick_request_uses_the_lexicon_until_the_encoder_ranking_is_cached(toy_checkpoint):
    engine = Engine(model=str(toy_checkpoint))
    first, final, repeated = (
        get_suggestions(engine, SENTENCE, quick=quick) for quick in (True, False, True)
    )
    assert (first.model, first.final, first.cached) == ("none", False, False)
    assert (final.model, final.final, final.cached) == (str(toy_checkpoint), True, False)
    assert (repeated.model, repeated.final, repeated.cached) == (str(toy_checkpoint), True, True)
    assert repeated.substitutes == final.substitutes != first.substitutes


def test_the_cache_ignores_the_sentence_offset_and_stores_no_user_text(home_directory):
    engine = Engine(model="none")
    get_suggestions(engine, "Zéphyrin dormit à l’[auberge].")
    moved = get_suggestions(Engine(model="none"), "Il pleuvait. Zéphyrin dormit à l’[auberge].")
    assert moved.cached
    assert moved.substitutes[0].edits[0].start > len("Il pleuvait. Zéphyrin dormit")
    get_suggestions(engine, "Zéphyrin dormit à l’[auberge].", candidates=["mon secret"])
    stored = b"".join(path.read_bytes() for path in home_directory.rglob("*") if path.is_file())
    assert not any(word in stored for word in (b"phyrin", b"dormit", b"secret"))
    engine.clear_cache()
    assert not get_suggestions(engine, "Zéphyrin dormit à l’[auberge].").cached


def test_the_cache_key_covers_settings_sentence_period_and_model(dalembert, tmp_path):
    model = str(shutil.copytree(dalembert, tmp_path / "model"))
    engine = Engine(model=model)
    for changes in {}, {"method": "zhou"}, {"method": "zhou", "alpha": 0.5}, {"model": "none"}:
        engine.settings = Settings(**{"model": model} | changes)
        assert [get_suggestions(engine, SENTENCE).cached for _ in "12"] == [False, True]
    assert not get_suggestions(engine, "Il dîna à l’[auberge].").cached
    assert not get_suggestions(engine, SENTENCE, period="early-modern").cached
    (tmp_path / "model/model.safetensors").touch()
    assert not get_suggestions(Engine(model=model), SENTENCE).cached


def test_batched_and_concurrent_requests_match_sequential_results(dalembert):
    engine = Engine(model=str(dalembert), cache=False, precision="float32")
    sentences = [SENTENCE, "[Marie] dort.", "Il [ferme] la porte.", "Il eſtoit [triſte]."]
    expected_forms = [list_forms(get_suggestions(engine, sentence)) for sentence in sentences]
    assert (
        list(
            map(list_forms, engine.suggest_many(list(map(Request.from_marked_sentence, sentences))))
        )
        == expected_forms
    )
    with ThreadPoolExecutor(4) as executor:
        assert (
            list(
                executor.map(
                    lambda sentence: list_forms(get_suggestions(engine, sentence)), sentences
                )
            )
            == expected_forms
        )


@pytest.mark.usefixtures("empty_hub_cache")
def test_only_an_early_modern_model_receives_the_original_spelling(
    camembert, dalembert, monkeypatch
):
    probe_inputs = []
    add_probe_features = encoder_features.add_probe_features
    monkeypatch.setattr(
        encoder_features,
        "add_probe_features",
        lambda encoder, inputs: (
            probe_inputs.append(inputs[0]) or add_probe_features(encoder, inputs)
        ),
    )
    engine, early_modern_sentence = Engine(cache=False), "Il eſtoit ſeul, & [regardoit] la mer."
    assert get_suggestions(engine, early_modern_sentence).model == "none"
    for period, model_directory in ("modern", camembert), ("early-modern", dalembert):
        catalogue.set_custom_model_directory(period, model_directory)
        engine.reload_models()
        assert get_suggestions(engine, early_modern_sentence).model == str(model_directory)
    assert [probe_input.context.word for probe_input in probe_inputs] == ["regardait", "regardoit"]
    assert "contemploit" in probe_inputs[1].spellings
    assert get_suggestions(engine, SENTENCE).model == str(camembert)


@pytest.mark.usefixtures("empty_hub_cache")
def test_a_corrupt_model_falls_back_with_a_notice_unless_explicitly_requested(dalembert, tmp_path):
    model_directory = shutil.copytree(dalembert, tmp_path / "model")
    (model_directory / "model.safetensors").write_bytes(b"not weights")
    catalogue.set_custom_model_directory("modern", model_directory)
    result = get_suggestions(Engine(), SENTENCE)
    assert result.substitutes
    assert result.model == "none"
    assert "cannot be loaded" in str(result.notice)
    with pytest.raises(MotjusteError, match="cannot be loaded"):
        get_suggestions(Engine(model=str(model_directory)), SENTENCE)


@pytest.mark.parametrize(
    "error",
    [
        torch.OutOfMemoryError("CUDA out of memory"),
        RuntimeError("MPS backend out of memory"),
        RuntimeError("CUDA error: no kernel image is available for execution on the device"),
    ],
)
def test_a_gpu_error_falls_back_to_the_cpu_with_a_notice(dalembert, monkeypatch, error):
    devices, add_probe_features = [], encoder_features.add_probe_features

    def fail_on_gpu(*arguments):
        if devices[-1] == "cuda":
            raise error
        return add_probe_features(*arguments)

    monkeypatch.setattr(encoder_features, "add_probe_features", fail_on_gpu)
    monkeypatch.setattr(
        quantisation,
        "choose_precision",
        lambda device, _: devices.append(device) or quantisation.Precision("cpu"),
    )
    result = get_suggestions(Engine(model=str(dalembert), device="cuda"), SENTENCE)
    assert devices == ["cuda", "cpu"]
    assert result.substitutes
    assert "ran out of memory" in str(result.notice)


def test_constructing_an_engine_imports_no_heavy_library():
    script = "import motjuste, sys; motjuste.Engine(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "motjuste.engine" in modules
    assert not {"torch", "spacy", "transformers", "numpy", "PySide6"} & set(modules)


@pytest.mark.parametrize("sentence", ["Il [prit] garde à la marche.", "Il prit [garde] au chien."])
def test_a_verb_with_a_bare_noun_is_one_expression(lexicon_engine, sentence):
    result = get_suggestions(lexicon_engine, sentence)
    assert (result.word, result.lemma) == ("prit garde", "prendre garde")
    assert "fit attention" in list_forms(result, 5)


@pytest.mark.parametrize(
    ("sentence", "expected", "excluded"),
    [
        ("Il se [rendit] à la gare.", "alla", "restitua"),
        ("Il [reſtoit] ſeul, & ſongeoit.", "demeuroit", "reſtoit"),
        ("Elle [semble] triste.", "paraît", "ressemble"),
    ],
)
def test_the_synonyms_of_a_verb_depend_on_its_construction(
    lexicon_engine, sentence, expected, excluded
):
    top_forms = list_forms(get_suggestions(lexicon_engine, sentence), 8)
    assert expected in top_forms
    assert excluded not in top_forms
