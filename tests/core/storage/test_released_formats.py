"""Every release's data directory is read without loss.

Never edit released/: add a directory beside the others. Each was written by its release, and its
SQLite files dumped as SQL.
"""

import hashlib
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from PySide6.QtCore import QSettings

from motjuste import Engine, MotjusteError
from motjuste.annotation.source import AnnotationSource
from motjuste.documents import create_document
from motjuste.encoders.catalogue import get_custom_model_directory
from motjuste.engine.settings import Settings
from motjuste.evaluation.runs import ItemOutcome, load_run
from motjuste.evaluation.semdis import BenchmarkItem
from motjuste.review.service import Review
from motjuste.storage import corrections, runs, vocabulary
from motjuste.storage.directories import get_data_directory
from motjuste.storage.recovery import join_terminated_paragraphs, list_journals
from motjuste.storage.vocabulary_entries import VocabularyEntry, VocabularyKind
from motjuste.substitution.ranker import Ranker
from motjuste_desktop.features.proofreading.state import ProofreadingPreferences
from motjuste_desktop.preferences import Preferences

RELEASE_DIRECTORIES = sorted((Path(__file__).parent / "released").iterdir())
TEXT = "Le Roy a veu Mazarin à Paris.\nLe Roy a veu Iules & Condé, puis Condé à Rouen."
DOCUMENT_PATH = Path("/textes/libellé.txt")


@pytest.fixture(autouse=True, params=RELEASE_DIRECTORIES, ids=lambda directory: directory.name)
def released_data(request, home_directory):
    shutil.copytree(request.param, get_data_directory())
    for dump in list(get_data_directory().rglob("*.sql")):
        with closing(sqlite3.connect(dump.with_suffix(".sqlite"))) as connection:
            connection.executescript(dump.read_text("utf-8"))


@pytest.mark.parametrize("store_module", [corrections, runs, vocabulary])
def test_released_migrations_keep_their_names_and_their_order(store_module):
    path = get_data_directory() / f"{store_module.migrations.name}.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        applied = connection.execute("select name from _sqlite_migrations order by id").fetchall()
    defined = [(name,) for name in vars(store_module) if name[0] == "m" and name[1:4].isdigit()]
    assert applied and defined[: len(applied)] == applied


def test_correction_sets_are_loaded():
    with corrections.CorrectionStore() as correction_store:
        assert correction_store.get_current_set() == "Fronde"
        assert correction_store.load_spellings() == {
            "Mazarini": "Mazarin",
            "sçauoir": "savoir",
            "Roy": "Roi",
        }
        assert correction_store.load_spellings("default") == {"encor": "encor"}


def test_a_migrated_correction_cannot_modernise_the_regularised_level():
    correction_store = corrections.CorrectionStore()
    with closing(sqlite3.connect(correction_store.path)) as connection, connection:
        connection.execute("insert into corrections values ('Fronde', 'Triuelin', 'Trivelin')")
    with correction_store:
        assert correction_store.load_spellings(level="regularised") == {"Triuelin": "Trivelin"}
        assert list(correction_store.load_spellings()) == ["Mazarini", "sçauoir", "Roy", "Triuelin"]
        assert correction_store.load_spellings("default", "regularised") == {"encor": "encor"}


def test_vocabulary_entries_are_loaded():
    assert vocabulary.stored_entries() == [
        VocabularyEntry(VocabularyKind.FAVOURITE, "logis", "maison", "NOUN"),
        VocabularyEntry(VocabularyKind.HIDDEN, "baraque", "maison", "NOUN"),
        VocabularyEntry(VocabularyKind.ADDED, "chez-soi", "maison", "NOUN"),
        VocabularyEntry(VocabularyKind.SPELT, "abracadabrantesque"),
        VocabularyEntry(VocabularyKind.REPEATABLE, "cœur"),
    ]


def test_a_review_resumes_with_its_decisions():
    changes = Engine().normalise(TEXT).changes
    with closing(Review(create_document(TEXT), TEXT, changes, DOCUMENT_PATH)) as review:
        decided = [(word.start, *word.decision) for word in review.words if word.decision]
        assert decided == [(3, "Roi", True), (9, "vû", False), (33, "Roi", True)]
        assert review.current_word.start == 39


def test_decisions_on_tokens_and_names_still_apply():
    annotated = Engine().annotate(
        AnnotationSource.from_document(create_document(TEXT), TEXT, DOCUMENT_PATH)
    )
    assert [(token.start, token.lemma, token.pos) for token in annotated if token.corrected] == [
        (3, "monarque", "NOMcom"),
        (9, "revoir", "ADJqua"),
        (33, "monarque", "NOMcom"),
    ]
    assert annotated[3].morph == "NOMB.=s|GENRE=m"
    names = [annotated.names.find_name_at(start) for start in (13, 43, 23, 51, 63)]
    assert [(name.label, name.kind, name.identifier) for name in names] == [
        ("Mazarin", "person", ""),
        ("Mazarin", "person", ""),
        ("Paris", "place", "http://www.wikidata.org/entity/Q90"),
        ("Condé", "person", ""),
        ("Condé-sur-l’Escaut", "place", ""),
    ]


def load_decided_spellings(text=TEXT, path=DOCUMENT_PATH, discard=False):
    review = Review(create_document(text), text, [], path)
    review.close(discard)
    return [word.spelling for word in review.words]


def test_imported_decisions_follow_a_rename_with_moved_paragraphs(tmp_path):
    swapped = "\n".join(reversed(TEXT.split("\n")))
    assert load_decided_spellings(swapped, tmp_path / "b.txt") == ["Roi", "Roi", "vû"]


def test_the_decision_store_keeps_its_stored_names():
    load_decided_spellings()
    with closing(sqlite3.connect(get_data_directory() / "decisions.sqlite")) as connection:

        def select_values(query):
            return {value for (value,) in connection.execute(query)}

        assert "m001_documents_and_decisions" in select_values(
            "select name from _sqlite_migrations"
        )
        assert select_values("select name from scopes") == {
            "review:modernised",
            "annotation:early-modern",
        }
        assert select_values("select kind from decisions") == {
            *("reviewed spelling", "token", "like", "name", "mention", "spelling", "merged")
        }
        assert '["Roi", "everywhere"]' in select_values("select value from decisions")
        assert select_values("select queue_order from scopes") == {"doubt", None}


def test_start_again_erases_imported_copies_including_that_of_a_former_name(tmp_path):
    (renamed := tmp_path / "b.txt").write_text(TEXT, "utf-8")
    with (
        closing(sqlite3.connect(get_data_directory() / "reviews.sqlite")) as connection,
        connection,
    ):
        query = "insert into reviews select 2, ?, level, digest, text from reviews"
        connection.execute(query, [renamed.as_uri()])
        query = "insert into decisions select 2, start, end, spelling, everywhere from decisions"
        connection.execute(query)
    (get_data_directory() / "annotations.sqlite").unlink()
    assert load_decided_spellings(path=renamed, discard=True) == ["Roi", "vû", "Roi"]
    assert not any(b"Iules" in path.read_bytes() for path in get_data_directory().glob("*.sqlite*"))


def test_an_old_database_that_reappears_is_not_imported_twice():
    data = (path := get_data_directory() / "reviews.sqlite").read_bytes()
    load_decided_spellings(discard=True)
    path.write_bytes(data)
    assert (load_decided_spellings(), path.exists()) == ([], False)


def test_a_damaged_old_database_is_reported_and_nothing_is_deleted():
    (path := get_data_directory() / "annotations.sqlite").write_bytes(b"damaged" * 100)
    with pytest.raises(MotjusteError, match=r"annotations\.sqlite cannot be read"):
        load_decided_spellings()
    assert path.read_bytes() == b"damaged" * 100
    path.unlink()
    assert load_decided_spellings() == ["Roi", "vû", "Roi"]


def test_an_evaluation_run_is_loaded():
    run = load_run(1)
    gold = {"demeure": 4, "logis": 2.5}
    item = BenchmarkItem("1", "maison.n", "maison", "NOUN", "Sa maison borde l’eau.", 3, 9, gold)
    assert run.outcomes == (ItemOutcome(item, ("logis", "demeure"), 12.5, True),)
    assert run.info == runs.RunInfo(
        *("espasa", "espasa", "almanach/camembert-base", "c0ffee", "cpu", "int8", 0.1, 0.01, 0.6),
        *("gold.txt", False, 1, 0.625, 1.0, "0.1.0", "2027-01-04T12:00:00+00:00", 1),
    )


def test_an_unsaved_text_is_recovered():
    [journal] = list_journals()
    draft = journal.claim_draft()
    journal.release_lock()
    assert (draft.path, draft.file_bytes) == (Path("/textes/roman.txt"), b"Un.\r\nDeux.")
    assert join_terminated_paragraphs(draft.paragraphs) == "Un.\nDeux été.\u2029Trois 🙂"
    assert draft.pending_save_digest == hashlib.sha256(b"saved").digest()


def test_the_journal_of_a_later_release_is_unchanged():
    [journal] = list_journals()
    with closing(sqlite3.connect(journal.path)) as connection:
        connection.execute("pragma user_version = 1000")
    original_bytes = journal.path.read_bytes()
    assert journal.claim_draft() is None
    assert journal.path.read_bytes() == original_bytes


def test_a_fitted_ranker_and_a_selected_model_are_loaded():
    fitted, shipped = Ranker.load_for_model("mine"), Ranker.load_for_model("none")
    assert (fitted.model, fitted.words) == ("mine", ["maison.n"])
    # Features that the file lacks keep their shipped weights.
    assert fitted.pool == shipped.pool | {"frequency": 0.5}
    assert fitted.lexicon == shipped.lexicon | {"frequency": 0.25}
    assert fitted.hybrid == shipped.hybrid | {"frequency": -1}
    assert get_custom_model_directory("modern") == Path("/modèles/camembert")


def test_preferences_are_loaded():
    preferences = Preferences()
    assert (preferences.theme, preferences.text_size, preferences.author) == ("dark", 22, "Éloïse")
    assert preferences.engine_settings == Settings(method="zhou", dropout=0.3)
    assert preferences.recent_files == [DOCUMENT_PATH.as_posix()]
    assert preferences.document_states == {
        DOCUMENT_PATH.as_posix(): [12, 0, "early-modern", "Éloïse"]
    }
    assert ProofreadingPreferences(preferences).repetition_distance == 80


def test_every_released_preference_key_is_read():
    stored_values = {
        "theme": "light",
        "period": "early-modern",
        "engine_fields": {"model": "none", "device": "cpu", "precision": "float32", "cache": False},
        "recent_files": ["/a.txt"],
        "open_files": ["/b.txt"],
        "shown_file": "/c.txt",
        "places": {"/a.txt": [1, 2, "modern", ""]},
        "geometry": "01d9",
        "splitter": "00ff",
        "font": "Garamond",
        "text_size": 30,
        "author": "Anne",
        "level": "regularised",
        "sample_seen": True,
        "model_offered": True,
        "evaluation_folder": "/semdis",
        "evaluation_gold": "gold.txt",
        "show_repetitions": False,
        "repetition_distance": 80,
        "show_misspellings": False,
        "typeset_as_typed": False,
    }
    ini_file = QSettings(str(get_data_directory() / "editor.ini"), QSettings.Format.IniFormat)
    for key, value in stored_values.items():
        ini_file.setValue(key, json.dumps(value))
    ini_file.sync()
    preferences = Preferences()
    proofreading = ProofreadingPreferences(preferences)
    assert stored_values == {
        "theme": preferences.theme,
        "period": preferences.period,
        "engine_fields": preferences.engine_fields,
        "recent_files": preferences.recent_files,
        "open_files": preferences.open_files,
        "shown_file": preferences.current_file,
        "places": preferences.document_states,
        "geometry": preferences.window_geometry,
        "splitter": preferences.splitter_state,
        "font": preferences.font,
        "text_size": preferences.text_size,
        "author": preferences.author,
        "level": preferences.level,
        "sample_seen": preferences.was_sample_shown,
        "model_offered": preferences.was_model_offered,
        "evaluation_folder": preferences.evaluation_directory,
        "evaluation_gold": preferences.evaluation_gold_path,
        "show_repetitions": proofreading.show_repetitions,
        "repetition_distance": proofreading.repetition_distance,
        "show_misspellings": proofreading.show_misspellings,
        "typeset_as_typed": proofreading.typeset_as_typed,
    }
    assert preferences.engine_settings == Settings("none", "cpu", cache=False, precision="float32")
