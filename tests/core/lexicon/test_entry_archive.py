from hypothesis import given, settings
from hypothesis import strategies as st

from motjuste.lexicon.entry_archive import EntryArchive, Headword, write_entry_archive

WORDS = st.text("aœ '", min_size=1, max_size=3)
HEADWORDS = st.builds(Headword, WORDS, st.sampled_from(["NOUN", "VERB"]))


@settings(max_examples=10)
@given(st.dictionaries(HEADWORDS, st.lists(WORDS).map(tuple)), HEADWORDS)
def test_an_archive_returns_the_lines_of_each_headword(tmp_path_factory, entries, query):
    path = tmp_path_factory.mktemp("archive") / "entries.zip"
    write_entry_archive(path, entries)
    archive = EntryArchive(path)
    for headword in (*entries, query):
        assert archive.read_entry(*headword) == entries.get(headword, ())
