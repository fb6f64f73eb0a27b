"""Files that a release wrote outside its data directory still open whole.

Never edit released_outputs/: add a directory beside the others.
"""

import shutil
from dataclasses import asdict
from pathlib import Path

import pytest

from motjuste import Engine, apply_edits
from motjuste.documents import open_document
from motjuste.documents.corrections_file import read_corrections
from motjuste.evaluation.pairs import read_pairs
from motjuste.training.energy import EnergyFootprint
from motjuste.training.run_directory import RunDirectory
from motjuste.training.schedule import RobertaArchitecture, TrainingSchedule

RELEASE_DIRECTORIES = sorted((Path(__file__).parent / "released_outputs").iterdir())
ORIGINAL_TEXT = "Le Roy eſtoit à Paris, auec la Reyne."
NORMALISED_TEXT = "Le Roi était à Paris, avec la Reine."


@pytest.fixture(params=RELEASE_DIRECTORIES, ids=lambda directory: directory.name)
def output_directory(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "outputs")


def test_a_tei_edition_keeps_both_spellings(output_directory):
    document = open_document(output_directory / "edition.xml")
    assert document.text == ORIGINAL_TEXT
    assert (
        apply_edits(document.text, document.find_existing_normalisations(document.text))
        == NORMALISED_TEXT
    )


@pytest.mark.parametrize("file_name", ["edition.xml", "annotated.xml"])
def test_an_unedited_tei_file_is_saved_unchanged(output_directory, file_name):
    path = output_directory / file_name
    assert open_document(path).encode(ORIGINAL_TEXT) == path.read_bytes()


def test_a_tabular_edition_is_read_as_pairs(output_directory):
    pairs = read_pairs([output_directory / "edition.tsv"])
    assert list(pairs) == [(ORIGINAL_TEXT, NORMALISED_TEXT)]


def test_an_annotated_tei_file_keeps_its_names(output_directory):
    annotated = Engine().annotate(open_document(output_directory / "annotated.xml"))
    assert [(name.label, name.kind, name.identifier) for name in annotated.names.entries] == [
        ("Paris", "place", "http://www.wikidata.org/entity/Q90")
    ]


def test_an_exported_token_table_is_imported(output_directory):
    annotated = Engine().annotate(ORIGINAL_TEXT)
    imported = annotated.import_pyrrha(output_directory / "tokens.tsv")
    assert (imported.matched, imported.unmatched, annotated[1].lemma) == (10, 0, "monarque")


def test_exported_corrections_are_imported_for_both_levels(output_directory):
    corrections = read_corrections(output_directory / "corrections.tsv")
    assert corrections == [("Roy", "Roi", ""), ("encor", "encor", "")]


def test_an_unfinished_training_run_is_resumed(output_directory):
    recipe = asdict(RobertaArchitecture(2, 32, 4, 300)) | asdict(TrainingSchedule(3e-4, 2, 16))
    record = RunDirectory(output_directory).read_resumable_record(recipe)
    assert (record.step, record.steps, record.epochs, record.finished) == (5, 10, 1.0, False)
    assert (record.held_out_loss, record.footprint) == (
        {"0": 5.5},
        EnergyFootprint(0.5, 0.25, 0.125),
    )
