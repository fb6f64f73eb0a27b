import ast
import json
import subprocess
import sys
from importlib.metadata import version
from zipfile import ZipFile

import pytest
from click.testing import CliRunner
from lxml import etree

from motjuste import MotjusteError
from motjuste.cli import command
from motjuste.extension import get_cli_command


def run_extension(path, *options):
    arguments = ["extension", "-o", str(path), *options]
    CliRunner().invoke(command, arguments, catch_exceptions=False)


@pytest.fixture
def archive(tmp_path):
    run_extension(tmp_path / "motjuste.oxt")
    with ZipFile(tmp_path / "motjuste.oxt") as archive:
        yield archive


def test_archive_has_every_file_of_its_manifest(archive):
    manifest = etree.fromstring(archive.read("META-INF/manifest.xml"))
    paths = manifest.xpath("//@*[local-name() = 'full-path']")
    assert paths and set(paths) <= set(archive.namelist())
    assert f'<version value="{version("motjuste")}"/>'.encode() in archive.read("description.xml")


def test_archive_starts_this_installation(archive, tmp_path):
    engine_command = json.loads(archive.read("pythonpath/motjuste_libreoffice/engine_command.json"))
    output = subprocess.check_output([*engine_command, "--version"], cwd=tmp_path, text=True)
    assert output.strip() == f"motjuste {version('motjuste')}"


def test_sources_need_only_python_3_8_and_uno(archive):
    sources = [archive.read(name) for name in archive.namelist() if name.endswith(".py")]
    module_names = set()
    for source in sources:
        for node in ast.walk(ast.parse(source, feature_version=(3, 8))):
            if isinstance(node, ast.Import):
                module_names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module_names.add(node.module)
    package_names = {name.partition(".")[0] for name in module_names}
    assert package_names - sys.stdlib_module_names == {"com", "motjuste_libreoffice", "unohelper"}


@pytest.mark.parametrize("suffix", ["", ".exe"])
def test_bundled_editor_names_the_command_line_executable(monkeypatch, tmp_path, suffix):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(tmp_path / f"motjuste-desktop{suffix}"))
    assert get_cli_command() == [str(tmp_path / f"motjuste{suffix}")]


def test_existing_file_is_overwritten_only_with_force(tmp_path):
    path = tmp_path / "motjuste.oxt"
    path.write_text("old")
    with pytest.raises(MotjusteError, match="--force"):
        run_extension(path)
    run_extension(path, "--force")
    assert path.read_bytes().startswith(b"PK")
