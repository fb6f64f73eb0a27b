import json
import pickle
import subprocess
import sys

import pytest
from click.testing import CliRunner

from motjuste.cli.evaluate.tagging import command
from motjuste.errors import MotjusteError
from motjuste.evaluation.tagging import (
    PUBLISHED_POS_ACCURACY,
    TaggingMistake,
    TaggingScore,
    evaluate,
)

MATCHING_TABLE = """form\tlemma\tPOS\tmorph
Le\tle\tDETdef\tNOMB.=s|GENRE=m
Roy\troi\tNOMcom\tGENRE=m\tNOMB.=s
dormoit\tdormir\tVERcjg\tMODE=ind|TEMPS=ipf|PERS.=3|NOMB.=s
.\t.\tPONfrt\tMORPH=empty
"""
MISMATCHING_TABLE = (
    MATCHING_TABLE.replace("roi\tNOMcom", "Roy\tNOMpro")
    .replace("le\t", "la\t")
    .replace("ipf", "pst")
)


@pytest.fixture
def corpus_directory(tmp_path):
    tables = {
        "original/17": MISMATCHING_TABLE,
        "original/16": MATCHING_TABLE,
        "Normalized/17": MATCHING_TABLE,
    }
    for name, table in tables.items():
        (tmp_path / name).mkdir(parents=True)
        (tmp_path / name / "text.tsv").write_text(table, "utf-8")
    return tmp_path


def test_directory_names_give_the_spelling_and_the_century(corpus_directory):
    progress_reports = []
    report = evaluate(
        [corpus_directory], lambda *progress_report: progress_reports.append(progress_report)
    )
    assert report.scores == (
        TaggingScore("original", "16", 4, 100, 100, 100),
        TaggingScore("original", "17", 4, 75, 50, 75),
        TaggingScore("original", "", 8, 87.5, 75, 87.5),
        TaggingScore("normalised", "17", 4, 100, 100, 100),
        TaggingScore("normalised", "", 4, 100, 100, 100),
    )
    assert report.mistakes == (TaggingMistake("NOMcom", "NOMpro", 1, "Roy"),)
    assert (progress_reports[0], progress_reports[-1]) == ((0, 12), (12, 12))
    assert pickle.loads(pickle.dumps(report)) == report


def test_a_table_of_tags_alone_scores_nothing_else(tmp_path):
    (tmp_path / "tags.tsv").write_text("form\tPOS\nIl\tPROper\ndort\tVERcjg\n")
    result = CliRunner().invoke(command, [str(tmp_path / "tags.tsv"), "--json"])
    [score] = json.loads(result.stdout)["scores"]
    assert TaggingScore(**score) == TaggingScore("", "", 2, 100, None, None)


def test_an_unknown_tag_is_refused_with_its_line_unless_any_is_allowed(tmp_path):
    (tmp_path / "ud.tsv").write_text(MATCHING_TABLE.replace("NOMcom", "NOUN"), "utf-8")
    with pytest.raises(MotjusteError, match=r"ud\.tsv, line 3: “NOUN”"):
        evaluate([tmp_path])
    assert evaluate([tmp_path], any_tags=True).scores[0].pos == 75


def test_a_directory_without_a_tagger_is_rejected(corpus_directory):
    with pytest.raises(MotjusteError, match="holds no tagger"):
        evaluate([corpus_directory], tagger=corpus_directory)


def test_the_command_prints_the_table_beside_the_published_one(corpus_directory):
    lines = CliRunner().invoke(command, [str(corpus_directory), "--mistakes"]).stdout.splitlines()
    assert " ".join(lines[2].split()) == "original 17 4 75.00 50.00 75.00 93.95 96.16"
    assert lines[-1] == "1\tNOMcom\tNOMpro\tRoy"
    assert PUBLISHED_POS_ACCURACY["D'AlemBERT"]["normalised"]["20"] == 95.15


def test_importing_the_module_does_not_import_torch():
    code = "import sys, motjuste.evaluation.tagging; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_accuracy_on_presto_stays_above_its_threshold(corpora_directory, tmp_path):
    """Presto's own conventions for "pas", "en" and "que" cost about three points."""
    lines = (corpora_directory / "freem-lpm/presto_gold.tsv").read_text("utf-8").splitlines()
    (tmp_path / "last.tsv").write_text("\n".join(lines[-6_000:]), "utf-8")
    [score] = evaluate([tmp_path], any_tags=True).scores
    assert score.pos > 96
    assert score.lemma > 98
    assert score.morph > 91


def test_untagged_tokens_are_not_scored(tmp_path):
    (tmp_path / "a.tsv").write_text(
        MATCHING_TABLE.replace("DETdef", "_").replace("PONfrt", ""), "utf-8"
    )
    (tmp_path / "b.tsv").write_text(MATCHING_TABLE, "utf-8")
    report = evaluate([tmp_path])
    assert report.scores == (TaggingScore("", "", 6, 100, 100, 100),)
    assert report.mistakes == ()
