"""The engine process, as the window uses it."""

import pytest

from motjuste.encoders.catalogue import usable
from motjuste.engine.settings import Settings
from motjuste_desktop.tasks.engine_client import EngineClient


@pytest.fixture
def create_engine():
    engines = []
    yield lambda settings: engines.append(EngineClient(settings)) or engines[-1]
    for engine in engines:
        engine.stop()


def test_a_killed_engine_restarts_and_the_text_is_kept(open_window, create_engine):
    driver = open_window(create_engine(Settings(model="none")))
    driver.append_text("Il ferme la porte.")
    driver.click_word("porte", wait=False)
    driver.window.engine_client.process.kill()
    assert driver.wait_for_suggestions().word == "porte"
    assert driver.window.banner.isVisible() and "again" in driver.window.banner.message_label.text()
    assert driver.text == "Il ferme la porte." and driver.window.isWindowModified()


def test_a_repeatedly_crashing_engine_is_not_restarted_until_the_next_click(
    open_window, create_engine
):
    engine = create_engine(Settings(model="none"))
    driver = open_window(engine)
    driver.append_text("Il ferme la porte.")
    while process := engine.process:
        process.kill()
        driver.wait_until(lambda: engine.process is not process)
    assert "keeps stopping" in driver.window.banner.message_label.text()
    driver.click_word("porte", wait=False)
    assert engine.process
    engine.stop()


@pytest.mark.real_model
@pytest.mark.skipif(not usable("modern"), reason="no model is installed")
def test_a_real_encoder_updates_the_preliminary_list(open_window, create_engine):
    driver = open_window(create_engine(Settings()))
    driver.append_text("Il ferme la porte de la maison.")
    driver.click_word("maison", wait=False)
    driver.wait_until(lambda: driver.lemmas)
    assert not driver.panel.suggestions.final
    assert driver.wait_for_suggestions().model == usable("modern")[0].name
