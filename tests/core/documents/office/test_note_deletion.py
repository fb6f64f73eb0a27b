import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from motjuste import Engine
from motjuste.annotation.source import AnnotationSource
from motjuste.documents import BOUNDARY, convert_for_path, encode_edition, parse_document
from motjuste.text.edits import Edit
from support.office_documents import (
    build_with_notes,
    get_element_texts,
    get_local_name,
    list_xml_elements,
    read_zip_parts,
)

FILE_NAMES = ["a.docx", "a.odt"]
PARAGRAPHS = "Premier paragraphe.[A]\nPassage à retirer.[B]\nDernier paragraphe.[C]"
SENTENCES = "Selon Jean[A], il pleut. Selon Jean[B], il neige. Elle sort sans bruit[C], le soir."


def get_note_keys(document):
    return "".join(section.removeprefix("Note ") for section in document.text.split(BOUNDARY)[1:])


@pytest.mark.parametrize("name", FILE_NAMES)
@pytest.mark.parametrize(
    ("body", "old", "new", "expected"),
    [
        (PARAGRAPHS, "Passage à retirer.\n", "", "AC"),
        (PARAGRAPHS, "Passage à retirer.", "", "AC"),
        (PARAGRAPHS, "Premier paragraphe.\n", "", "BC"),
        (PARAGRAPHS, "\nDernier paragraphe.", "", "AB"),
        (PARAGRAPHS, "Premier paragraphe.\nPassage à retirer.\nDernier paragraphe.", "", ""),
        (PARAGRAPHS, "Passage à retirer.\nDernier", "Ultime", "AC"),
        (PARAGRAPHS, "retirer", "ôter", "ABC"),
        (PARAGRAPHS, " à retirer", "", "ABC"),
        (PARAGRAPHS, "Passage à retirer.", "Tout autre chose !", "ABC"),
        (PARAGRAPHS, "retirer.\nDernier", "retirer, dernier", "ABC"),
        (SENTENCES, "Selon Jean, il pleut. ", "", "BC"),
        (SENTENCES, "Selon Jean, il neige. ", "", "AC"),
        (SENTENCES, " sans bruit, le soir", "", "AB"),
        (SENTENCES, " sans bruit", "", "ABC"),
        (SENTENCES, "sans bruit", "vite", "ABC"),
        ("Elle entend la cloche du dîner.[A]\nSa sœur la vit et cessa de rire[B].\n",
         "dîner.\nSa sœur la vit et cessa de rire.", "soir.", "A"),
        ("Incontestablement[A]", "Incontestablement", "Oui", "A"),
        ("Il part vite.[A] Il revient vite.[B] Il dort.", "Il revient vite. ", "", "A"),
        ("Oui. Il part.[A] Tout le monde dort.", "Il part. Tout le monde dort.",
         "Tout le monde dort. Il part.", "A"),
        ("Un.\n[A]\nDeux.\nTrois.", "Un.\n\nDeux.\n", "", ""),
    ],
)  # fmt: skip
def test_a_note_is_deleted_with_its_passage_only(name, body, old, new, expected):
    document = parse_document(build_with_notes(name, body), name)
    text = document.text.replace(old, new)
    saved = parse_document(document.encode(text), name)
    assert saved.text.split(BOUNDARY)[0] == text.split(BOUNDARY)[0]
    assert get_note_keys(saved) == expected
    deleted = [text[start:end] for start, end in document.find_deleted_notes(text)]
    assert deleted == [f"Note {key}" for key in get_note_keys(document) if key not in expected]


@pytest.mark.parametrize("name", FILE_NAMES)
def test_a_deleted_note_leaves_no_text_and_no_call_in_the_file(name):
    document = parse_document(build_with_notes(name, PARAGRAPHS), name)
    saved = document.encode(document.text.replace("Passage à retirer.\n", ""))
    assert not any(b"Note B" in part for part in read_zip_parts(saved).values())
    assert (
        sum(
            get_local_name(element) in ("footnoteReference", "note")
            for element in list_xml_elements(saved)
        )
        == 2
    )


@pytest.mark.parametrize("name", FILE_NAMES)
def test_a_deleted_note_is_not_saved_as_plain_text_until_its_passage_is_restored(name):
    document = parse_document(build_with_notes(name, PARAGRAPHS), name)
    text = document.text.replace("Passage à retirer.\n", "")
    plain = convert_for_path("a.txt", document, text)
    assert plain.encode(text) == b"Premier paragraphe.\nDernier paragraphe.\nNote A\nNote C"
    assert b"Note B" not in convert_for_path("a.md", plain, text).encode(text)
    assert (
        get_note_keys(parse_document(convert_for_path(name, plain, text).encode(text), name))
        == "AC"
    )
    assert b"Note B" in plain.encode(document.text)


@pytest.mark.parametrize("format", ["text", "tsv", "csv", "tei"])
def test_an_edition_omits_a_deleted_note(format):
    document = parse_document(build_with_notes("a.docx", PARAGRAPHS), "a.docx")
    text = document.text.replace("Passage à retirer.\n", "")
    edits = [Edit(*match.span(), "Glose") for match in re.finditer("Note", text)]
    saved = re.sub("<.*?>", "", encode_edition(document, text, edits, format).decode())
    assert re.findall(r"Glose ([ABC])", saved) == ["A", "C"]
    assert not re.search(r"\bB\b", saved)


@pytest.mark.parametrize("format", ["tsv", "csv", "conllu", "tei"])
def test_an_annotation_omits_a_deleted_note_until_its_passage_is_restored(format):
    document = parse_document(build_with_notes("a.docx", PARAGRAPHS), "a.docx")
    without_passage = document.text.replace("Passage à retirer.\n", "")
    annotated = None
    for text, expected in [(document.text, "ABC"), (without_passage, "AC"), (document.text, "ABC")]:
        annotated = Engine().annotate(
            AnnotationSource.from_document(document, text), earlier=annotated
        )
        saved = annotated.encode(format, document).decode()
        assert (
            "".join(token.form for token in annotated if token.form in ("A", "B", "C")) == expected
        )
        assert set(re.findall(r"\b[ABC]\b", saved)) == set(expected)
        assert format != "tei" or "".join(re.findall(">([ABC])</w>", saved)) == expected


@pytest.mark.parametrize("name", FILE_NAMES)
def test_a_tracked_deletion_includes_the_note(name):
    document = parse_document(build_with_notes(name, PARAGRAPHS), name)
    text = document.text.replace("Passage à retirer.\n", "")
    saved = document.tracking("Zoé").encode(text)
    assert "Note B" in "".join(
        get_element_texts(saved, "del") + get_element_texts(saved, "deletion")
    )
    calls = (
        element
        for element in list_xml_elements(saved)
        if get_local_name(element) in ("footnoteReference", "note")
    )
    is_deleted = [
        bool({"del", "deletion"} & set(map(get_local_name, element.iterancestors())))
        for element in calls
    ]
    assert sorted(is_deleted) == [False, False, True]
    assert get_note_keys(parse_document(saved, name)) == "AC"


@pytest.mark.parametrize("author", [None, "Zoé"])
@pytest.mark.parametrize("name", FILE_NAMES)
def test_a_saved_file_aligns_with_a_text_that_still_has_the_deleted_note(name, author):
    document = parse_document(build_with_notes(name, PARAGRAPHS), name)
    text = document.text.replace("Passage à retirer.\n", "")
    saved = parse_document(document.tracking(author).encode(text), name)
    aligned, text = saved.align_with(text.replace("Note C", "Note CD"))
    assert [text[start:end] for start, end in aligned.find_deleted_notes(text)] == ["Note B"]
    assert [aligned.text[span.start : span.end] for span in aligned.get_styled_spans()] == [
        "Note A",
        "Note C",
    ]
    assert get_note_keys(parse_document(aligned.encode(text), name)) == "ACD"


@pytest.mark.parametrize("name", FILE_NAMES)
@pytest.mark.parametrize("separator", ["\n", ". ", ".\n", " "])
def test_splitting_or_joining_sentences_deletes_no_note(name, separator):
    document = parse_document(build_with_notes(name, f"{SENTENCES} Oui[D].\nFin[E]."), name)
    body_length = document.text.index(BOUNDARY)
    for match in re.finditer(r"[.,]?\s", document.text[:body_length]):
        text = document.text[: match.start()] + separator + document.text[match.end() :]
        assert document.find_deleted_notes(text) == []


WORD_LISTS = st.lists(
    st.sampled_from(["le", "roi", "part", "sans", "bruit"]), min_size=1, max_size=4
)


@pytest.mark.parametrize("name", FILE_NAMES)
@settings(max_examples=150)
@given(
    st.lists(st.tuples(WORD_LISTS, st.sampled_from(" \n"), st.booleans()), min_size=1, max_size=6)
)
def test_deleting_whole_sentences_deletes_exactly_their_notes(name, rows):
    body = edited_body = expected = ""
    subjects = ["Anne", "Blaise", "Claire", "Denis", "Émile", "Fanny"]
    for key, subject, (words, separator, is_kept) in zip("ABCDEF", subjects, rows, strict=False):
        sentence = f"{subject} {' '.join(words)}."
        body += f"{sentence}[{key}]{separator}"
        edited_body += (sentence + separator) * is_kept
        expected += key * is_kept
    document = parse_document(build_with_notes(name, body + "Fin."), name)
    text = edited_body + document.text[document.text.index("Fin.") :]
    assert get_note_keys(parse_document(document.encode(text), name)) == expected
