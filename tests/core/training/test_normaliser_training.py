from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from motjuste.cli import command
from motjuste.errors import MotjusteError
from motjuste.lexicon.forms import Forms
from motjuste.normalisation.normaliser import Normaliser
from motjuste.text.edits import apply_edits
from motjuste.training.normaliser import variants
from motjuste.training.normaliser.alignment import align_example, build_identity_example
from motjuste.training.normaliser.examples import ExampleUse
from motjuste.training.normaliser.spelling_guesser import SpellingGuesser
from motjuste.training.normaliser.spelling_table import (
    build_name_table,
    iter_table_examples,
    read_spelling_table,
)

SPELLING_TABLE_DIRECTORY = Path(__file__).parents[3] / "resources" / "recipes" / "modernisations"


def run_train_command(*arguments):
    arguments = ["train", "normaliser", *map(str, arguments)]
    return CliRunner().invoke(command, arguments, catch_exceptions=False)


@pytest.mark.parametrize(
    ("original", "normalised", "spellings"),
    [
        ("lhõme & q̃ ſoit", "l’homme et que soit", ["l'homme", "et", "que", "soit"]),
        ("lors qu’il vint", "lorsqu’il vint", [None, None, "il", "vint"]),
        ("ell’eſt icy", "elle est, ici", ["elle ", "est", "ici"]),
        ("il dit pas", "il dit rien", ["il", "dit", None]),
        ("il falluſt auſſi", "il falluſt aussi", ["il", None, "aussi"]),
    ],
)
def test_each_original_word_is_aligned_with_its_spelling(original, normalised, spellings):
    assert align_example(original, normalised, 0).spellings == spellings


@pytest.mark.parametrize(
    ("make_variant", "expected_tokens"),
    [
        (variants.remove_apostrophes, ["Lenfant", "auoit", "veu"]),
        (variants.simulate_1780_spelling, ["L'", "enfant", "avoit", "vu"]),
        (variants.convert_to_capitals, ["L’", "ENFANT", "AVOIT", "VEV"]),
    ],
)
def test_a_variant_respells_the_original_tokens(make_variant, expected_tokens):
    result = make_variant(align_example("L’enfant auoit veu", "L’enfant avait vu", 0))
    assert [token.text for token in result.passage.tokens] == expected_tokens


def test_removed_hyphens_become_gap_labels():
    result = variants.remove_hyphens(align_example("dit-il tres-bien", "dit-il très bien", 0))
    assert "-" not in result.passage.gaps
    assert result.gaps == [None, "-", None, None]


def test_a_modernised_line_gives_a_regularised_one():
    result = variants.derive_regularised(align_example("I’auois vn hõme", "J’avais un homme", 0))
    assert result.spellings == ["j'", "avois", "un", "homme"]


def test_unedited_words_are_matched_with_similar_lexicon_forms():
    guesser = SpellingGuesser([], {}, Forms())
    result = guesser.modernise_example(
        build_identity_example("aultre fruictz xqz", 0, ExampleUse.INFERRED_SPELLINGS)
    )
    assert result.spellings == ["autre", "fruits", None]


def test_the_spelling_table_overrides_a_guess_or_withholds_it(tmp_path):
    path = tmp_path / "table.tsv"
    path.write_text("# A comment.\nlessa\tlaissa\nprist\tprit|prît\nvobis\t?\n", "utf-8")
    guesser = SpellingGuesser([], read_spelling_table([path]), Forms())
    assert list(map(guesser.guess_word, ["lessa", "prist", "vobis"])) == ["laissa", None, None]


def test_a_table_form_gives_examples_as_listed_and_as_printed():
    table = {"univers": ["univers"], "grant": ["grand"], "vobis": []}
    examples = iter_table_examples(table, lambda word: word == "grant")
    assert [(e.passage.tokens[0].key, *e.spellings, e.uses) for e in examples] == [
        ("univers", "univers", ExampleUse.EDITED_SPELLINGS),
        ("vniuers", "univers", ExampleUse.EDITED_SPELLINGS),
        ("grant", "grand", ExampleUse.INFERRED_SPELLINGS),
    ]


def test_the_name_table_omits_plain_names_and_homographs_of_common_words():
    assert build_name_table(["Eubée", "Corinthe", "Crète"]) == {"eubee": ["eubée"]}


def test_each_form_of_the_recipe_tables_is_one_token_and_is_listed_once():
    tables = [read_spelling_table([path]) for path in SPELLING_TABLE_DIRECTORY.glob("*.tsv")]
    forms = [form for table in tables for form in table]
    tokens = build_identity_example(" ".join(forms), 0, ExampleUse.NGRAM_COUNTS).passage.tokens
    assert len(tokens) == len(set(forms)) > 0


def test_a_1550_variant_changes_the_originals_and_keeps_the_labels():
    example, random = align_example("Il prit les beaux", "Il prit les beaux", 0), Random(0)
    results = [variants.simulate_1550_spelling(example, Forms(), random) for _ in range(30)]
    assert {"prist", "beaus"} <= {t.text for result in results for t in result.passage.tokens}
    assert all(result.spellings == example.spellings for result in results)


def test_a_joined_compound_is_labelled_with_its_hyphen():
    example = align_example("il est peut-eſtre", "il est peut-être", 0)
    results = [variants.remove_gaps(example, Random(seed)) for seed in range(10)]
    labels = {
        (token.text, spelling)
        for result in results
        for token, spelling in zip(result.passage.tokens, result.spellings, strict=True)
    }
    assert {("peuteſtre", "peut-être"), ("peut", None)} <= labels


def test_adaptation_learns_user_conventions_and_keeps_the_others(tmp_path):
    pairs_path, model_directory = tmp_path / "pairs.tsv", tmp_path / "mine"
    pairs_path.write_text("Le Roy eſt encor icy.\tLe Roy est encore ici.\n" * 8, "utf-8")
    assert run_train_command(pairs_path, "-o", model_directory).exit_code == 0
    text = "Ie voy encor le Roy qui grelottoit."
    edits = [change.edit for change in Normaliser(Forms(), model_directory).normalise_text(text)]
    assert apply_edits(text, edits) == "Je vois encore le Roy qui grelottait."
    assert (
        Normaliser(Forms(), model_directory).normalise_text("vn", "regularised")[0].edit.text
        == "un"
    )
    with pytest.raises(MotjusteError, match="--force"):
        run_train_command(pairs_path, "-o", model_directory)


def test_columns_that_are_not_parallel_are_refused(tmp_path):
    (tmp_path / "pairs.tsv").write_text("Le Roy dort\tThe king sleeps\n")
    with pytest.raises(MotjusteError, match="not the same words"):
        run_train_command(tmp_path / "pairs.tsv", "-o", tmp_path / "mine")
