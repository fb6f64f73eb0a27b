"""The installed extension in a headless Writer, with the real engine and no language model."""

import os
import signal
import sys
from pathlib import Path

import pytest

from motjuste.storage.vocabulary import VocabularyStore
from motjuste.storage.vocabulary_entries import VocabularyEntry, VocabularyKind
from motjuste_libreoffice.archive import build_archive
from support import libreoffice
from support.libreoffice import read_markup, wait_until, write_document

pytestmark = pytest.mark.skipif(
    not libreoffice.is_installed(), reason="LibreOffice Writer or python3-uno is not installed"
)

# The writer's own substitutes are listed first, whatever the ranking.
VOCABULARY = [
    VocabularyEntry(VocabularyKind.ADDED, word, lemma, pos)
    for word, lemma, pos in [
        ("abri", "maison", "NOUN"),
        ("pied-à-terre", "maison", "NOUN"),
        ("maison de repos", "auberge", "NOUN"),
        ("piétiner", "tourner en rond", "VERB"),
        ("contempler", "regarder", "VERB"),
    ]
]
NOTE = (
    '<text:note text:note-class="footnote"><text:note-citation>1</text:note-citation>'
    "<text:note-body><text:p>{}</text:p></text:note-body></text:note>"
)
FIELD = '<text:variable-set text:name="v" office:value-type="string">{}</text:variable-set>'
SENTENCE = "Il voit la maison."
EDITED_SENTENCE = "Il voit l’abri."
TABLE = (
    "<table:table><table:table-column/><table:table-row><table:table-cell>{}"
    "</table:table-cell></table:table-row></table:table><text:p/>"
)
CONTAINERS = {
    "body": "<text:p>{}</text:p>",
    "table": TABLE.format(TABLE.format("<text:p>{}</text:p>")),
    "note": f"<text:p>Texte{NOTE}</text:p>",
    "frame": (
        '<text:p><draw:frame draw:style-name="frame" text:anchor-type="paragraph" svg:width="9cm">'
        "<draw:text-box><text:p>{}</text:p></draw:text-box></draw:frame></text:p>"
    ),
}


def format_span(style_name, text):
    return f'<text:span text:style-name="{style_name}">{text}</text:span>'


FORMATTED_PARAGRAPH = (
    f"<text:p>🙂🙂 {FIELD.format('Jeanne')} voit{NOTE.format('Un.')} la "
    f"{format_span('bold', 'vieille')} {format_span('italic', 'maison')}{NOTE.format('Deux.')} "
    "blanche.</text:p>"
)


@pytest.fixture(scope="module")
def office_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("office")
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setenv("MOTJUSTE_HOME", str(directory))
        with VocabularyStore() as store:
            store.update_entries(VOCABULARY)
    # The script records the engine's process id, and runs the sources under test.
    script = (
        f"import os, sys; sys.path[:] = {sys.path!r}; "
        f"open({str(directory / 'pid')!r}, 'w').write(str(os.getpid())); "
        "sys.argv += ['--model', 'none']; from motjuste.cli import main; main()"
    )
    (directory / "motjuste.oxt").write_bytes(build_archive([sys.executable, "-c", script], "1.0"))
    return directory


@pytest.fixture(scope="module")
def writer(office_directory):
    environment = dict.fromkeys(("HOME", "MOTJUSTE_HOME"), str(office_directory))
    with libreoffice.run_writer(office_directory / "profile", environment) as session:
        session.install_extension(office_directory / "motjuste.oxt")
        yield session


@pytest.fixture
def open_document(writer, tmp_path):
    def open_body(body, is_read_only=False):
        write_document(tmp_path / "source.fodt", body)
        writer.open_document(tmp_path / "source.fodt", is_read_only)

    return open_body


@pytest.fixture
def save_markup(writer, tmp_path):
    def save():
        writer.save_document(tmp_path / "saved.odt")
        return read_markup(tmp_path / "saved.odt")

    return save


def choose_substitute(writer, caret_text, form):
    writer.move_caret_before(caret_text)
    writer.dispatch_command(writer.wait_for_menu()[form])


def test_menu_lists_inflected_substitutes_under_their_glosses(writer, open_document):
    open_document("<text:p>Elle a des ennuis de santé.</text:p>")
    writer.move_caret_before("nnuis")
    menu = writer.wait_for_menu()
    title, gloss, *_, last_item = menu
    assert (title, last_item) == ("motjuste", "All Substitutes…")
    assert "?sense-" in menu[gloss] and "?apply-" in menu["problèmes"]


@pytest.mark.parametrize(
    ("is_tracked", "expected"),
    [
        (False, "🙂🙂 «Jeanne» voit^ le **vieil** *abri*^ blanc."),
        (
            True,
            "🙂🙂 «Jeanne» voit^ {-la-}{+le+} {-vieille-}{+**vieil**+} {-maison-}{+*abri*+}^ "
            "{-blanche-}{+blanc+}.",
        ),
    ],
)
def test_substitute_keeps_formatting_and_is_one_undo_step(
    writer, open_document, save_markup, is_tracked, expected
):
    open_document(FORMATTED_PARAGRAPH)
    original_markup = save_markup()
    writer.set_property("RecordChanges", is_tracked)
    choose_substitute(writer, "aison", "abri")
    assert save_markup() == f"{expected}\nUn.\nDeux."
    assert writer.list_undo_titles() == ["Replace with “abri”"]
    writer.undo()
    assert save_markup() == original_markup


@pytest.mark.parametrize("container", CONTAINERS)
def test_substitute_is_applied_in_each_container(writer, open_document, save_markup, container):
    open_document(CONTAINERS[container].format(SENTENCE))
    choose_substitute(writer, "aison", "abri")
    assert EDITED_SENTENCE in save_markup().splitlines()


@pytest.mark.parametrize(
    ("content", "caret_text", "form", "expected"),
    [
        (f"Il voit la {format_span('italic', 'maison')}.", "aison", "abri", "Il voit l’*abri*."),
        (
            f"Il voit l’{format_span('italic', 'auberge')}.",
            "berge",
            "maison de repos",
            "Il voit la *maison de repos*.",
        ),
        (f"Il voit la{NOTE.format('')} maison.", "aison", "abri", "Il voit l^’abri."),
        (f"Il voit la mai{format_span('bold', 'son')}.", "aison", "abri", EDITED_SENTENCE),
        (f"E\u0301 👩‍👩‍👧 {SENTENCE}", "aison", "abri", f"E\u0301 👩‍👩‍👧 {EDITED_SENTENCE}"),
        ("Il voit la <text:meta>maison</text:meta>.", "aison", "abri", EDITED_SENTENCE),
        (
            'Il voit la <text:a xlink:href="notes.odt">maison</text:a>.',
            "aison",
            "abri",
            "Il voit l’<abri>.",
        ),
        (
            'Il voit la <text:bookmark-start text:name="b"/>maison'
            '<text:bookmark-end text:name="b"/>.',
            "aison",
            "abri",
            "Il voit l’⟦abri⟧.",
        ),
        (
            'Il voit la <office:annotation office:name="c"><text:p>Vu.</text:p></office:annotation>'
            'maison<office:annotation-end office:name="c"/>.',
            "aison",
            "abri",
            "Il voit l’(abri©).",
        ),
        (
            "Il eſtoit ſeul, &amp; regardoit le Roy.",
            "gardoit",
            "contemploit",
            "Il eſtoit ſeul, & contemploit le Roy.",
        ),
    ],
)
def test_substitute_preserves_markup(
    writer, open_document, save_markup, content, caret_text, form, expected
):
    open_document(f"<text:p>{content}</text:p>")
    choose_substitute(writer, caret_text, form)
    assert save_markup().splitlines()[0] == expected


def test_tracked_substitute_stays_in_its_link(writer, open_document, save_markup):
    open_document('<text:p>Sa <text:a xlink:href="notes.odt">maison</text:a>.</text:p>')
    writer.set_property("RecordChanges", True)
    choose_substitute(writer, "aison", "abri")
    writer.dispatch_command(".uno:AcceptAllTrackedChanges")
    assert save_markup() == "Son <abri>."


@pytest.mark.parametrize("shows_changes", [True, False])
def test_tracked_deletions_are_not_read(writer, open_document, save_markup, shows_changes):
    open_document("<text:p>Il voit la grange maison.</text:p>")
    writer.set_property("RecordChanges", True)
    writer.replace_text("grange ", "")
    if not shows_changes:
        writer.dispatch_command(".uno:ShowTrackedChanges")
    choose_substitute(writer, "aison", "abri")
    writer.dispatch_command(".uno:AcceptAllTrackedChanges")
    assert save_markup() == EDITED_SENTENCE


def test_selected_expression_is_replaced(writer, open_document, save_markup):
    open_document("<text:p>Les enquêtes tournaient en rond.</text:p>")
    writer.select_text("tournaient en rond")
    writer.dispatch_command(writer.wait_for_menu()["piétinaient"])
    assert save_markup() == "Les enquêtes piétinaient."


def test_period_is_detected_from_the_document(writer, open_document):
    open_document(
        "<text:p>Il eſtoit ſeul, &amp; auoit veu le Roy qui parloit à ſes ſujets.</text:p>"
        "<text:p>Nous regardons la mer.</text:p>"
    )
    writer.move_caret_before("gardons")
    assert any("ſ" in text for text in writer.wait_for_menu())


def test_substitutes_that_would_edit_a_field_are_not_listed(writer, open_document):
    open_document(f"<text:p>Il voit {FIELD.format('la')} maison.</text:p>")
    writer.move_caret_before("aison")
    menu = writer.wait_for_menu()
    assert "demeure" in menu and "pied-à-terre" not in menu


def test_changed_paragraph_is_not_edited(writer, open_document, save_markup):
    open_document(f"<text:p>{SENTENCE}</text:p>")
    writer.move_caret_before("aison")
    command_url = writer.wait_for_menu()["abri"]
    writer.replace_text("Il", "On")
    writer.dispatch_command(command_url)
    assert save_markup() == "On voit la maison." and writer.has_warning()


@pytest.mark.parametrize("container", CONTAINERS)
def test_protected_section_is_not_edited(writer, open_document, save_markup, container):
    content = CONTAINERS[container].format(SENTENCE)
    open_document(f'<text:section text:name="s">{content}</text:section>')
    writer.move_caret_before("aison")
    command_url = writer.wait_for_menu()["abri"]
    writer.protect_sections()
    writer.dispatch_command(command_url)
    assert SENTENCE in save_markup() and writer.has_warning()


@pytest.mark.parametrize(
    ("body", "is_read_only"),
    [
        (f"<text:p>{SENTENCE}</text:p>", True),
        (
            TABLE.format(f"<text:p>{SENTENCE}</text:p>").replace(
                "cell>", 'cell table:protected="true">', 1
            ),
            False,
        ),
    ],
)
def test_menu_says_that_the_text_is_protected(writer, open_document, body, is_read_only):
    open_document(body, is_read_only)
    writer.move_caret_before("aison")
    assert list(writer.wait_for_menu()) == ["motjuste — This text is protected."]


def test_menu_gives_the_reason_for_an_empty_list(writer, open_document):
    open_document("<text:p>Il voit 1234 maisons.</text:p>")
    writer.move_caret_before("234")
    assert list(writer.wait_for_menu()) == ["motjuste — This is a number."]


def test_menu_is_unchanged_in_another_language(writer, open_document):
    open_document(f"<text:p>{format_span('english', 'A large table.')}</text:p>")
    writer.move_caret_before("able")
    assert writer.open_menu() == []


def test_killed_engine_restarts_then_ends_with_libreoffice(writer, open_document, office_directory):
    """Runs last, since it quits LibreOffice."""

    def read_engine_pid():
        return int((office_directory / "pid").read_text() or 0)

    def is_running(pid):
        # A zombie has an empty command line.
        path = Path(f"/proc/{pid}/cmdline")
        return path.exists() and path.read_bytes()

    open_document(f"<text:p>{SENTENCE}</text:p>")
    writer.move_caret_before("aison")
    assert "abri" in writer.wait_for_menu()
    first_pid = read_engine_pid()
    os.kill(first_pid, signal.SIGKILL)
    wait_until(lambda: read_engine_pid() not in (0, first_pid))
    assert [text for text, _ in writer.open_menu()] == ["motjuste stopped, and is restarting."]
    assert "abri" in writer.wait_for_menu()
    assert is_running(read_engine_pid())
    writer.quit()
    wait_until(lambda: not is_running(read_engine_pid()))
