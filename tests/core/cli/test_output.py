import sys

import pytest

from motjuste import MotjusteError
from motjuste.cli import command
from motjuste.documents import convert_for_path, create_document

TEXT = "Il dort.\n"


@pytest.fixture
def run_in_terminal(tmp_path, monkeypatch, capsys):
    def run_command(command_name, file_name, *options):
        source = tmp_path / file_name
        source.write_bytes(convert_for_path(source, create_document(), TEXT).encode(TEXT))
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        command([command_name, str(source), *map(str, options)], standalone_mode=False)
        return capsys.readouterr().out

    return run_command


@pytest.mark.parametrize("file_name", ["a.docx", "a.odt"])
@pytest.mark.parametrize("command_name", ["typeset", "normalise"])
def test_an_office_file_is_not_printed_to_a_terminal(
    run_in_terminal, tmp_path, command_name, file_name
):
    with pytest.raises(MotjusteError, match=f"{file_name} cannot be shown here. Give -o"):
        run_in_terminal(command_name, file_name)
    output = tmp_path / f"output-{file_name}"
    run_in_terminal(command_name, file_name, "-o", output)
    assert output.is_file()


@pytest.mark.parametrize(
    "arguments", [("typeset", "a.txt"), ("normalise", "a.docx", "--format", "text")]
)
def test_text_is_printed_to_a_terminal(run_in_terminal, arguments):
    assert run_in_terminal(*arguments).strip() == TEXT.strip()
