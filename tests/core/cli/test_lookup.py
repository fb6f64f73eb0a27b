import json
import subprocess
import sys

from click.testing import CliRunner

from motjuste.cli import command

IMPORT_CHECK_SCRIPT = """
import sys
from motjuste.cli import command
command(["lookup", "eſtoit"], standalone_mode=False)
sys.exit(bool({"torch", "spacy"} & set(sys.modules)))
"""


def run_lookup(*arguments):
    return CliRunner().invoke(command, ["lookup", *arguments], catch_exceptions=False)


def test_json_has_the_documented_keys():
    entry = json.loads(run_lookup("maisons", "--json").stdout)["entries"][0]
    assert {"lemma", "pos", "senses", "antonyms", "expressions", "forms"} <= set(entry)
    assert (entry["lemma"], entry["forms"][1]["form"]) == ("maison", "maisons")


def test_an_unquoted_expression_is_one_word():
    result = run_lookup("tourne", "en", "rond")
    assert result.stdout.startswith("tourner en rond · VERB\n 1. ne pas progresser")
    assert "model-written" in result.stderr


def test_an_unknown_word_prints_corrections_on_standard_error():
    result = run_lookup("dictionaaire")
    assert not result.stdout and "Try: dictionnaire" in result.stderr


def test_the_command_loads_neither_torch_nor_spacy():
    process = subprocess.run([sys.executable, "-c", IMPORT_CHECK_SCRIPT], capture_output=True)
    assert process.returncode == 0 and process.stdout.decode().startswith("être")
