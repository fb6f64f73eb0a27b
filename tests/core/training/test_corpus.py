import pytest
from click.testing import CliRunner
from lxml import etree

from motjuste import MotjusteError
from motjuste.cli import command
from motjuste.documents import open_document
from motjuste.training.corpus.licences import SharingPermission, classify_licence
from motjuste.training.corpus.reader import TrainingCorpus
from motjuste.training.corpus.uniform import format_training_text

HEADER = "file\tyear\tlicence\ttitle\n"
ROWS = (
    "a.xml\t1649\tCC BY 4.0\tL'vn & <l'autre>\n"
    "a.txt\tvers 1649\tdomaine public\t\n"
    "privé/b.txt\t\tTous droits réservés\tSecret\n"
    "c.txt\t1580-02-03\tCC BY-ND\t\n"
)
FILES = {
    "a.xml": "<TEI><text><lg><l>Il eſtoit <hi>vne</hi></l><l>fois.</l></lg></text></TEI>".encode(),
    "a.txt": "Le con¬\r\nseil & l'été.\r\n\r\nFin".encode("cp1252"),
    "privé/b.txt": b"Mon secret",
    "c.txt": b"Tel quel",
    "oubli.txt": b"Rien",
    "metadata.tsv": (HEADER + ROWS).encode(),
}


@pytest.fixture
def source_directory(tmp_path):
    (tmp_path / "sources/privé").mkdir(parents=True)
    for name, data in FILES.items():
        (tmp_path / "sources" / name).write_bytes(data)
    return tmp_path / "sources"


def run_corpus_build(source_directory, output_directory, *options):
    arguments = ["corpus", "build", str(source_directory), "-o", str(output_directory), *options]
    return CliRunner().invoke(command, arguments, catch_exceptions=False)


def read_directory_tree(directory):
    files = filter(lambda file: file.is_file(), directory.rglob("*"))
    return {file.relative_to(directory).as_posix(): file.read_bytes() for file in files}


def test_sources_become_tei_and_text_and_are_counted_by_year(source_directory, tmp_path):
    result = run_corpus_build(source_directory, output_directory := tmp_path / "out")
    assert result.stdout == "year\tdocuments\ttokens\n?\t1\t2\n1580\t1\t2\n1649\t2\t12\n"
    assert "oubli.txt" in result.stderr
    assert read_directory_tree(source_directory) == FILES
    assert (
        output_directory / "text/a.txt.txt"
    ).read_bytes() == "Le conseil & l'été.\nFin\n".encode()
    assert open_document(output_directory / "tei/a.xml.xml").text == "Il eſtoit vne\nfois."
    tei = etree.parse(output_directory / "tei/a.xml.xml")
    assert tei.findtext(".//{*}title") == "L'vn & <l'autre>"
    assert tei.find(".//{*}date").get("when") == "1649"
    assert len(TrainingCorpus([output_directory]).files) == 4


def test_an_open_edition_omits_restricted_text_even_when_replacing_a_full_one(
    source_directory, tmp_path
):
    run_corpus_build(source_directory, output_directory := tmp_path / "out")
    with pytest.raises(MotjusteError, match="--force"):
        run_corpus_build(source_directory, output_directory, "--open")
    assert (
        "Tous droits réservés"
        in run_corpus_build(source_directory, output_directory, "--open", "--force").stderr
    )
    files = read_directory_tree(output_directory)
    assert not any(b"secret" in data.lower() for data in files.values())
    assert [name for name, data in files.items() if b"Tel quel" in data] == ["originals/c.txt"]
    assert len(TrainingCorpus([output_directory]).files) == 2


def test_an_invalid_source_leaves_the_earlier_corpus_unchanged(source_directory, tmp_path):
    run_corpus_build(source_directory, output_directory := tmp_path / "out")
    before = read_directory_tree(output_directory)
    (source_directory / "a.xml").write_text("<TEI><text>")
    with pytest.raises(MotjusteError, match=r"a\.xml"):
        run_corpus_build(source_directory, output_directory, "--force")
    assert read_directory_tree(output_directory) == before


def test_the_users_own_files_are_never_replaced(source_directory, tmp_path):
    (tmp_path / "mine/text").mkdir(parents=True)
    for output_directory in (source_directory, source_directory / "privé", tmp_path / "mine"):
        with pytest.raises(MotjusteError, match="not part of a corpus"):
            run_corpus_build(source_directory, output_directory, "--force")
    assert read_directory_tree(source_directory) == FILES


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("", "line 1: there is no header"),
        ("Titre\n" + HEADER, "line 2: the corpus is empty"),
        (HEADER + "a.txt\t1649\n", "line 2: 2 columns instead of 4"),
        (HEADER + "d.txt\t1649\tCC0\t\n", "line 2: “d.txt” is not a file"),
        (HEADER + "../sources/a.txt\t1649\tCC0\t\n", "line 2: .* is not a file"),
        (HEADER + "a.txt\tXVIIe\tCC0\t\n", "line 2: “XVIIe” is not a year"),
        (HEADER + ROWS + ROWS, "line 6: “a.xml” is listed twice"),
        (HEADER + "a.txt\t1649\t\t\n", "the corpus is empty"),
    ],
)
def test_a_metadata_error_is_reported_with_its_line_number(
    source_directory, tmp_path, table, message
):
    (source_directory / "metadata.tsv").write_text(table, "utf-8")
    with pytest.raises(MotjusteError, match=f"metadata.tsv[,:] {message}"):
        run_corpus_build(source_directory, tmp_path / "out", "--open")


def test_a_file_name_matches_in_any_unicode_normal_form(source_directory, tmp_path):
    (source_directory / "metadata.tsv").write_bytes(
        f"{HEADER}prive\u0301/b.txt\t1649\tCC0\t\n".encode()
    )
    assert run_corpus_build(source_directory, tmp_path / "out").stdout.endswith("\n1649\t1\t2\n")


def test_metadata_is_read_from_a_french_csv_export(source_directory, tmp_path):
    table = "Mes textes;;\r\n;;\r\nAnnée;Fichier;Licence\r\n1 649;privé\\b.txt;CC0\r\n"
    (source_directory / "metadata.tsv").write_bytes(table.encode("cp1252"))
    assert run_corpus_build(source_directory, tmp_path / "out").stdout.endswith("\n1649\t1\t2\n")


@pytest.mark.parametrize(
    ("licence", "expected_permission"),
    [
        ("cc-by", SharingPermission.ADAPTED),
        ("CC BY-NC-SA 3.0 FR", SharingPermission.ADAPTED),
        ("https://creativecommons.org/licenses/by/4.0/", SharingPermission.ADAPTED),
        ("https://creativecommons.org/publicdomain/zero/1.0/deed.fr", SharingPermission.ADAPTED),
        ("Licence Ouverte 2.0", SharingPermission.ADAPTED),
        ("CC-BY-NC-ND", SharingPermission.UNCHANGED),
        ("https://creativecommons.org/licenses/by-nd/4.0", SharingPermission.UNCHANGED),
        ("", SharingPermission.FORBIDDEN),
        ("CC BY ?", SharingPermission.FORBIDDEN),
        ("not public domain", SharingPermission.FORBIDDEN),
        ("CC BY, sauf les notes", SharingPermission.FORBIDDEN),
    ],
)
def test_only_a_known_licence_permits_sharing(licence, expected_permission):
    assert classify_licence(licence) is expected_permission


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("con¬\nnoiſ-\nſance", "connoiſſance\n"),
        ("Peut-être, peut-\nêtre", "Peut-être, peut-être\n"),
        ("oui -\nnon\n \n\nfin", "oui - non\nfin\n"),
    ],
)
def test_training_text_rejoins_words_and_has_one_paragraph_per_line(text, expected):
    assert format_training_text(text) == expected


def test_a_single_long_line_is_split_without_losing_words(tmp_path):
    words = [f"mot{number}" for number in range(30_000)]
    (file := tmp_path / "a.txt").write_text(" ".join(words))
    passages = list(TrainingCorpus([file]).iter_passages(file))
    assert " ".join(passage for passage, _ in passages).split() == words
    assert 0.02 < sum(is_held_out for _, is_held_out in passages) / len(passages) < 0.1
