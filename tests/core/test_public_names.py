"""The Python names that the manual of release 0.1.0 shows to users still exist.

Every name is in a string, and module names omit their "motjuste." prefix, so that no refactoring
tool rewrites them. Add rows for a new release; never edit one to follow a rename.
"""

import inspect
from importlib import import_module

import pytest

from support import semdis_sample

NAMES_BY_MODULE = {
    "": "Engine Edit MotjusteError apply_edits",
    "documents": "open_document write_atomically",
    "encoders.catalogue": "usable",
    "encoders.download_hf": "download",
    "engine.settings": "Settings",
    "evaluation.report": "report",
    "evaluation.running": "evaluate",
    "evaluation.semdis": "read_benchmark",
    "evaluation.tagging": "evaluate",
    "grammar.slot": "Slot",
    "lexicon.forms": "Forms",
    "lexicon.usage": "Usage",
    "storage.vocabulary": "stored_entries",
    "tagging.annotator": "Annotator",
    "tagging.pipeline": "load_pipeline",
    "tagging.tagger": "Tagger",
    "text.edits": "Span",
}
# The leading parameters, in order. Users may pass each by position or by keyword.
PARAMETERS_BY_CALLABLE = {
    ":Edit": "start end text",
    ":Engine.suggest": "self text start end",
    "grammar.slot:Slot.adapt": "self lemma",
    "grammar.slot:Slot.form": "self lemma",
    "grammar.slot:Slot.rewrite": "self lemma",
    "grammar.slot:Slot.suits": "self lemma",
    "tagging.tagger:Tagger.analyse": "self text span lemma pos",
    "text.edits:Span": "start end",
}
KEYWORDS_BY_CALLABLE = {
    ":Engine.concordance": "query by",
    "encoders.download_hf:download": "progress",
    "evaluation.running:evaluate": "progress",
}
# It calls each documented method with each documented keyword.
USER_SCRIPT = """
settings = dict(model="none", device="cpu", precision="float32", method="hybrid", cache=False)
settings |= dict(dropout=0.1, alpha=0.1, beta=0.6)
engine = Engine(**settings)
engine.warm_up()
found = engine.suggest(
    text="La vieille maison est grise.", start=11, end=17, period="modern", lemma="maison",
    pos="NOUN", candidates=["logis"], top=30, vocabulary=stored_entries(),
)
old_text = "Le Roy eſtoit à Paris."
normalised = engine.normalise(old_text, level="modernised", corrections={})
normalised.encode(format="tsv")
annotated = engine.annotate(
    old_text, period="early-modern", corrections={}, tokenised=False, decisions=False
)
annotated.correct(1, lemma="monarque", everywhere=True)
annotated.names.update(annotated.names.entries[0], identifier="Q90")
annotated.encode(format="tei", document=None)
engine.annotate(old_text + " Il y mourut.", earlier=annotated)
[repetition] = engine.repetitions(
    "L’auberge était pleine. Il chercha d’autres auberges.",
    distance=50, top=50, period="modern", ignored={"maison"},
)
write_atomically(path, old_text.encode())
document = open_document(path)
document.tracking("Anne").encode(document.text)
[searched] = engine.concordance(path, query="estoit", by="normalised")
forms = Forms()
target = Tagger(forms).analyse("Elle est partie hier.", Span(9, 15), lemma="partir", pos="VERB")
slot = Slot(target, forms)
annotator = Annotator(forms)
[sentence] = annotator.annotate(old_text, "early-modern")
run = evaluate(
    read_benchmark(benchmark_directory), Settings(model="none", method="hybrid"), progress=max
)
"""
ATTRIBUTES_BY_EXPRESSION = {
    "Settings(**settings)": "model device precision method dropout alpha beta cache",
    "found": "word span lemma pos modern period method model device cached ms substitutes "
    "reason notice",
    "found.span": "start end",
    "found.substitutes[0]": "lemma form score edits sense own",
    "found.substitutes[0].edits[0]": "start end text",
    "normalised": "text edits changes",
    "normalised.changes[0]": "edit confidence alternatives doubtful",
    "annotated": "period names",
    "annotated[2]": "form modern lemma pos morph upos feats start end page line "
    "confidence doubtful",
    "annotated.names.entries[0]": "label kind identifier",
    "repetition": "lemma uses close lines weight",
    "searched": "file lines error",
    "searched.lines[0]": "page line left form right modern lemma pos start end",
    "target": "word readings reason",
    "target.word": "lemma pos morph",
    "target.word.morph": "tense person gender number",
    "slot.rewrite('fuir')": "edits",
    "annotator": "annotate_tokens",
    "sentence[2]": "modern lemma pos morph upos feats confidence",
    "report(run)": "overall",
}


def import_name(qualified_name):
    """Return the object that "module:Class.attribute" names in the package."""
    module_name, _, attribute_path = qualified_name.partition(":")
    value = import_module(f"motjuste.{module_name}".rstrip("."))
    for attribute in attribute_path.split("."):
        value = getattr(value, attribute)
    return value


def get_parameter_names(qualified_name):
    return list(inspect.signature(import_name(qualified_name)).parameters)


@pytest.fixture(scope="module")
def script_globals(tmp_path_factory):
    """Run USER_SCRIPT and return its variables."""
    directory = tmp_path_factory.mktemp("script")
    variables = {
        name: import_name(f"{module_name}:{name}")
        for module_name, names in NAMES_BY_MODULE.items()
        for name in names.split()
    }
    variables |= {
        "evaluate": import_name("evaluation.running:evaluate"),
        "path": directory / "libelle.txt",
        "benchmark_directory": semdis_sample.write_semdis_dataset(directory / "benchmark"),
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MOTJUSTE_HOME", str(directory / "home"))
        exec(USER_SCRIPT, variables)
    return variables


@pytest.mark.parametrize("module_name", NAMES_BY_MODULE)
def test_documented_names_are_importable(module_name):
    for name in NAMES_BY_MODULE[module_name].split():
        assert import_name(f"{module_name}:{name}").__name__ == name


@pytest.mark.parametrize("qualified_name", PARAMETERS_BY_CALLABLE)
def test_documented_parameters_keep_their_names_and_order(qualified_name):
    expected = PARAMETERS_BY_CALLABLE[qualified_name].split()
    assert get_parameter_names(qualified_name)[: len(expected)] == expected


@pytest.mark.parametrize("qualified_name", KEYWORDS_BY_CALLABLE)
def test_documented_keywords_are_accepted(qualified_name):
    expected = KEYWORDS_BY_CALLABLE[qualified_name].split()
    assert set(expected) <= set(get_parameter_names(qualified_name))


@pytest.mark.parametrize("expression", ATTRIBUTES_BY_EXPRESSION)
def test_results_keep_their_documented_attributes(script_globals, expression):
    value = eval(expression, script_globals)
    expected = ATTRIBUTES_BY_EXPRESSION[expression].split()
    assert [name for name in expected if not hasattr(value, name)] == []


@pytest.mark.parametrize(
    ("expression", "class_name"), [("target", "Target"), ("target.word.morph", "Morph")]
)
def test_results_keep_their_documented_class_names(script_globals, expression, class_name):
    assert type(eval(expression, script_globals)).__name__ == class_name


def test_a_tense_equals_its_documented_letter(script_globals):
    expression = "Tagger(forms).analyse('Il faut qu’il ferme la porte.', Span(14, 19)).word.morph"
    assert eval(expression, script_globals) == ("S", "3", "", "s")
