import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from motjuste.storage.cache import RankingCache
from motjuste.storage.ranking import RankedLemma, Ranking

RANKING = Ranking(
    [
        RankedLemma("s’enfuir", 0.1 + 0.2, 0, 0.5, "literary"),
        RankedLemma("mettre de côté'; --", 1e-9, 2),
    ],
    {0: 0.75, 2: 0.25},
)
EMPTY_RANKING = Ranking([], {})


@pytest.fixture
def cache(tmp_path):
    with closing(RankingCache(tmp_path / "cache" / "rankings.sqlite")) as cache:
        yield cache


def test_a_ranking_round_trips_through_another_instance(cache):
    cache.store_ranking("full", RANKING)
    cache.store_ranking("empty", EMPTY_RANKING)
    with closing(RankingCache(cache.path)) as other:
        assert [other.get_ranking(key) for key in ("full", "empty", "absent")] == [
            RANKING,
            EMPTY_RANKING,
            None,
        ]


def test_different_parts_give_different_keys():
    parts = [("ab", "c"), ("a", "bc"), ("a", "bc", 0.1), ("a", "bc", "0.1"), ("\ud83d",)]
    assert len({RankingCache.compute_key(*key_parts) for key_parts in parts}) == len(parts)
    assert RankingCache.compute_key({"a": 1, "b": 2}) == RankingCache.compute_key({"b": 2, "a": 1})


def test_the_sentence_is_never_written_to_disk(cache):
    cache.store_ranking(RankingCache.compute_key("Mon secret", 4, 10), RANKING)
    assert all(b"secret" not in file.read_bytes() for file in cache.path.parent.iterdir())


def test_the_least_recently_used_ranking_is_evicted_first(cache):
    cache.max_entry_count = 3
    for key in "abc":
        cache.store_ranking(key, RANKING)
    cache.get_ranking("a")
    cache.store_ranking("d", RANKING)
    assert [key for key in "abcd" if cache.get_ranking(key)] == ["a", "c", "d"]


def test_clearing_erases_the_data_from_the_files(cache):
    cache.store_ranking("a", Ranking([RankedLemma("guimbarde", 1.0)], {}))
    cache.clear_rankings()
    assert cache.get_ranking("a") is None
    assert all(b"guimbarde" not in file.read_bytes() for file in cache.path.parent.iterdir())


@pytest.mark.parametrize(
    "corrupt_bytes",
    [
        lambda data: b"not a database" * 100,
        lambda data: data[:5000],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
        lambda data: data.replace(b"[[", b"{["),
        lambda data: data.replace(b'ranking"', b'rankinx"'),
    ],
)
def test_a_damaged_file_is_rebuilt(cache, corrupt_bytes):
    cache.store_ranking("a", RANKING)
    cache.close()
    cache.path.write_bytes(corrupt_bytes(cache.path.read_bytes()))
    assert cache.get_ranking("a") is None
    cache.store_ranking("a", RANKING)
    assert cache.get_ranking("a") == RANKING


def test_a_file_damaged_while_open_is_rebuilt(cache):
    for key in range(500):
        cache.store_ranking(str(key), Ranking(RANKING.rows * 20, {}))
    cache.close()
    cache.get_ranking("0")
    with cache.path.open("r+b") as file:
        file.seek(20_000)
        file.write(b"\xff" * (cache.path.stat().st_size - 20_000))
    assert cache.get_ranking("100") is None
    cache.store_ranking("100", RANKING)
    assert cache.get_ranking("100") == RANKING


def test_an_unwritable_directory_disables_caching(tmp_path):
    (tmp_path / "file").touch()
    cache = RankingCache(tmp_path / "file" / "rankings.sqlite")
    cache.store_ranking("a", RANKING)
    assert cache.get_ranking("a") is None


def test_existing_rankings_are_readable_on_a_full_disk(cache, monkeypatch):
    connect = sqlite3.connect

    def connect_without_free_space(*arguments, **keywords):
        connection = connect(*arguments, **keywords)
        connection.execute("pragma max_page_count = 1")
        return connection

    cache.store_ranking("a", RANKING)
    cache.close()
    monkeypatch.setattr(sqlite3, "connect", connect_without_free_space)
    cache.store_ranking("b", Ranking(RANKING.rows * 1000, {}))
    assert (cache.get_ranking("a"), cache.get_ranking("b")) == (RANKING, None)


def test_a_file_locked_by_another_connection_is_readable(cache):
    cache.store_ranking("a", RANKING)
    with closing(sqlite3.connect(cache.path)) as other:
        other.execute("begin immediate")
        cache.store_ranking("b", RANKING)
        assert cache.get_ranking("a") == RANKING


def test_threads_and_another_process_share_the_cache(cache):
    def round_trip(index):
        cache.store_ranking(str(index), Ranking([RankedLemma("mot", index)], {}))
        return cache.get_ranking(str(index))

    with subprocess.Popen(
        [sys.executable, "-P", __file__, cache.path], stdout=subprocess.PIPE
    ) as other:
        other.stdout.readline()
        with ThreadPoolExecutor(4) as executor:
            rankings = list(executor.map(round_trip, range(300)))
    # A busy file causes a cache miss, never the ranking of another key.
    assert all(
        ranking in (None, Ranking([RankedLemma("mot", index)], {}))
        for index, ranking in enumerate(rankings)
    )
    assert other.returncode == 0 and sum(map(bool, rankings)) > 250
    assert sum(bool(cache.get_ranking(f"other {index}")) for index in range(300)) > 250


def write_rankings_from_other_process(path):
    other_cache = RankingCache(path)
    print(flush=True)  # Tells the parent process to start.
    for index in range(300):
        other_cache.store_ranking(f"other {index}", Ranking([RankedLemma("mot", index)], {}))


if __name__ == "__main__":
    write_rankings_from_other_process(Path(sys.argv[1]))
