"""The model that the window reports as active."""

from types import SimpleNamespace

from motjuste_desktop.tasks.task import Task


def test_a_superseded_load_does_not_set_the_active_model(driver, monkeypatch):
    engine_state = driver.window.engine_state
    driver.wait_until(lambda: engine_state.active_model)
    tasks = [Task(), Task()]
    pending_tasks = iter(tasks)
    monkeypatch.setattr(
        driver.window.engine_client, "submit_encoder_call", lambda _: next(pending_tasks)
    )
    engine_state.override_period("early-modern")
    engine_state.override_period("modern")
    tasks[0].set_outcome(SimpleNamespace(model="first", device="cpu", notice=None))
    assert engine_state.active_model is None
    tasks[1].set_outcome(SimpleNamespace(model="second", device="cpu", notice=None))
    assert engine_state.active_model == ("second", "cpu")
