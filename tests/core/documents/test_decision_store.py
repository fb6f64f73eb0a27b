"""Document identity, concurrent reviews, erasure, and the review's effect on `normalise`."""

import itertools
import subprocess
import sys
import zlib
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from sqlite_utils import Database

from motjuste import Engine
from motjuste.cli import command
from motjuste.documents import create_document, open_document
from motjuste.documents.decision_store import open_decision_store
from motjuste.review.service import Review
from motjuste.storage.decisions import schema
from motjuste.storage.decisions.fingerprint import compute_digest
from motjuste.storage.decisions.snapshot import TextSnapshot

TEXT = (
    "Le Roy eſtoit à Paris auec la Reyne.\n"
    "Le Duc y a mandé ſes gens, & lors que la nuit vint il partit.\n"
    "Zorobabel auoit veu la mer du haut des murs.\n"
)
LAST_PARAGRAPH = TEXT.splitlines()[-1]
OTHER_TEXT = "Cette lettre fut eſcrite au Roy par vn autre autheur.\n"


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "a.txt").write_text(TEXT, "utf-8")
    return path


def open_review(path, text=None, **options):
    text = text or path.read_text("utf-8")
    return closing(Review(create_document(text), text, [], path, **options))


def choose_spelling(review, original, spelling, everywhere=False):
    review.choose_spelling(
        review.words.find_word_at(review.text.index(original)), spelling, everywhere
    )


def store_spelling(path, original, spelling, everywhere=False, **options):
    with open_review(path, **options) as review:
        choose_spelling(review, original, spelling, everywhere)


def load_spellings(path, text=None, **options):
    with open_review(path, text, **options) as review:
        return {word.original: word.spelling for word in review.words}


def annotate_file(path, **options):
    return Engine().annotate(open_document(path), period="early-modern", **options)


def find_files_containing(directory, word):
    files = (file for file in directory.rglob("*") if file.is_file())
    return [file.name for file in files if word.encode() in file.read_bytes()]


def find_fingerprints(directory, paragraph):
    files = (file for file in directory.rglob("*") if file.is_file())
    return [file.name for file in files if compute_digest(paragraph) in file.read_bytes()]


def run_command(*arguments):
    result = CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.parametrize("is_new_file_reviewed", [False, True])
@pytest.mark.parametrize("suffix", ["", "Fin.\n"])
def test_renamed_file_keeps_its_decisions_when_its_old_name_is_reused(
    path, suffix, is_new_file_reviewed
):
    store_spelling(path, "Roy", "Sire")
    renamed = path.rename(path.with_name("b.txt"))
    renamed.write_text(TEXT + suffix, "utf-8")
    path.write_text(OTHER_TEXT, "utf-8")
    if is_new_file_reviewed:
        store_spelling(path, "vn", "un")
        assert load_spellings(path) == {"vn": "un"}
        with open_review(path) as review:
            review.close(discard=True)
    assert (load_spellings(renamed), load_spellings(path)) == ({"Roy": "Sire"}, {})


def test_annotations_survive_a_rename_then_an_edit_in_another_program(path):
    annotate_file(path).correct(1, lemma="monarque", everywhere=True)
    renamed = path.rename(path.with_name("b.txt"))
    renamed.write_text(f"{TEXT}Le Roy dort.\n", "utf-8")
    assert [token.lemma for token in annotate_file(renamed) if token.corrected] == ["monarque"] * 2


def test_two_files_that_swap_names_keep_their_decisions(path):
    (other := path.with_name("b.txt")).write_text(OTHER_TEXT, "utf-8")
    store_spelling(path, "Roy", "Sire")
    store_spelling(other, "Roy", "Prince")
    path.write_text(OTHER_TEXT, "utf-8")
    other.write_text(TEXT, "utf-8")
    assert (load_spellings(path), load_spellings(other)) == ({"Roy": "Prince"}, {"Roy": "Sire"})


def test_a_copy_inherits_decisions_and_is_then_independent(path):
    store_spelling(path, "Roy", "Sire")
    (copy := path.with_name("b.txt")).write_text(TEXT, "utf-8")
    store_spelling(copy, "Duc", "Pair")
    assert load_spellings(copy) == {"Roy": "Sire", "Duc": "Pair"}
    with open_review(copy) as review:
        review.close(discard=True)
    assert (load_spellings(path), load_spellings(copy)) == ({"Roy": "Sire"}, {})


def test_a_similar_file_does_not_take_the_decisions_of_a_file_that_still_exists(path):
    store_spelling(path, "Roy", "Sire")
    (variant := path.with_name("b.txt")).write_text(f"{TEXT}Fin.", "utf-8")
    assert (load_spellings(variant), load_spellings(path)) == ({}, {"Roy": "Sire"})


@pytest.mark.parametrize("second_text", [TEXT, "Préface.\n" + TEXT.replace("Reyne", "Cour")])
def test_two_open_reviews_keep_each_others_decisions(path, second_text):
    with open_review(path) as first, open_review(path, second_text) as second:
        choose_spelling(first, "Reyne", "Dame")
        choose_spelling(second, "Duc", "Pair")
        choose_spelling(first, "veu", "vœu")
        choose_spelling(second, "mer", "mère")
        choose_spelling(first, "Roy", "Sire")
        second.undo()
    assert load_spellings(path) == {"Roy": "Sire", "Reyne": "Dame", "Duc": "Pair", "veu": "vœu"}


def test_two_open_annotations_keep_each_others_decisions(path):
    first, second = annotate_file(path), annotate_file(path)
    first.correct(1, lemma="monarque")
    second.correct(4, lemma="Lutèce")
    assert [token.lemma for token in annotate_file(path) if token.corrected] == [
        "monarque",
        "Lutèce",
    ]


def test_the_decision_store_holds_no_copy_of_a_text(path, home_directory):
    store_spelling(path, "Roy", "Sire")
    annotate_file(path).correct(1, lemma="monarque")
    assert find_files_containing(home_directory, "Zorobabel") == []
    [layout] = {row["layout"] for row in Database(open_decision_store().path)["revisions"].rows}
    assert b"Zorobabel" not in zlib.decompress(layout)


def test_migration_erases_the_stored_texts_and_keeps_their_decisions(path, home_directory):
    (home_directory / "data").mkdir(exist_ok=True)
    with closing(Database(home_directory / "data" / "decisions.sqlite")) as database:
        schema.migrations.apply(database, stop_before="m003_fingerprints")
        snapshot = TextSnapshot(TEXT, path)
        with database.conn:
            for table, row in {
                "documents": (1, snapshot.location, snapshot.sketch),
                "revisions": (1, 1, snapshot.digest, TEXT.encode(), None),
                "scopes": (1, 1, "review:modernised", 1, 1, None, None),
                "decisions": (1, 1, 3, 6, schema.SPELLING_KIND, "", '["Sire"]', 1),
            }.items():
                database.execute(f"insert into {table} values ({','.join('?' * len(row))})", row)
    assert load_spellings(path, "Or\n" + TEXT.replace("Paris", "Lyon")) == {"Roy": "Sire"}
    assert find_files_containing(home_directory, "Zorobabel") == []


def test_a_decision_does_not_pass_to_another_word_with_the_same_checksum(path):
    store_spelling(path, "Roy", "Sire")
    words = map("".join, itertools.product("abcdefghijklm", repeat=3))
    twin = next(
        word for word in words if (zlib.crc32(word.encode()) ^ zlib.crc32(b"Roy")) % 256 == 0
    )
    assert load_spellings(path, TEXT.replace("Roy", twin)) == {}


@pytest.mark.parametrize("is_renamed", [False, True])
@pytest.mark.parametrize(("kept_count", "keeps_rules"), [(20, True), (1, False)])
def test_a_rewritten_text_keeps_the_decisions_of_its_untouched_paragraphs(
    path, is_renamed, kept_count, keeps_rules
):
    old, new = (
        [" ".join(f"{prefix}{line}x{word}" for word in range(6)) for line in range(100)]
        for prefix in ("old", "new")
    )
    path.write_text("\n".join(old), "utf-8")
    store_spelling(path, "old0x2", "mot")
    rule = schema.DecisionSubject("like", "key")
    with open_decision_store() as store:
        store.write_changes(TextSnapshot("\n".join(old), path), "annotation", {rule: ("value",)})
        path = path.rename(path.with_name("b.txt")) if is_renamed else path
        path.write_text(text := "\n".join(new[kept_count:] + old[:kept_count]), "utf-8")
        values = store.load_decisions(TextSnapshot(text, path), "annotation").values
    assert (rule in values) == keeps_rules
    store_spelling(path, "new99x1", "autre")
    assert load_spellings(path) == {"old0x2": "mot", "new99x1": "autre"}


def test_both_halves_of_a_split_file_keep_their_decisions(path):
    store_spelling(path, "Roy", "Sire")
    store_spelling(path, "veu", "vœu")
    path.unlink()
    for name, line, original in (("b.txt", 0, "Reyne"), ("c.txt", 2, "murs")):
        path.with_name(name).write_text(TEXT.splitlines()[line], "utf-8")
        store_spelling(path.with_name(name), original, "x")
    assert load_spellings(path.with_name("b.txt")) == {"Roy": "Sire", "Reyne": "x"}
    assert load_spellings(path.with_name("c.txt")) == {"veu": "vœu", "murs": "x"}


def test_start_again_after_a_rename_erases_the_text_from_the_disk(path, home_directory):
    store_spelling(path, "Roy", "Sire")
    annotate_file(path, cache=True).correct(1, lemma="monarque")
    assert find_fingerprints(home_directory, LAST_PARAGRAPH)
    renamed = path.rename(path.with_name("b.txt"))
    # Another open connection keeps the write-ahead log from being deleted.
    with open_review(None, OTHER_TEXT) as unrelated:
        choose_spelling(unrelated, "vn", "un")
        with open_review(renamed) as review:
            review.close(discard=True)
        assert annotate_file(renamed, cache=True)[1].lemma == "monarque"
        annotate_file(renamed).discard_decisions()
        assert find_fingerprints(home_directory, LAST_PARAGRAPH) == []
    assert load_spellings(None, OTHER_TEXT) == {"vn": "un"}


def test_start_again_erases_the_tags_that_were_cached_under_a_former_name(path, home_directory):
    annotate_file(path, cache=True)
    assert len(list(home_directory.glob("cache/tags/*"))) == 1
    with open_review(path.rename(path.with_name("b.txt"))) as review:
        choose_spelling(review, "Roy", "Sire")
        review.close(discard=True)
    assert list(home_directory.glob("cache/tags/*")) == []


def test_discarding_a_draft_erases_its_versions_but_not_an_identical_draft(home_directory):
    for text, original in [(TEXT, "Roy"), (TEXT.replace("Roy", "Prince"), "Duc")]:
        with open_review(None, text, draft_id="first") as review:
            choose_spelling(review, original, "Sire")
    with open_review(None, TEXT, draft_id="twin") as review:
        choose_spelling(review, "veu", "vœu")
    with open_decision_store() as store:
        store.discard_draft("twin")
        assert load_spellings(None, TEXT, draft_id="first") == {"Roy": "Sire", "Duc": "Sire"}
        store.discard_draft("first")
        assert find_fingerprints(home_directory, LAST_PARAGRAPH) == []


def test_dont_save_erases_a_decided_paragraph_that_was_never_saved(path, home_directory):
    store_spelling(path, "Roy", "Sire", draft_id="tab")
    for text in (TEXT + "Melchisedech eſt icy.\n", TEXT + "Melchisedech eſt là.\n"):
        store_spelling(path, "Melchisedech", "Prêtre", text=text, draft_id="tab")
    store_spelling(path, "Duc", "duc", text=text, draft_id="tab")
    other_text = TEXT + "Abimelech y fut.\n"
    store_spelling(path, "Abimelech", "Juge", text=other_text, draft_id="other window")
    with open_decision_store() as store:
        store.discard_unsaved_edits(TextSnapshot(TEXT, path), "tab")
    assert find_fingerprints(home_directory, "Melchisedech eſt icy.") == []
    assert load_spellings(path, other_text) == {"Roy": "Sire", "Duc": "duc", "Abimelech": "Juge"}


def test_dont_save_keeps_the_decisions_of_a_version_that_was_saved(path):
    store_spelling(path, "Zorobabel", "Z", draft_id="tab")
    path.write_text(shortened := TEXT[: TEXT.index("Zorobabel")], "utf-8")
    with open_decision_store() as store:
        store.record_save(TextSnapshot(TEXT, path, "tab"), TextSnapshot(shortened, path))
        store.discard_unsaved_edits(TextSnapshot(shortened, path), "tab")
    assert load_spellings(path, TEXT) == {"Zorobabel": "Z"}


def test_save_as_stores_no_unsaved_edit_under_the_previous_path(path, home_directory):
    text = TEXT + "Melchisedech eſt icy.\n"
    for original in ("Roy", "Melchisedech"):
        store_spelling(path, original, "Sire", text=text, draft_id="tab")
    (copy := path.with_name("b.txt")).write_text(text, "utf-8")
    with open_decision_store() as store:
        store.record_save(TextSnapshot(TEXT, path, "tab"), TextSnapshot(text, copy))
    assert load_spellings(copy) == {"Roy": "Sire", "Melchisedech": "Sire"}
    with open_review(copy) as review:
        review.close(discard=True)
    assert find_fingerprints(home_directory, "Melchisedech eſt icy.") == []
    assert load_spellings(path) == {"Roy": "Sire"}


def test_normalise_applies_the_review_of_its_level_unless_corrections_are_disabled(path, tmp_path):
    store_spelling(path, "Roy", "Sire")
    store_spelling(path, "Reyne", "Royne", level="regularised")
    assert run_command("normalise", path).startswith("Le Sire était à Paris avec la Reine.")
    regularised = run_command("normalise", path, "--level", "regularised")
    assert regularised.startswith("Le Roy estoit à Paris avec la Royne.")
    assert run_command("normalise", path, "--no-corrections").startswith("Le Roi était")


@pytest.mark.parametrize(("options", "expected"), [((), "Sire"), (("--no-corrections",), "Roi")])
def test_a_directory_run_applies_each_review(path, tmp_path_factory, options, expected):
    store_spelling(path, "Roy", "Sire")
    output_directory = tmp_path_factory.mktemp("output")
    run_command("normalise", path.parent, "-o", output_directory, *options)
    assert (output_directory / path.name).read_text("utf-8").startswith(f"Le {expected} était")


def test_a_correction_made_at_one_level_does_not_apply_at_the_other(path):
    store_spelling(path, "eſtoit", "était", everywhere=True)
    store_spelling(path, "Roy", "Roy", everywhere=True, level="regularised")
    text = "Le Roy eſtoit malade."
    assert Engine().normalise(text, level="regularised").text == "Le Roy estoit malade."
    assert Engine().normalise(text).text == "Le Roi était malade."


def test_concurrent_processes_lose_no_decision(path):

    arguments = [("", "Roy", "Duc", "veu"), ("Or\n", "Reyne", "nuit"), ("Et\n", "mer", "murs")]
    processes = [
        subprocess.Popen([sys.executable, __file__, path, *process_arguments])
        for process_arguments in arguments
    ]
    assert [process.wait() for process in processes] == [0, 0, 0]
    assert set(load_spellings(path)) == {word for _, *words in arguments for word in words}


def store_spellings_in_subprocess(path, prefix, *originals):
    with open_review(Path(path), prefix + Path(path).read_text("utf-8")) as review:
        for original in originals:
            choose_spelling(review, original, "x")


if __name__ == "__main__":
    store_spellings_in_subprocess(*sys.argv[1:])
