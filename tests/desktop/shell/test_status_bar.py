"""The contents and the layout of the status bar."""


def test_the_status_bar_names_the_period_and_the_model(driver):
    status_bar = driver.window.status_bar
    driver.open_text(
        "Il eſtoit vne fois vn Roy qui auoit vne fille, & ne ſçauoit que faire d’icelle."
    )
    assert status_bar.period_button.text() == "Early Modern French"
    assert status_bar.model_button.text() == "Dictionaries only"
    driver.open_text("Il était une fois un roi qui avait une fille.")
    assert status_bar.period_button.text() == "Modern French"


def test_a_temporary_message_hides_the_missing_model_button(driver, monkeypatch):
    status_bar = driver.window.status_bar
    monkeypatch.setattr(
        "motjuste.encoders.catalogue.list_missing_models", lambda period: ["pjox/dalembert"]
    )
    driver.wait_until(lambda: driver.window.engine_state.active_model)
    status_bar.showMessage("No unknown word.")
    driver.window.engine_state.changed.emit()
    assert not status_bar.missing_model_button.isVisible()
    status_bar.clearMessage()
    assert status_bar.missing_model_button.isVisible()


def test_the_narrowest_window_still_shows_its_period_and_model(driver, monkeypatch):
    window, status_bar = driver.window, driver.window.status_bar
    monkeypatch.setattr(
        "motjuste.encoders.catalogue.list_missing_models", lambda period: ["pjox/dalembert"]
    )
    window.preferences.period = "early-modern"
    driver.open_text("Il eſtoit vne fois. " * 500)
    driver.wait_until(lambda: window.engine_state.active_model and window.word_count_label.text())
    window.resize(window.minimumSize())
    driver.qtbot.wait(20)
    for widget in (status_bar.period_button, status_bar.model_button, window.word_count_label):
        assert widget.width() >= widget.sizeHint().width()
        assert widget.geometry().right() < window.width()
