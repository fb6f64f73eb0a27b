import os
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner
from lxml import etree

from motjuste import MotjusteError
from motjuste.cli import command
from motjuste.documents import convert_for_path, create_document, open_document
from motjuste.normalisation.service import normalise_document

ORIGINAL_TEXT, NORMALISED_TEXT = "Il eſtoit vne fois vn Roy.", "Il était une fois un Roi."
TEI = f"<TEI><teiHeader/><text><p>{ORIGINAL_TEXT} <foreign>vne</foreign></p></text></TEI>"
ALTO = (
    f'<alto><TextBlock><TextLine><String CONTENT="{ORIGINAL_TEXT}"/></TextLine></TextBlock></alto>'
)


def run_command(*arguments, stdin=None):
    return CliRunner().invoke(command, list(map(str, arguments)), stdin, catch_exceptions=False)


def normalise_stdin(text, *options):
    return run_command("normalise", "-", *options, stdin=text.encode()).stdout_bytes.decode()


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("", [], ""),
        (
            f"{ORIGINAL_TEXT}\r\n\r\nla con¬\nnoiſſance",
            [],
            f"{NORMALISED_TEXT}\r\n\r\nla con¬\nnaissance",
        ),
        (ORIGINAL_TEXT, ["--level", "regularised"], "Il estoit une fois un Roy."),
        (
            ORIGINAL_TEXT,
            ["--format", "tsv"],
            f"original\tnormalised\n{ORIGINAL_TEXT}\t{NORMALISED_TEXT}\n",
        ),
        (TEI, ["--format", "text"], f"{NORMALISED_TEXT} vne\n"),
        (ALTO, [], f"{NORMALISED_TEXT}\n"),
    ],
)
def test_standard_input_is_normalised_to_standard_output(text, options, expected):
    assert normalise_stdin(text, *options) == expected


@pytest.mark.parametrize("source", [TEI, ORIGINAL_TEXT])
def test_normalising_an_edition_is_idempotent(source):
    edition = normalise_stdin(source, "--format", "tei")
    assert re.search("<choice><orig>Roy</orig><reg [^>]*>Roi</reg></choice>", edition)
    assert normalise_stdin(edition) == edition


def test_a_file_keeps_its_encoding_and_is_overwritten_only_with_force(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text(ORIGINAL_TEXT, "utf-16")
    with pytest.raises(MotjusteError, match="--force"):
        run_command("normalise", path, "-o", path)
    run_command("normalise", path, "-o", path, "--force")
    assert path.read_bytes() == NORMALISED_TEXT.encode("utf-16")


@pytest.mark.parametrize("source", [ORIGINAL_TEXT, TEI, ALTO])
@pytest.mark.parametrize(
    ("name", "format"), [("a.XML", "tei"), ("a.tsv", "tsv"), ("a.csv", "csv"), ("a.txt", "text")]
)
def test_the_suffix_of_the_output_chooses_its_format(tmp_path, source, name, format):
    run_command("normalise", "-", "-o", tmp_path / name, stdin=source.encode())
    assert (tmp_path / name).read_bytes().decode() == normalise_stdin(source, "--format", format)


@pytest.mark.parametrize("name", ["a.docx", "a.odt"])
def test_an_archive_is_never_written_under_the_suffix_of_another_format(tmp_path, name):
    source = tmp_path / name
    source.write_bytes(
        convert_for_path(source, create_document(), "").encode(f"{ORIGINAL_TEXT}\n=1")
    )
    run_command("normalise", source, "-o", tmp_path / "a.csv")
    table = (tmp_path / "a.csv").read_text("utf-8-sig")
    assert table == f"original,normalised\n{ORIGINAL_TEXT},{NORMALISED_TEXT}\n'=1,'=1\n"
    for output, *options in (["b.pdf"], ["b.rtf"], ["b.csv", "--format", "same"]):
        with pytest.raises(MotjusteError, match="cannot write"):
            run_command("normalise", source, "-o", tmp_path / output, *options)
        assert not (tmp_path / output).exists()


def test_the_current_corrections_apply_unless_an_option_overrides_them():
    run_command("corrections", "protect", "roy")
    run_command("corrections", "add", "roy", "prince", "--set", "team")
    assert normalise_stdin(ORIGINAL_TEXT).endswith("un Roy.")
    assert normalise_stdin(ORIGINAL_TEXT, "--corrections", "team").endswith("un Prince.")
    assert normalise_stdin(ORIGINAL_TEXT, "--no-corrections") == NORMALISED_TEXT


def test_a_normaliser_directory_without_a_model_is_rejected(tmp_path):
    with pytest.raises(MotjusteError, match="holds no normaliser"):
        normalise_stdin(ORIGINAL_TEXT, "--normaliser", tmp_path)


def test_a_directory_batch_continues_after_an_invalid_file_and_resumes(tmp_path):
    (tmp_path / "sub").mkdir()
    files = {
        "a.txt": ORIGINAL_TEXT,
        "a.xml": ALTO,
        "sub/b.xml": TEI,
        "bad.xml": "<TEI>",
        "image.png": "\0",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    output_directory = tmp_path / "out"
    first_result = run_command("normalise", tmp_path, "-o", output_directory)
    assert first_result.exit_code == 1
    assert "bad.xml is not well-formed" in first_result.stderr
    assert "3 written, 1 failed, 1 skipped." in first_result.stderr
    assert [
        (output_directory / name).read_text("utf-8").strip() for name in ("a.txt", "a.xml.txt")
    ] == [NORMALISED_TEXT] * 2
    (output_directory / "a.txt").write_text("checked by hand")
    (output_directory / "sub/b.xml").unlink()
    (tmp_path / "bad.xml").unlink()
    second_result = run_command("normalise", tmp_path, "-o", output_directory)
    assert (second_result.exit_code, (output_directory / "a.txt").read_text()) == (
        0,
        "checked by hand",
    )
    assert "1 written, 0 failed, 1 skipped, 2 already there" in second_result.stderr
    assert ">Roi</reg>" in (output_directory / "sub/b.xml").read_text("utf-8")


@pytest.mark.skipif(os.name == "nt", reason="POSIX links and pipes")
@pytest.mark.parametrize(
    ("format", "expected_names"),
    [
        ("same", "LETTRE LETTRE.txt a.1649 a.1650 b.docm linked/c.txt"),
        ("text", "LETTRE~.txt LETTRE.txt a.1649.txt a.1650.txt b.txt linked/c.txt"),
    ],
)
def test_a_directory_batch_processes_readable_files_and_reports_skipped_ones(
    tmp_path, format, expected_names
):
    source, external, output = tmp_path / "source", tmp_path / "external", tmp_path / "output"
    source.mkdir()
    external.mkdir()
    for name in ("LETTRE", "LETTRE.txt", "a.1649", "a.1650", ".hidden", "../external/c.txt"):
        (source / name).write_text(ORIGINAL_TEXT, "utf-8")
    (source / "b.docm").write_bytes(
        convert_for_path("b.docx", create_document(), ORIGINAL_TEXT).encode(ORIGINAL_TEXT)
    )
    (source / "scan.png").write_bytes(b"\x89PNG\0")
    (source / "linked").symlink_to(external)
    (external / "cycle").symlink_to(source)
    os.mkfifo(source / "pipe")
    result = run_command("normalise", source, "-o", output, "--format", format)
    assert (result.exit_code, result.stderr.splitlines()[-1]) == (
        0,
        "6 written, 0 failed, 4 skipped.",
    )
    for name in (".hidden", "scan.png", "linked/cycle", "pipe"):
        assert f"skipped: {source / name} " in result.stderr
    for name in expected_names.split():
        assert open_document(output / name).text.strip() == NORMALISED_TEXT


def test_a_directory_without_a_document_is_refused(tmp_path):
    (tmp_path / "scan.png").write_bytes(b"\x89PNG\0")
    with pytest.raises(MotjusteError, match="holds no file to read"):
        run_command("normalise", tmp_path, "-o", tmp_path / "output")


def test_the_input_directory_is_rejected_as_output_directory(tmp_path):
    with pytest.raises(MotjusteError, match="apart from the originals"):
        run_command("normalise", tmp_path, "-o", tmp_path, "--force")


def test_edit_offsets_refer_to_the_input_string():
    text = f"Titre\r\n\r\n{ORIGINAL_TEXT}"
    result = normalise_document(text)
    assert result.text == f"Titre\r\n\r\n{NORMALISED_TEXT}"
    assert [text[edit.start : edit.end] for edit in result.edits] == ["eſtoit", "vne", "vn", "Roy"]


def test_normalising_loads_no_heavy_library():
    script = (
        "import sys; from motjuste.cli import command;"
        "command(['normalise', '-'], standalone_mode=False);"
        "print({'torch', 'spacy', 'transformers', 'PySide6'} & set(sys.modules))"
    )
    process = subprocess.run([sys.executable, "-c", script], input=b"vn Roy ", capture_output=True)
    assert process.stdout.strip() == b"un Roi set()"


def test_normalising_corpus_files_preserves_the_original_and_is_idempotent(
    corpora_directory, tmp_path
):
    paths = sorted((corpora_directory / "tei").glob("*.xml"))
    assert run_command("normalise", corpora_directory / "tei", "-o", tmp_path).exit_code == 0
    for path in paths:
        text = etree.parse(tmp_path / path.name).find("{*}text")
        assert text.find(".//{*}reg") is not None
        etree.strip_elements(text, "{*}reg", with_tail=False)
        assert "".join(text.itertext()) == "".join(etree.parse(path).find("{*}text").itertext())
        renormalised = normalise_document(open_document(tmp_path / path.name))
        assert renormalised.encode() == (tmp_path / path.name).read_bytes()
