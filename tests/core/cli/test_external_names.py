"""The names that scripts rely on: commands, arguments, options, JSON keys and table columns.

Many are derived from identifiers, so each expected name is in a string. More may be added.
"""

import inspect
import json

import click
import pytest
from click.testing import CliRunner

from motjuste.cli import command
from motjuste.evaluation.published import PublishedSystem
from support import semdis_sample

PARAMETERS_BY_COMMAND = {
    "annotate": "SOURCE -o --output --force --format --tokenised --import --period --corrections "
    "--no-corrections --normaliser --tagger",
    "concordance": "QUERY SOURCE -o --output --force --by --tag --sort --period --corrections "
    "--no-corrections --normaliser --tagger",
    "convert": "PAGES_DIRECTORY -o --output --force",
    "corpus build": "FOLDER -o --output --metadata --open --force",
    "corrections add": "FORM SPELLING --set --level",
    "corrections delete": "NAME --yes",
    "corrections export": "FILE --set --force",
    "corrections import": "FILE --set",
    "corrections list": "",
    "corrections protect": "FORM --set --level",
    "corrections remove": "FORM --set",
    "corrections show": "--set",
    "corrections use": "NAME",
    "doctor": "",
    "evaluate normalisation": "PAIRS --level --normaliser --json",
    "evaluate runs compare": "FIRST SECOND",
    "evaluate runs delete": "RUNS",
    "evaluate runs export": "RUN --format -o --output --force",
    "evaluate runs layers": "RUN ITEM --model",
    "evaluate runs list": "",
    "evaluate runs show": "RUN --items --json",
    "evaluate semdis": "FOLDER --gold --download --accept-licence --answers --grid --limit "
    "--model --device --precision --method --dropout --alpha --beta --json",
    "evaluate tagging": "TABLES --tagger --normaliser --any-tags --mistakes --json",
    "frequencies": "SOURCE -o --output --force --by --per --word --match --top --chart --metadata",
    "models": "--json",
    "models clear-cache": "",
    "models download": "NAME --period",
    "models export": "FOLDER NAMES",
    "models import": "FOLDER",
    "models list": "--json",
    "models remove": "NAME",
    "models use": "FOLDER --period --default",
    "names": "SOURCE -o --output --force --period --corrections --no-corrections --normaliser "
    "--tagger",
    "normalise": "SOURCE -o --output --force --level --format --corrections --no-corrections "
    "--normaliser",
    "check": "SOURCE --skip --distance --substitutes --period --json --no-vocabulary",
    "repetitions": "SOURCE --distance --top --period --json --no-vocabulary",
    "suggest": "SENTENCE --batch --json --top --candidates --pos --sense --period --method "
    "--dropout --alpha --beta --model --device --precision --no-cache --no-vocabulary",
    "train mlm": "CORPUS --model --new --layers --width --heads --vocabulary --length -o "
    "--output --learning-rate --epochs --steps --batch-size --freeze --seed "
    "--device --device-batch-size --save-every --minutes --watts --pue "
    "--grams-per-kwh --bf16 --force",
    "train normaliser": "PAIRS -o --output --level --force",
    "train ranker": "FOLDER --gold --model --device --precision -o --output --dry-run --force "
    "--json",
    "train tagger": "TABLES --model --test --any-tags -o --output --learning-rate --epochs "
    "--steps --batch-size --freeze --seed --device --device-batch-size "
    "--save-every --minutes --watts --pue --grams-per-kwh --bf16 --force",
    "typeset": "SOURCE -o --output --force",
}
MEASURE_KEYS = "best oot raw_best raw_oot"
RUN_KEYS = (
    "id name method model revision device precision dropout alpha beta source official items "
    "best oot version created"
)


def find_command(command_path):
    subcommand = command
    for name in command_path.split():
        subcommand = subcommand.get_command(click.Context(subcommand), name)
    return subcommand


def run_command(*arguments, stdin=None):
    result = CliRunner().invoke(command, list(map(str, arguments)), stdin, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def assert_has_keys(actual, expected):
    assert set(expected.split()) - set(actual) == set()


@pytest.mark.parametrize("command_path", PARAMETERS_BY_COMMAND)
def test_a_command_keeps_its_arguments_and_options(command_path):
    names = [
        name if isinstance(parameter, click.Option) else name.upper()
        for parameter in find_command(command_path).params
        for name in parameter.opts
    ]
    assert_has_keys(names, PARAMETERS_BY_COMMAND[command_path])


@pytest.mark.parametrize("command_path", PARAMETERS_BY_COMMAND)
def test_a_callback_names_its_parameters_as_click_passes_them(command_path):
    subcommand = find_command(command_path)
    passed_names = {parameter.name for parameter in subcommand.params if parameter.expose_value}
    signature = inspect.signature(subcommand.callback).parameters.values()
    named = {each.name for each in signature if each.kind is not each.VAR_KEYWORD}
    if hasattr(subcommand.callback, "__wrapped__") and isinstance(subcommand, click.Group):
        named = {each.name for each in list(signature)[1:]}  # The first is click's context.
    has_variadic_keywords = any(each.kind is each.VAR_KEYWORD for each in signature)
    assert named <= passed_names if has_variadic_keywords else named == passed_names


def test_a_batch_request_and_its_reply_keep_their_keys():
    request = {"text": "Il ferme la porte.", "start": 3, "end": 8, "period": "modern"}
    request |= {"lemma": "fermer", "pos": "VERB", "candidates": ["clore", "ouvrir"], "top": 1}
    arguments = "suggest", "--batch", "-", "--model", "none"
    reply = json.loads(run_command(*arguments, stdin=json.dumps(request)))
    assert_has_keys(reply, "word lemma pos period method model device cached start end ms senses")
    [substitute] = reply["substitutes"]
    assert_has_keys(substitute, "lemma form score edits sense confidence")
    assert_has_keys(substitute["edits"][0], "start end text")
    assert_has_keys(reply["senses"][0], "gloss label probability")


def test_the_repetitions_report_keeps_its_keys():
    text = "L’auberge était pleine.\nIl chercha d’autres auberges."
    [row] = json.loads(run_command("repetitions", "-", "--json", stdin=text))
    assert_has_keys(row, "lemma uses close weight lines")


def test_the_semdis_reports_keep_their_keys_and_columns(tmp_path):
    directory = semdis_sample.write_semdis_dataset(tmp_path / "benchmark")
    report = json.loads(run_command("evaluate", "semdis", directory, "--model", "none", "--json"))
    assert_has_keys(report, f"{RUN_KEYS} {MEASURE_KEYS} words intervals answered by_pos unseen")
    assert_has_keys(report, "median_ms p95_ms gold published notes")
    assert_has_keys(report["by_pos"]["NOUN"], f"items words intervals {MEASURE_KEYS}")
    table = run_command("evaluate", "runs", "export", report["id"]).removeprefix("\ufeff")
    assert_has_keys(
        table.splitlines()[0].split(","),
        f"id word pos sentence gold answers hits {MEASURE_KEYS} ms fitted method model revision "
        "precision dropout alpha beta",
    )


def test_a_published_score_keeps_its_keys():
    assert_has_keys(PublishedSystem._fields, "name best oot")


def test_the_normalisation_report_keeps_its_keys(tmp_path):
    (path := tmp_path / "pairs.tsv").write_text("Le Roy eſtoit là.\tLe Prince était là.\n", "utf-8")
    report = json.loads(run_command("evaluate", "normalisation", path, "--json"))
    assert_has_keys(report, "level lines words accuracy unchanged errors_in_doubt words_per_second")
    assert_has_keys(report["mistakes"][0], "produced expected times")


def test_the_tagging_report_keeps_its_keys(tmp_path):
    rows = "form\tlemma\tPOS\tmorph\nLe\tle\tDETdef\t_\nRoy\troi\tVERinf\t_\n"
    (path := tmp_path / "tokens.tsv").write_text(rows, "utf-8")
    report = json.loads(run_command("evaluate", "tagging", path, "--json"))
    assert_has_keys(report, "errors_in_doubt")
    assert_has_keys(report["scores"][0], "spelling century tokens pos lemma morph")
    assert_has_keys(report["mistakes"][0], "produced expected times example")
