import multiprocessing
import os
import subprocess
import sys

import pytest

from motjuste.runtime import configure_process

TIMEOUT_SECONDS = 15
FORK_SCRIPT = f"""
import multiprocessing
import torch
from motjuste import Engine

def run_worker(noun):
    engine = Engine(model="none")
    tokens = engine.annotate(f"Il ferme les {{noun}}s.")
    text = f"Il regarde la {{noun}}."
    reply = engine.suggest(text, 14, len(text) - 1, candidates=["baie"])
    return tokens[3].lemma, reply.substitutes[0].lemma

torch.set_num_threads(2)
parent_engine = Engine(model="none")
parent_engine.annotate("Elle ouvre les portes.")
parent_engine.suggest("Il dort.", 3, 7)
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(*pool.apply_async(run_worker, ["porte"]).get({TIMEOUT_SECONDS}), torch.get_num_threads())
"""


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_a_forked_worker_can_tag_after_its_parent_has():
    process = subprocess.run([sys.executable, "-c", FORK_SCRIPT], capture_output=True, text=True)
    assert process.stdout.split() == ["porte", "baie", "2"], process.stderr


@pytest.mark.parametrize(
    ("user_variables", "expected_policy"),
    [({}, "PASSIVE"), ({"OMP_WAIT_POLICY": "ACTIVE"}, "ACTIVE")],
)
def test_openmp_waits_passively_unless_the_user_set_a_policy(user_variables, expected_policy):
    script = (
        f"import os; from motjuste import runtime; runtime.{configure_process.__name__}();"
        "print(os.environ['OMP_WAIT_POLICY'])"
    )
    environment = {name: value for name, value in os.environ.items() if "OMP_" not in name}
    output = subprocess.check_output(
        [sys.executable, "-c", script], env=environment | user_variables, text=True
    )
    assert output.strip() == expected_policy
