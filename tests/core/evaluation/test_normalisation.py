import json

import pytest
from click.testing import CliRunner

from motjuste.cli import command
from motjuste.errors import MotjusteError
from motjuste.evaluation.normalisation import NormalisationMistake, evaluate_normaliser
from motjuste.evaluation.pairs import LinePair, read_pairs
from motjuste.lexicon.forms import Forms
from motjuste.normalisation.normaliser import Normaliser

PAIRS = [LinePair("Il eſtoit là", "Il était là"), LinePair('"vn Roy, icy', '"un Roi, ici')]
PLAIN_TABLE = 'Il eſtoit là\tIl était là\n"vn Roy, icy\t"un Roi, ici\n'
QUOTED_TABLE_TEMPLATE = 'Il eſtoit là{0}Il était là\n"""vn Roy, icy"{0}"""un Roi, ici"\n'


@pytest.fixture(scope="module")
def normaliser():
    return Normaliser(Forms())


@pytest.mark.parametrize(
    "data",
    [
        PLAIN_TABLE.encode(),
        PLAIN_TABLE.replace("\n", "\t\r\n\t\r\n").encode("utf-16"),
        f"Mes lignes\n\nOriginal\tNormalisé\n{PLAIN_TABLE}".encode("utf-8-sig"),
        QUOTED_TABLE_TEMPLATE.format("\t").encode(),
        QUOTED_TABLE_TEMPLATE.format(";").encode(),
        QUOTED_TABLE_TEMPLATE.format("\t").replace("Roy, ", "Roy,\n").encode(),
        'N\tNorm\tOrig\n1\tIl était là\tIl eſtoit là\n\t"un Roi, ici\t"vn Roy, icy'.encode(),
    ],
)
def test_pairs_are_read_in_any_encoding_and_table_format(tmp_path, data):
    (tmp_path / "pairs.TSV").write_bytes(data)
    assert read_pairs([tmp_path]) == PAIRS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no pairs"),
        ("a\tb\nc\td\te\n", "line 2"),
        ("Il était las\tIl estoit las\n", "original first"),
        pytest.param("a" * 20_000 + "\tb", "line 1", id="long"),
    ],
)
def test_an_invalid_pair_file_is_rejected(tmp_path, text, message):
    (tmp_path / "pairs.tsv").write_text(text, "utf-8")
    with pytest.raises(MotjusteError, match=message):
        read_pairs([tmp_path / "pairs.tsv"])


def test_accuracy_is_the_mean_of_token_precision_and_recall(normaliser):
    report = evaluate_normaliser(
        [LinePair("Il eſtoit vn Roy", "Il était un bon prince")], normaliser
    )
    assert (report.accuracy, report.unchanged) == (50 * (3 / 5 + 3 / 4), 50 * (1 / 5 + 1 / 4))
    assert report.mistakes == (NormalisationMistake("Roi", "bon prince", 1),)


def test_the_command_reports_in_json(tmp_path):
    (tmp_path / "pairs.tsv").write_text(PLAIN_TABLE, "utf-8")
    result = CliRunner().invoke(command, ["evaluate", "normalisation", str(tmp_path), "--json"])
    report = json.loads(result.stdout)
    assert (report["lines"], report["accuracy"], report["mistakes"]) == (2, 100, [])


@pytest.mark.parametrize(
    ("path", "level", "min_accuracy"),
    [("freem-norm/dev", "modernised", 98.7), ("semid-norm/dev.tsv", "regularised", 99.0)],
)
def test_the_shipped_models_keep_their_accuracy(
    corpora_directory, normaliser, path, level, min_accuracy
):
    assert (
        evaluate_normaliser(read_pairs([corpora_directory / path]), normaliser, level).accuracy
        >= min_accuracy
    )
