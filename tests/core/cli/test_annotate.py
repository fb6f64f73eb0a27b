import conllu
import pytest
from click.testing import CliRunner
from lxml import etree

from motjuste import Engine, MotjusteError
from motjuste.annotation import source_tagger
from motjuste.cli import command
from motjuste.documents import convert_for_path, create_document, open_document, parse_document
from motjuste.engine.batch import corpus

EARLY_MODERN_TEXT = "Le Roy eſtoit à Paris."
# Longer texts would take a minute.
MAX_CORPUS_TEXT_LENGTH = 6_000


def run_command(*arguments, stdin=None):
    return CliRunner().invoke(command, list(map(str, arguments)), stdin, catch_exceptions=False)


def get_column(result, column_index):
    return [line and line.split("\t")[column_index] for line in result.stdout.splitlines()[1:]]


def test_tokenised_input_preserves_its_tokens_and_passages():
    lines = ["Il", "eſtoit", "lors que", ".", '"', "-il", "", "", "lhomme", "a\tb"]
    result = run_command("annotate", "-", "--tokenised", stdin="\r\n".join(lines))
    assert result.stdout.startswith("form\tlemma\tPOS\tmorph\n")
    assert get_column(result, 0) == [
        "Il",
        "eſtoit",
        "lors que",
        ".",
        '"',
        "\\-il",
        "",
        "lhomme",
        "a b",
    ]
    assert get_column(result, 1)[1] == "être"
    assert run_command("annotate", "-", "--tokenised", stdin=result.stdout).stdout == result.stdout


@pytest.mark.parametrize(
    ("text", "tag"), [(EARLY_MODERN_TEXT, "VERcjg"), ("Le roi dormait à Paris.", "VERB")]
)
def test_the_period_selects_the_tagset(text, tag):
    assert get_column(run_command("annotate", "-", stdin=text), 2)[2] == tag


@pytest.mark.parametrize("suffix", [".docx", ".odt"])
def test_an_office_file_is_exported_as_tei_without_overwriting(tmp_path, suffix):
    source, output = tmp_path / f"a{suffix}", tmp_path / "a.xml"
    source.write_bytes(
        convert_for_path(source, create_document(), "").encode(
            f"{EARLY_MODERN_TEXT}\n{EARLY_MODERN_TEXT}"
        )
    )
    run_command("annotate", source, "-o", output)
    assert len(etree.parse(output).findall(".//{*}p/{*}placeName/{*}w[@lemma='Paris']")) == 2
    with pytest.raises(MotjusteError, match="--force"):
        run_command("annotate", source, "-o", output)


def test_an_imported_table_corrects_later_runs(tmp_path):
    source, table = tmp_path / "a.txt", tmp_path / "a.tsv"
    source.write_text(EARLY_MODERN_TEXT, "utf-8")
    table.write_text(run_command("annotate", source).stdout.replace("\troi\t", "\tsire\t"), "utf-8")
    assert (
        "6 tokens found, 1 corrected" in run_command("annotate", source, "--import", table).stderr
    )
    assert get_column(run_command("annotate", source), 1)[1] == "sire"
    assert get_column(run_command("annotate", source, "--no-corrections"), 1)[1] == "roi"


def test_the_tagger_option_replaces_the_default_tagger(tmp_path, monkeypatch):
    with pytest.raises(MotjusteError, match="holds no tagger"):
        run_command("annotate", "-", "--tagger", tmp_path, stdin=EARLY_MODERN_TEXT)

    class Tagger:
        def tag_sentences(self, sentences):
            return [[("ETR", 1.0)] * len(sentence) for sentence in sentences]

    monkeypatch.setattr(source_tagger, "load_tagger", lambda directory: Tagger())
    assert set(
        get_column(run_command("annotate", "-", "--tagger", tmp_path, stdin=EARLY_MODERN_TEXT), 2)
    ) == {"ETR"}


def test_directory_annotation_and_search_continue_after_an_invalid_file(tmp_path, monkeypatch):
    # The searches run in this process, where the last one can be deprived of the tagger.
    monkeypatch.setattr(corpus, "count_cores", lambda: 1)
    source = tmp_path / "texts"
    source.mkdir()
    for name, text in {
        "a.txt": EARLY_MODERN_TEXT,
        "b.md": "\nIl étoit vn Roy.",
        "bad.xml": "<TEI>",
    }.items():
        (source / name).write_text(text, "utf-8")
    result = run_command("annotate", source, "-o", tmp_path / "out", "--format", "conllu")
    assert (result.exit_code, "2 written, 1 failed" in result.stderr) == (1, True)
    assert conllu.parse((tmp_path / "out/a.conllu").read_text("utf-8"))[0][2]["xpos"] == "VERcjg"
    search_result = run_command("concordance", "estoit", source)
    assert (get_column(search_result, 2), get_column(search_result, 4)) == (
        ["1", "2"],
        ["eſtoit", "étoit"],
    )
    assert (search_result.exit_code, "bad.xml is not well-formed" in search_result.stderr) == (
        1,
        True,
    )
    (source / "a.txt").write_text(f"{EARLY_MODERN_TEXT} Il estoit las.", "utf-8")
    search_result = run_command("concordance", "estoit", source)
    assert len(get_column(search_result, 4)) == 3
    monkeypatch.delattr(source_tagger, "load_annotator")
    assert run_command("concordance", "estoit", source).stdout == search_result.stdout


def test_names_are_listed_with_their_lines():
    assert run_command(
        "names", "-", stdin=f"{EARLY_MODERN_TEXT}\nIl eſt à PARIS."
    ).stdout.splitlines()[1:] == ["Paris\tplace\t\t2\tParis; PARIS\tl. 1; l. 2"]


def test_annotating_corpus_files_preserves_the_text_and_is_idempotent(corpora_directory):
    for path in sorted((corpora_directory / "tei").glob("*.xml")):
        document = open_document(path)
        if len(document.text) > MAX_CORPUS_TEXT_LENGTH:
            continue
        annotated = Engine().annotate(document)
        data = annotated.encode("tei", document)
        text = etree.fromstring(data).find("{*}text")
        assert "".join(text.itertext()) == "".join(etree.parse(path).find("{*}text").itertext())
        words = [
            element for element in text.iter("{*}w", "{*}pc") if element.get("part", "I") == "I"
        ]
        assert len(words) == len(annotated)
        reopened = parse_document(data, "stdin")
        assert reopened.text == document.text
        assert Engine().annotate(reopened).encode("tei", reopened) == data
