"""A worker's exception reaches the window and standard error, without the user's text."""

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from motjuste.engine.settings import Settings
from motjuste.errors import MotjusteError
from motjuste.processes import call_capturing_error
from motjuste_desktop.tasks.engine_client import EngineClient
from motjuste_desktop.tasks.job import start_job
from motjuste_desktop.tasks.thread_runner import ThreadRunner
from motjuste_desktop.widgets.details_button import DetailsButton, DetailsDialog
from motjuste_desktop.widgets.dialogs import show_error_dialog
from support.process_tasks import create_unpicklable, raise_with_private_text


@pytest.fixture
def create_engine(qapp):
    """Start the process within the test, so that it inherits the captured standard error."""
    clients = []
    yield lambda: clients.append(EngineClient(Settings(model="none"))) or clients[-1]
    for client in clients:
        client.stop()


@pytest.mark.parametrize(
    "worker",
    [
        "thread",
        "job",
        EngineClient.submit_call,
        EngineClient.submit_encoder_call,
        EngineClient.submit_state_change,
    ],
)
def test_an_unhandled_exception_is_shown_without_the_text(driver, create_engine, capfd, worker):
    window = driver.window
    if worker == "thread":
        task = ThreadRunner(window).submit(raise_with_private_text)
    elif worker == "job":
        task = start_job(raise_with_private_text, window)
    else:
        task = worker(create_engine(), raise_with_private_text)
    driver.wait_until(lambda: task.is_finished)
    assert window.banner.details_button.isVisible()
    window.banner.details_button.click()
    dialog = window.findChild(DetailsDialog)
    details, standard_error = dialog.text_view.toPlainText(), capfd.readouterr().err
    dialog.close()
    assert "support.process_tasks, line" in details and "in raise_with_private_text" in details
    assert "FileNotFoundError: No such file" in details and details.endswith("\nKeyError")
    assert standard_error.count(details) == 1
    assert "Apolline" not in details + standard_error + window.banner.message_label.text()


@pytest.mark.parametrize("function", [create_unpicklable, lambda engine: None])
def test_a_request_or_result_that_cannot_be_pickled_fails_its_task(driver, function):
    errors = []
    task = driver.window.engine_client.submit_call(function).on_failure(errors.append)
    driver.wait_until(lambda: task.is_finished)
    assert "motjuste.processes" in errors[0].details


def test_an_expected_error_has_no_details_and_is_not_printed(driver, capfd):
    def raise_expected_error():
        raise MotjusteError("{name} is missing.", name="Apolline")

    driver.window.banner.show_error(call_capturing_error(raise_expected_error))
    assert driver.window.banner.isVisible() and not driver.window.banner.details_button.isVisible()
    assert not capfd.readouterr().err


def test_a_modal_error_stays_open_under_its_details(driver):
    error, observations = call_capturing_error(raise_with_private_text), []

    def open_details():
        message_box = QApplication.activeModalWidget()
        message_box.findChild(DetailsButton).click()
        dialog = message_box.findChild(DetailsDialog)
        observations.extend([dialog.text_view.toPlainText(), message_box.isVisible()])
        dialog.close()
        message_box.close()

    QTimer.singleShot(0, open_details)
    show_error_dialog(driver.window, error)
    assert observations == [error.details, True]
