import os
import stat

import pytest

from motjuste import Engine
from motjuste.storage import tag_cache
from motjuste.storage.cache import RankingCache
from motjuste.storage.corrections import Correction, CorrectionStore
from motjuste.storage.ranking import Ranking
from motjuste.storage.recovery import RecoveryDraft, RecoveryJournal
from motjuste.storage.runs import RunInfo, RunStore
from motjuste.storage.vocabulary import VocabularyStore, stored_entries
from motjuste.storage.vocabulary_entries import VocabularyEntry, VocabularyKind

posix_only = pytest.mark.skipif(os.name != "posix", reason="requires POSIX permissions")


def get_mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@posix_only
def test_new_directories_and_files_are_private(home_directory, tmp_path):
    journal, cache = RecoveryJournal(), RankingCache()
    journal.write_snapshot(RecoveryDraft(None, b"", ["Secret.\n"]))
    cache.store_ranking("key", Ranking([], {}))
    tag_cache.store_tags(tmp_path / "a.txt", "key", ["Secret"])
    with CorrectionStore() as correction_store:
        correction_store.update_spellings({"veu": "vu"})
        modes = {path: get_mode(path) for path in home_directory.rglob("*")}
    journal.release_lock()
    cache.close()
    assert len(modes) >= 8
    assert modes == {path: 0o700 if path.is_dir() else 0o600 for path in modes}


@posix_only
def test_existing_directories_become_private_on_the_first_read(home_directory):
    for name in ("data", "cache"):
        (home_directory / name).mkdir()
        (home_directory / name).chmod(0o755)
    stored_entries()
    assert (get_mode(home_directory / "data"), get_mode(home_directory / "cache")) == (0o700, 0o700)


def test_deleted_corrections_words_and_runs_are_erased_from_the_files(home_directory):
    def count_matching_files():
        return sum(
            b"Zorobabel" in path.read_bytes() for path in (home_directory / "data").iterdir()
        )

    entry = VocabularyEntry(VocabularyKind.SPELT, "Zorobabel")
    with CorrectionStore() as correction_store, VocabularyStore() as vocabulary_store:
        correction_store.update_spellings({"Zorobabel": "Z"})
        correction_store.update_spellings(
            {f"Zorobabel{index}": "Z" for index in range(500)}, "team"
        )
        vocabulary_store.update_entries(added=[entry])
        run = RunStore().add_run(RunInfo("run"), [{"text": "Zorobabel " * 5000}], [])
        assert count_matching_files() == 3
        correction_store.delete_set("team")
        correction_store.erase_corrections([Correction("Zorobabel", "Z")])
        vocabulary_store.update_entries(removed=[entry])
        RunStore().delete_run(run.id)
        assert count_matching_files() == 0


def test_a_directory_search_deletes_the_cached_words_of_a_deleted_file(home_directory, tmp_path):
    (directory := tmp_path / "corpus").mkdir()
    (directory / "a.txt").write_text("Il eſtoit icy.", "utf-8")
    (directory / "b.txt").write_text("Vn secret.", "utf-8")
    (other_file := tmp_path / "c.txt").touch()
    tag_cache.store_tags(other_file, "key", ["autre"])
    list(Engine().concordance(directory, "icy"))
    [entry] = [path for path in home_directory.rglob("*.json") if b"secret" in path.read_bytes()]
    entry.with_name("version-0.1.0.json").write_text('{"key":["secret"]}', "ascii")
    (directory / "b.txt").unlink()
    list(Engine().concordance(directory, "icy"))
    assert not any(b"secret" in path.read_bytes() for path in home_directory.rglob("*.json"))
    assert tag_cache.get_tags(other_file, "key") == ["autre"]
