import csv

import pytest
from click.testing import CliRunner
from lxml import etree

from motjuste import Engine, MotjusteError
from motjuste.annotation import service as annotation_service
from motjuste.annotation.concordance import ConcordanceQuery
from motjuste.annotation.name_index_export import encode_index_entries
from motjuste.annotation.spelling_chart import encode_spelling_chart
from motjuste.cli import command
from motjuste.engine.batch import corpus as corpus_module
from motjuste.engine.batch import runner

TEI_TEMPLATE = '<TEI><text><p>Il eſtoit auec <persName key="{}">{}</persName>.</p></text></TEI>'
TEXT_BY_FILE = {
    "a.txt": "Le Roy eſtoit à Paris. Il Eſtoit en Eſpagne.",
    "b/c.txt": "La Reyne étoit à PARIS, & estoit las.",
    "d.xml": TEI_TEMPLATE.format("navarre", "Marguerite"),
    "e.xml": TEI_TEMPLATE.format("valois", "Marguerite"),
    "f.xml": TEI_TEMPLATE.format("valois", "Margot &amp; &lt;b&gt;"),
    "metadata.tsv": "file\tyear\tlicence\ttitle\n"
    "a.txt\t1649\tCC0\tLettre, I\nb/c.txt\t1702\tCC0\t\n",
}


@pytest.fixture
def directory(tmp_path):
    for name, text in TEXT_BY_FILE.items():
        (path := tmp_path / "texts" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    return tmp_path / "texts"


@pytest.fixture
def corpus(directory):
    return Engine().open_corpus(directory, period="early-modern")


@pytest.fixture
def run_command(monkeypatch):
    monkeypatch.setattr(corpus_module, "count_cores", lambda: 1)
    return lambda *arguments, stdin=None: CliRunner().invoke(
        command, list(map(str, arguments)), stdin, catch_exceptions=False
    )


def test_one_index_merges_spellings_and_keys_across_files(corpus):
    entries = corpus.build_name_index()
    assert [(e.label, e.identity.key, e.mention_count, e.references) for e in entries] == [
        ("Eſpagne", "", 1, ["a.txt: l. 1"]),
        ("Marguerite", "navarre", 1, ["d.xml: l. 1"]),
        ("Marguerite", "valois", 2, ["e.xml: l. 1", "f.xml: l. 1"]),
        ("Paris", "", 2, ["a.txt: l. 1", "b/c.txt: l. 1"]),
    ]
    root = etree.fromstring(encode_index_entries(entries, "tei", "texts"))
    assert root.xpath("//@xml:id") == ["navarre", "valois", "place_1", "place_2"]
    names = root.findall(".//{*}listPerson/{*}person/{*}persName")
    assert [name.text for name in names] == ["Marguerite", "Marguerite", "Margot & <b>"]


def test_the_names_command_writes_tei_and_continues_after_an_invalid_file(
    directory, tmp_path, run_command
):
    (directory / "bad.xml").write_text("<TEI>")
    result = run_command("names", directory, "-o", tmp_path / "index.xml")
    assert (result.exit_code, "bad.xml is not well-formed" in result.stderr) == (1, True)
    assert len(etree.parse(tmp_path / "index.xml").findall(".//{*}listPlace/{*}place")) == 2
    with pytest.raises(MotjusteError, match="not well-formed"):
        Engine().open_corpus(directory).build_name_index()


@pytest.mark.parametrize(
    ("by", "per", "expected_rows"),
    [
        ("lemma", "corpus", [("", "être", 7)]),
        ("normalised", "century", [("1600", "était", 2), ("1700", "était", 2), ("?", "était", 3)]),
        (
            "form",
            "decade",
            [
                ("1640", "eſtoit", 2),
                ("1700", "estoit", 1),
                ("1700", "étoit", 1),
                ("?", "eſtoit", 3),
            ],
        ),
    ],
)
def test_a_word_is_counted_by_date(corpus, by, per, expected_rows):
    table = corpus.count_frequencies(by, per, ConcordanceQuery("était"))
    assert [row[:3] for row in table.iter_rows()] == expected_rows


def test_frequencies_exclude_punctuation_and_the_metadata_table(directory, run_command):
    rows = run_command("frequencies", directory, "--per", "file", "--top", 1).stdout.splitlines()
    assert rows[:2] == ["file\tnormalised\tcount\tper_million", "a.txt\tétait\t2\t222222.2"]
    assert [row.split("\t")[0] for row in rows[1:]] == list(TEXT_BY_FILE)[:-1]
    result = run_command("frequencies", "-", "--by", "form", stdin="Il dort, dit-il.")
    assert result.stdout.splitlines()[:2] == ["form\tcount\tper_million", "il\t2\t500000.0"]


def test_normalised_forms_are_counted_together_whatever_their_apostrophe(tmp_path):
    for name, text in (("a.txt", "Il eſtoit l'amy."), ("b.txt", "Il eſtoit l’amy.")):
        (tmp_path / name).write_text(text, "utf-8")
    rows = Engine().open_corpus(tmp_path).count_frequencies().iter_rows()
    assert {row.word: row.occurrence_count for row in rows}["l’"] == 2


def test_the_chart_gives_the_share_of_each_spelling(directory, tmp_path, run_command):
    run_command("frequencies", directory, "--word", "était", "--chart", tmp_path / "a.svg")
    tooltips = {e.text for e in etree.parse(tmp_path / "a.svg").findall("{*}circle/{*}title")}
    assert tooltips >= {"eſtoit, 1649: 2/2", "eſtoit, 1702: 0/2", "étoit, 1702: 1/2"}
    assert run_command("frequencies", directory, "--chart", tmp_path / "b.svg").exit_code == 2


def test_the_chart_groups_rare_spellings_and_escapes_text(corpus):
    table = corpus.count_frequencies("form", "year")
    labels = [e.text for e in etree.fromstring(encode_spelling_chart(table, "<&>")).iter("{*}text")]
    assert labels[0].startswith("<&>") and any(
        label.startswith("other spellings (") for label in labels
    )
    with pytest.raises(MotjusteError, match="no dated text"):
        encode_spelling_chart(corpus.count_frequencies("form", "year", ConcordanceQuery("x")), "x")


def test_dates_require_the_metadata_table(directory, corpus):
    (directory / "metadata.tsv").unlink()
    with pytest.raises(MotjusteError, match=r"metadata\.tsv, which does not exist"):
        corpus.count_frequencies(per="year")


def test_a_pool_gives_the_same_lines_as_one_process(directory, corpus, monkeypatch):
    query = ConcordanceQuery("VER*", "tag")
    expected_lines = corpus.find_lines(query)
    monkeypatch.setattr(corpus_module, "count_cores", lambda: 2)
    pooled_corpus = Engine().open_corpus(directory, period="early-modern", parallel=True)
    assert pooled_corpus.find_lines(query) == expected_lines != []


def test_a_second_query_or_an_export_neither_tags_nor_normalises(directory, corpus, monkeypatch):
    choice = "<choice><sic>eſtiot</sic><corr>eſtoit</corr></choice>"
    (directory / "g.xml").write_text(f"<TEI><text><p>Il {choice} las.</p></text></TEI>", "utf-8")
    expected_rows = list(corpus.count_frequencies().iter_rows())
    for name in ("SourceTagger", "propose_changes"):
        monkeypatch.delattr(annotation_service, name)
    monkeypatch.setattr(runner, "map_in_pool", lambda function, entries, *_: map(function, entries))
    assert list(corpus.count_frequencies().iter_rows()) == expected_rows
    batch = Engine().annotate_directory(directory, directory.parent / "out", period="early-modern")
    assert [outcome.error for outcome in batch] == [None] * 6


def test_a_txm_directory_is_flat_and_keeps_the_edited_rows_of_its_metadata(
    directory, tmp_path, monkeypatch
):
    monkeypatch.setattr(runner, "map_in_pool", lambda function, entries, *_: map(function, entries))
    target = tmp_path / "txm"
    target.mkdir()
    (target / "metadata.csv").write_text(
        "id,title,author,year,licence\nd,Heptaméron,,1558,\n", "utf-8"
    )
    assert not any(o.error for o in Engine().annotate_directory(directory, target, format="txm"))
    rows = list(csv.DictReader((target / "metadata.csv").read_text("utf-8").splitlines()))
    assert [(row["id"], row["title"], row["year"]) for row in rows[:3]] == [
        ("d", "Heptaméron", "1558"),
        ("a", "Lettre, I", "1649"),
        ("b__c", "c", "1702"),
    ]
    assert sorted(row["id"] for row in rows) == sorted(path.stem for path in target.glob("*.xml"))
