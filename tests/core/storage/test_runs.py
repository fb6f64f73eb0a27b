import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from motjuste.errors import MotjusteError
from motjuste.evaluation.runs import load_run, save_run, score_answer_file
from motjuste.evaluation.semdis import read_benchmark
from motjuste.storage.runs import RunInfo, RunStore
from support.semdis_sample import write_semdis_dataset

RUN_INFO = RunInfo("l'essai", "espasa", "pjox/dalembert", "abc123", "cpu", "auto", 0.3, 0.01, 0.6)


def test_a_run_is_loaded_after_its_benchmark_files_are_deleted(tmp_path):
    directory = write_semdis_dataset(tmp_path / "set")
    run = save_run(score_answer_file(read_benchmark(directory), directory / "system.txt"))
    shutil.rmtree(directory)
    assert load_run(run.info.id) == run


def test_runs_are_listed_newest_first_with_their_revision_and_parameters():
    assert RunStore().list_runs() == []
    stored_runs = [RunStore().add_run(RUN_INFO, [], []) for _ in range(2)]
    assert RunStore().list_runs() == stored_runs[::-1] and (
        stored_runs[0].revision,
        stored_runs[0].beta,
    ) == ("abc123", 0.6)


def test_deleting_a_run_preserves_shared_items_and_never_reuses_its_id():
    store = RunStore()
    first, second = (store.add_run(RUN_INFO, [{"text": "guimbarde"}], []) for _ in range(2))
    store.delete_run(second.id)
    assert store.load_run(first.id)[1] == [{"text": "guimbarde"}]
    assert store.add_run(RUN_INFO, [], []).id == 3


@pytest.mark.parametrize("action", [RunStore.load_run, RunStore.delete_run])
@pytest.mark.parametrize("run_id", [7, 10**30])
def test_an_unknown_run_is_reported(action, run_id):
    with pytest.raises(MotjusteError, match=f"no run {run_id}"):
        action(RunStore(), run_id)


def test_concurrent_stores_each_add_their_run():
    with ThreadPoolExecutor(4) as executor:
        ids = list(executor.map(lambda _: RunStore().add_run(RUN_INFO, [], []).id, range(4)))
    assert sorted(ids) == [1, 2, 3, 4]


def test_a_corrupt_file_is_reported_and_unchanged():
    path = RunStore().path
    path.parent.mkdir()
    path.write_bytes(b"damaged" * 100)
    with pytest.raises(MotjusteError, match=r"runs\.sqlite cannot be read"):
        RunStore().add_run(RUN_INFO, [], [])
    assert path.read_bytes() == b"damaged" * 100
