import pytest
from click.testing import CliRunner

from motjuste.cli import command
from motjuste.documents import convert_for_path, create_document, open_document

TEXT = 'L\'eau dit " bonjour " : quoi ?\n'
EXPECTED = "L’eau dit «\u00a0bonjour\u00a0»\u00a0: quoi\u202f?\n"
MARKDOWN_SYNTAX = """## ![Un phare](phare.png) Le cap

- ![Une voile](voile.png){height="2cm"}

Lire [[L'île: carte]] puis [voir @roux1999; @blanc_2004], où $k!$ croît :boat: vite.

{{< note type="a" >}} et {% include "b.html" %}

::: encart
Terme
: sens
:::
"""


def run_typeset(*arguments, **options):
    return CliRunner().invoke(command, ["typeset", *map(str, arguments)], **options)


def test_standard_input_goes_to_standard_output():
    assert run_typeset("-", input=TEXT).stdout == EXPECTED


@pytest.mark.parametrize("suffix", [".txt", ".md", ".docx", ".odt", ".xml"])
def test_a_file_keeps_its_format(tmp_path, suffix):
    source, output = tmp_path / f"source{suffix}", tmp_path / f"output{suffix}"
    source.write_bytes(convert_for_path(source, create_document(""), TEXT).encode(TEXT))
    assert run_typeset(source, "-o", output).exit_code == 0
    assert open_document(output).text.strip() == EXPECTED.strip()
    assert "exists" in str(run_typeset(source, "-o", output).exception)


def test_a_file_keeps_its_encoding_and_line_ends(tmp_path):
    source = tmp_path / "source.txt"
    source.write_bytes("Déjà l'été !\r\n".encode("cp1252"))
    assert run_typeset(source).stdout_bytes == "Déjà l’été\u00a0!\r\n".encode("cp1252")


def test_markdown_syntax_is_unchanged_and_its_prose_is_typeset(tmp_path):
    source = tmp_path / "source.md"
    source.write_text(f"{MARKDOWN_SYNTAX}\n5$ ou 6$ ? {TEXT}", "utf-8")
    assert run_typeset(source).stdout == f"{MARKDOWN_SYNTAX}\n5$ ou 6$\u202f? {EXPECTED}"
