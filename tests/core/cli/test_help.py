import subprocess
import sys

import pytest
from click.testing import CliRunner

from motjuste.cli import command

RENDER_ALL_HELP_SCRIPT = """
import sys, click
from motjuste.cli import command

def visit(command):
    context = click.Context(command)
    command.get_help(context)
    for name in getattr(command, "commands", ()):
        visit(command.get_command(context, name))

visit(command)
print(*sys.modules)
"""


def test_help_imports_no_heavy_library():
    imported_modules = set(
        subprocess.check_output([sys.executable, "-c", RENDER_ALL_HELP_SCRIPT], text=True).split()
    )
    assert "motjuste.cli.train.mlm" in imported_modules
    heavy_modules = {
        "torch",
        "spacy",
        "numpy",
        "lxml",
        "rich",
        "huggingface_hub",
        "importlib.metadata",
    }
    assert not imported_modules & heavy_modules


@pytest.mark.parametrize("group", ["", "corpus", "corrections", "evaluate", "models", "train"])
def test_no_command_summary_is_truncated(group):
    help_text = CliRunner().invoke(command, [*group.split(), "--help"], terminal_width=78).stdout
    assert "..." not in help_text.partition("Commands:")[2]


def test_a_misspelt_command_gets_a_suggestion():
    assert "Did you mean 'normalise'?" in CliRunner().invoke(command, ["normalize"]).stderr


def test_a_missing_output_directory_is_reported_before_the_input_is_read(tmp_path):
    result = CliRunner().invoke(command, ["annotate", "absent.txt", "-o", f"{tmp_path}/no/a.tsv"])
    assert "There is no folder" in str(result.exception)
