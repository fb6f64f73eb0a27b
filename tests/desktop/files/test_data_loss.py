"""No data is lost after a kill, an external change, a full disk or a read-only directory."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from threading import Event

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QTextCursor

from benchmarks.kills import run_kill_series
from motjuste.documents import BOUNDARY, open_document, write_atomically
from motjuste.storage.recovery import (
    RecoveryDraft,
    RecoveryJournal,
    join_terminated_paragraphs,
    list_journals,
)
from motjuste_desktop.files import operation_queue, save
from motjuste_desktop.files.journal_writer import JournalWriter
from motjuste_desktop.widgets.dialogs import StandardButton
from support.office_documents import OFFICE_FILES, build_with_notes

requires_posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and limits")


@pytest.fixture
def open_path(driver, tmp_path):
    path = tmp_path / "roman.txt"
    path.write_bytes(b"Il dort.")
    driver.window.files.open_file(path)
    return path


def flush_journals(driver):
    recovery = driver.window.files.recovery
    recovery.flush_journals()
    driver.wait_until(lambda: not recovery.runner.pending_count)


def simulate_crash(driver):
    """Leave the journals on disk and unlocked, as a killed process would."""
    flush_journals(driver)
    bytes_by_path = {journal.path: journal.path.read_bytes() for journal in list_journals()}
    driver.window.files.recovery.discard_journals()
    flush_journals(driver)
    for path, journal_bytes in bytes_by_path.items():
        path.write_bytes(journal_bytes)


def get_tab_texts(driver):
    return [document.text for document in driver.window.tabs.documents]


@pytest.fixture
def restart_editor(open_window, shared_engine):
    def open_next_window(*answers):
        driver = open_window(shared_engine)
        driver.window.preferences.was_sample_shown = True
        if answers:
            driver.queue_dialog_answers(*answers)
        driver.window.files.open_initial_documents(None)
        return driver

    return open_next_window


@contextmanager
def limit_file_size(max_bytes):
    """Make writes fail beyond `max_bytes` in any file, as on a full disk."""
    import resource

    original_limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (max_bytes, original_limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, original_limits)


def test_real_kills_lose_neither_a_file_nor_a_text(tmp_path):
    assert len(run_kill_series(tmp_path, 2, seed=2, max_delay_seconds=1.5, paragraph_count=50)) == 2


def test_recovery_offers_every_unsaved_text_including_untitled_ones(
    driver, open_path, restart_editor
):
    driver.append_text(" Enfin.")
    driver.window.files.create_document()
    driver.type_text("Un")
    flush_journals(driver)
    driver.append_text(" début 😀.\nsans titre")
    simulate_crash(driver)
    driver = restart_editor(StandardButton.Open)
    assert (
        "roman.txt" in driver.dialog_messages[0] and "“Un début 😀…”" in driver.dialog_messages[0]
    )
    assert get_tab_texts(driver) == ["Il dort. Enfin.", "Un début 😀.\nsans titre"]
    assert open_path.read_bytes() == b"Il dort." and driver.window.isWindowModified()


def test_a_recovered_docx_keeps_its_formatting_even_if_its_file_is_gone(
    driver, tmp_path, restart_editor
):
    (path := tmp_path / "roman.docx").write_bytes(OFFICE_FILES["roman.docx"])
    driver.window.files.open_file(path)
    driver.editor.find("pluie")
    driver.type_text("neige")
    text, expected = driver.text, driver.editor.current_document.source.encode(driver.text)
    simulate_crash(driver)
    path.unlink()
    driver = restart_editor(StandardButton.Open)
    assert driver.text == text and driver.window.files.save_document()
    assert path.read_bytes() == expected


def test_a_very_long_paragraph_is_split_in_the_editor_but_not_in_the_file(
    driver, tmp_path, restart_editor
):
    text = "Il dort, puis il rêve. " * 2000 + "\nFin"
    (path := tmp_path / "fleuve.txt").write_text(text, "utf-8")
    driver.window.files.open_file(path)
    assert driver.editor.document().blockCount() == 6
    driver.editor.moveCursor(QTextCursor.NextBlock)
    offset = driver.editor.textCursor().position()
    driver.type_text("a")
    flush_journals(driver)
    driver.press_key(Qt.Key_Return)
    driver.append_text(".")
    expected = f"{text[:offset]}a\n{text[offset:]}."
    driver.wait_until(lambda: "005 characters" in driver.window.word_count_label.text())
    simulate_crash(driver)
    driver = restart_editor(StandardButton.Open)
    assert driver.window.files.save_document() and path.read_text("utf-8") == expected


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.lists(st.sampled_from(["a\n", "b\n", "\n", "a "]), max_size=5), min_size=1, max_size=5
    )
)
def test_a_journal_restores_the_last_of_any_sequence_of_drafts(home_directory, states):
    journal_writer = JournalWriter(RecoveryJournal())
    for block_texts in states:
        journal_writer.write_draft(RecoveryDraft(None, b"", [*block_texts, "\n"]))
    journal_writer.journal.release_lock()
    assert join_terminated_paragraphs(journal_writer.journal.claim_draft().paragraphs) == "".join(
        states[-1]
    )
    journal_writer.journal.delete_file()


def test_a_postponed_recovery_is_offered_again(driver, restart_editor):
    driver.type_text("Un")
    simulate_crash(driver)
    assert restart_editor(StandardButton.Cancel).text == ""
    assert restart_editor(StandardButton.Open).text == "Un"


def test_the_texts_of_a_running_editor_are_not_offered(driver, restart_editor):
    driver.type_text("Un")
    flush_journals(driver)
    assert len(list_journals()) == 1 and restart_editor().text == ""


def test_a_corrupt_journal_is_renamed_and_reported(driver, restart_editor):
    driver.type_text("Un")
    simulate_crash(driver)
    list_journals()[0].path.write_bytes(b"?" * 5000)
    assert ".damaged" in restart_editor(StandardButton.Ok).dialog_messages[0]
    assert not list_journals()


@pytest.mark.parametrize("answer", [StandardButton.Save, StandardButton.Discard])
def test_quitting_leaves_no_copy_of_the_text(driver, open_path, answer):
    driver.type_text("Or ")
    flush_journals(driver)
    driver.queue_dialog_answers(answer)
    assert driver.window.close()
    flush_journals(driver)
    assert not list_journals()


def test_text_typed_during_a_save_remains_unsaved(driver, open_path, monkeypatch):
    typed_event = Event()
    monkeypatch.setattr(
        save,
        "write_atomically",
        lambda *arguments: typed_event.wait() and write_atomically(*arguments),
    )
    driver.append_text(" Un.")
    QTimer.singleShot(0, lambda: (driver.append_text(" Deux."), typed_event.set()))
    assert driver.window.files.save_document()
    assert open_path.read_bytes() == b"Il dort. Un." and driver.window.isWindowModified()
    driver.editor.undo()
    assert driver.text == "Il dort." and driver.window.isWindowModified()


def test_a_crash_at_the_end_of_a_save_is_not_reported_as_an_external_change(
    driver, open_path, restart_editor, monkeypatch
):
    monkeypatch.setattr(
        driver.editor.current_document, "mark_saved", lambda *_: driver.append_text(" Deux.")
    )
    driver.append_text(" Un.")
    driver.window.files.save_document()
    simulate_crash(driver)
    document = restart_editor(StandardButton.Open).editor.current_document
    assert (document.text, document.file_bytes) == ("Il dort. Un. Deux.", b"Il dort. Un.")


def test_an_unexpected_exception_during_a_save_is_reported(driver, open_path, monkeypatch):
    monkeypatch.setattr(save, "write_atomically", lambda *_: [][0])
    driver.append_text(" Un.")
    driver.queue_dialog_answers(StandardButton.Cancel)
    assert not driver.window.files.save_document()
    assert "IndexError" in driver.dialog_messages[0] and driver.window.isWindowModified()


@pytest.mark.parametrize(
    ("answer", "expected_bytes"),
    [(StandardButton.Cancel, b"Il part."), (StandardButton.Discard, b"Il dort. Enfin.")],
)
def test_an_external_change_is_overwritten_only_on_request(
    driver, open_path, answer, expected_bytes
):
    original_stat = open_path.stat()
    open_path.write_bytes(b"Il part.")
    os.utime(open_path, ns=(original_stat.st_atime_ns, original_stat.st_mtime_ns))
    driver.append_text(" Enfin.")
    driver.queue_dialog_answers(answer)
    driver.window.files.save_document()
    assert (
        "Another program" in driver.dialog_messages[0] and open_path.read_bytes() == expected_bytes
    )


@pytest.mark.parametrize(
    ("typed_text", "expected_other_texts"), [("", []), ("Or ", ["Or Il dort."])]
)
def test_an_external_change_is_detected_and_reloading_keeps_unsaved_edits(
    driver, open_path, typed_text, expected_other_texts
):
    watcher = driver.window.files.watcher
    driver.type_text(typed_text)
    open_path.write_bytes(b"Il part.")
    driver.wait_until(lambda: watcher.poll_file() or watcher.banner.isVisible())
    watcher.banner.action_button.click()
    assert get_tab_texts(driver) == [*expected_other_texts, "Il part."]


def test_a_text_whose_file_was_removed_counts_as_unsaved(driver, open_path):
    open_path.unlink()
    driver.wait_until(
        lambda: driver.window.files.watcher.poll_file() or driver.window.isWindowModified()
    )
    assert driver.window.files.save_document() and open_path.read_bytes() == b"Il dort."


@requires_posix
def test_saving_keeps_permissions_and_symbolic_links(driver, tmp_path):
    (target_path := tmp_path / "vrai.txt").write_bytes(b"Il dort.")
    target_path.chmod(0o640)
    (link_path := tmp_path / "lien.txt").symlink_to(target_path)
    driver.window.files.open_file(link_path)
    driver.append_text(" Enfin.")
    assert driver.window.files.save_document() and link_path.is_symlink()
    assert (target_path.read_bytes(), target_path.stat().st_mode & 0o777) == (
        b"Il dort. Enfin.",
        0o640,
    )


def test_a_save_deletes_the_temporary_files_that_killed_saves_of_that_file_left(driver, tmp_path):
    def kill_during_save(path, age_seconds):
        code = (
            "import os, sys; from motjuste.documents import write_atomically; "
            "os.replace = lambda *_: os._exit(1); "
            "write_atomically(sys.argv[1], b'Il veille.')"
        )
        earlier_files = set(tmp_path.iterdir())
        subprocess.run([sys.executable, "-c", code, path], check=False)
        (temporary_path,) = set(tmp_path.iterdir()) - earlier_files
        os.utime(temporary_path, (0, temporary_path.stat().st_mtime - age_seconds))
        return temporary_path

    (path := tmp_path / "a.txt").write_bytes(b"Il dort.")
    kill_during_save(path, 3600)
    expected = {kill_during_save(path, -3600), kill_during_save(tmp_path / "b.txt", 3600)}
    driver.window.files.open_file(path)
    driver.append_text(" Enfin.")
    assert driver.window.files.save_document()
    assert set(tmp_path.glob("*.tmp")) == expected


@requires_posix
def test_a_full_disk_leaves_the_file_intact_and_journalling_resumes(
    driver, open_path, restart_editor
):
    driver.append_text(" Un.")
    flush_journals(driver)
    driver.append_text(("\n" + "Il ferme la porte. " * 50) * 600)
    driver.queue_dialog_answers(StandardButton.Cancel)
    with limit_file_size(300_000):
        is_saved = driver.window.files.save_document()
        flush_journals(driver)
    assert not is_saved and "could not be saved" in driver.dialog_messages[0]
    assert "safety copy" in driver.window.banner.message_label.text()
    assert open_path.read_bytes() == b"Il dort." and list(open_path.parent.iterdir()) == [open_path]
    driver.append_text("Fin.")
    simulate_crash(driver)
    assert restart_editor(StandardButton.Open).text == driver.text


@requires_posix
def test_a_read_only_directory_offers_saving_elsewhere(driver, monkeypatch):
    def write_unprivileged(path, file_bytes):
        """Write as a non-root user, since root ignores permissions."""
        user_id = os.geteuid()
        os.seteuid(user_id or 65534)
        try:
            write_atomically(path, file_bytes)
        finally:
            os.seteuid(user_id)

    monkeypatch.setattr(save, "write_atomically", write_unprivileged)
    # The whole process changes user: the window must handle no event meanwhile.
    monkeypatch.setattr(operation_queue, "_BLOCKING_WAIT_SECONDS", 60)
    with (
        tempfile.TemporaryDirectory() as read_only_directory,
        tempfile.TemporaryDirectory() as writable_directory,
    ):
        (original_path := Path(read_only_directory, "roman.txt")).write_bytes(b"Il dort.")
        for path, mode in (
            (original_path, 0o666),
            (read_only_directory, 0o555),
            (writable_directory, 0o777),
        ):
            Path(path).chmod(mode)
        driver.window.files.open_file(original_path)
        driver.append_text(" Enfin.")
        driver.queue_dialog_answers(
            StandardButton.Save, copy_path := Path(writable_directory, "copie.txt")
        )
        assert driver.window.files.save_document()
        assert "Permission denied" in driver.dialog_messages[0]
        assert (original_path.read_bytes(), copy_path.read_bytes()) == (
            b"Il dort.",
            b"Il dort. Enfin.",
        )


def test_recovery_works_after_a_note_was_deleted_and_saved(driver, tmp_path, restart_editor):
    (path := tmp_path / "a.docx").write_bytes(build_with_notes("a.docx", "Un.[A] Fin.[B]"))
    driver.window.files.open_file(path)
    driver.editor.setTextCursor(driver.editor.document().find("Un. "))
    driver.press_key(Qt.Key_Delete)
    assert driver.window.files.save_document()
    driver.append_text(" bis")
    simulate_crash(driver)
    recovered = restart_editor(StandardButton.Open)
    assert recovered.text == driver.text and recovered.window.files.save_document()
    assert open_document(path).text == f"Fin.{BOUNDARY}Note B bis"


def test_a_restart_restores_the_window_size_tabs_and_view_state(driver, tmp_path, restart_editor):
    for name in ("un", "deux", "trois"):
        (tmp_path / f"{name}.txt").write_text("\n".join(f"{name} {n}." for n in range(300)))
        driver.window.files.open_file(tmp_path / f"{name}.txt")
    driver.window.tabs.setCurrentIndex(1)
    driver.window.resize(760, 500)
    driver.editor.find("deux 200")

    def get_view_state(window):
        first_block, caret = window.editor.firstVisibleBlock(), window.editor.textCursor()
        return window.size(), first_block.text(), caret.position()

    expected_state = get_view_state(driver.window)
    assert driver.window.close()
    (tmp_path / "un.txt").unlink()
    window = restart_editor().window
    assert [document.name for document in window.tabs.documents] == ["deux.txt", "trois.txt"]
    assert get_view_state(window) == expected_state
