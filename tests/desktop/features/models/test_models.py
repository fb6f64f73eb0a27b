import threading

import pytest
from huggingface_hub import constants
from PySide6.QtCore import Qt

from motjuste.encoders import catalogue
from motjuste_desktop.shell.engine_state import ActiveModel
from motjuste_desktop.widgets.dialogs import StandardButton
from support.mock_hub import (
    CAMEMBERT_NAME,
    STUB_MODEL_FILES,
    XLMR_NAME,
    hub,  # noqa: F401
    write_model_files,
)


@pytest.fixture
def hub_server(request, monkeypatch):
    """The mock hub, also configured through the environment for the jobs' processes."""
    server = request.getfixturevalue("hub")
    server.publish_model(XLMR_NAME, STUB_MODEL_FILES)
    monkeypatch.setenv("HF_ENDPOINT", server.url)
    monkeypatch.setenv("HF_HUB_CACHE", constants.HF_HUB_CACHE)
    monkeypatch.setenv("HF_HUB_DISABLE_IMPLICIT_TOKEN", "1")
    monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
    return server


def click_button(editor_driver, button, wait_for_jobs=True):
    assert button.isVisible()
    editor_driver.qtbot.mouseClick(button, Qt.LeftButton)
    editor_driver.wait_until(
        lambda: not wait_for_jobs or not editor_driver.window.models.model_store.jobs
    )


def test_download_is_offered_once_and_never_starts_automatically(hub_server, driver, open_window):
    driver.open_text("Il ferme la porte.")
    assert driver.click_word("porte").substitutes
    assert driver.window.banner.isVisible() and not hub_server.requests
    assert "CamemBERT is missing" in driver.window.status_bar.missing_model_button.text()
    assert not open_window(driver.window.engine_client).window.banner.isVisible()


def test_model_download_shows_its_size_and_can_be_cancelled_resumed_and_removed(hub_server, driver):
    click_button(driver, driver.window.banner.action_button)
    card = driver.window.models.dialog.model_cards[XLMR_NAME]
    assert "1.5 MB" in card.status_label.text() and card.add_button.text() == "Download"

    release_event = threading.Event()
    hub_server.transform_body = lambda data: (len(data) < 1000 or release_event.wait(60)) and data
    click_button(driver, card.add_button, wait_for_jobs=False)
    driver.wait_until(
        lambda: ("GET", f"/{XLMR_NAME}/resolve/main/model.safetensors", 0) in hub_server.requests
    )
    assert (
        card.progress_bar.isVisible()
        and "Downloading XLM-R" in driver.window.status_bar.missing_model_button.text()
    )
    click_button(driver, card.remove_button)
    release_event.set()
    assert card.add_button.text() == "Resume" and not catalogue.locate_checkpoint(XLMR_NAME)

    with driver.qtbot.waitSignal(driver.window.engine_state.reconfigured):
        click_button(driver, card.add_button)
    assert "Installed" in card.status_label.text() and catalogue.locate_checkpoint(XLMR_NAME)

    driver.queue_dialog_answers(StandardButton.Yes)
    click_button(driver, card.remove_button)
    assert (
        not catalogue.get_hub_directory(XLMR_NAME).exists() and card.add_button.text() == "Download"
    )


def test_download_can_be_retried_after_http_403(hub_server, driver):
    hub_server.publish_model(CAMEMBERT_NAME, {"config.json": 403})
    driver.wait_until_idle()
    click_button(driver, driver.window.status_bar.missing_model_button)
    card = driver.window.models.dialog.model_cards[CAMEMBERT_NAME]
    assert "403" in card.error_label.text() and card.add_button.text() == "Try Again"
    hub_server.publish_model(CAMEMBERT_NAME, STUB_MODEL_FILES)
    click_button(driver, card.add_button)
    driver.wait_until_idle()
    assert (
        not card.error_label.isVisible()
        and not driver.window.status_bar.missing_model_button.isVisible()
    )


def test_a_refused_model_is_not_reported_while_another_is_active(hub_server, driver, open_window):
    hub_server.publish_model(CAMEMBERT_NAME, {"config.json": 403})
    driver.wait_until_idle()
    click_button(driver, driver.window.status_bar.missing_model_button)
    assert driver.window.models.dialog.model_cards[CAMEMBERT_NAME].add_button.isVisible()
    assert "CamemBERT" in driver.window.status_bar.missing_model_button.text()
    driver.window.models.dialog.close()
    window = open_window(driver.window.engine_client).window
    driver.wait_until(lambda: window.engine_state.active_model)
    window.engine_state.active_model = ActiveModel(XLMR_NAME, "cpu")
    window.engine_state.changed.emit()
    assert "CamemBERT" not in window.status_bar.missing_model_button.text()


def test_dialog_reports_a_connection_error(hub_server, driver):
    hub_server.stop()
    click_button(driver, driver.window.banner.action_button)
    assert (
        "Check the connection"
        in driver.window.models.dialog.model_cards[XLMR_NAME].error_label.text()
    )


def test_invalid_model_directory_is_rejected_and_a_valid_one_is_stored(
    hub_server, driver, tmp_path
):
    click_button(driver, driver.window.banner.action_button)
    card = driver.window.models.dialog.directory_cards["modern"]
    driver.queue_dialog_answers(tmp_path)
    click_button(driver, card.add_button)
    assert (
        "config.json" in card.error_label.text()
        and catalogue.get_custom_model_directory("modern") is None
    )
    driver.queue_dialog_answers(write_model_files(tmp_path / "mine"))
    click_button(driver, card.add_button)
    assert (
        not card.error_label.isVisible()
        and catalogue.get_custom_model_directory("modern").name == "mine"
    )
    click_button(driver, card.remove_button)
    assert catalogue.get_custom_model_directory("modern") is None
