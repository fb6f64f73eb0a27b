import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from motjuste.documents import BOUNDARY, parse_document
from support.office_documents import (
    build_docx,
    build_field_xml,
    build_odt,
    build_paragraph_xml,
    build_run_xml,
    build_with_notes,
    describe_styles,
    get_element_texts,
    get_enclosing_paragraph_texts,
    open_sample,
    read_body_with_calls,
)

pytestmark = [
    pytest.mark.parametrize("name", ["a.docx", "a.odt"]),
    pytest.mark.parametrize("author", [None, "Zoé"]),
]
SENTENCES = [
    "Anne part sans bruit.[A]",
    "Blaise le suit[B] de loin, sans bruit[C].",
    "Claire et Denis dorment.",
    "Émile ferme la porte[D][E].",
    "Fanny ne dit rien.",
]


def remove_calls(body):
    return re.sub(r"\[\w\]", "", body)


def save_body(name, author, old_body, new_body):
    """Save `new_body` over `old_body`, and return the saved body with "[A]" at each call."""
    document = parse_document(build_with_notes(name, old_body), name)
    text = remove_calls(new_body) + document.text[document.text.index(BOUNDARY) :]
    saved = document.tracking(author).encode(text)
    assert parse_document(saved, name).text == text
    return read_body_with_calls(saved)


@pytest.mark.parametrize(
    ("old_body", "new_body"),
    [
        ("Oui. Il part.[A] Tout le monde dort.", "Oui. Tout le monde dort. Il part.[A]"),
        (
            "Il part vite.[A] Oui.\nTout le monde dort.",
            "Oui.\nTout le monde dort. Il part vite.[A]",
        ),
        ("Il part vite.[A] Oui.\nNon.", "Il part vite.[A] Oui.\nNon. Il part vite."),
        ("Il part vite[A]. Oui.", "Il sort lentement[A]. Oui."),
        ("Oui.[A] Tout le monde dort.", "Tout le monde dort. Oui.[A]"),
        ("Oui.[A] Non.[B] Il dort.\nFin.", "Non.[B] Il dort.\nFin. Oui.[A]"),
        ("Il voit Jean[A] et Paul[B] le soir.", "Il voit Paul[B] et Jean[A] le soir."),
        ("Hier[A], la cour a quitté la ville.", "La cour a quitté la ville hier[A]."),
        (
            "Il part vite ce soir.[A] Tout le monde dort dans la maison.\nFin.",
            "Tout le monde dort dans la maison.\nFin. Il partira très vite demain soir.[A]",
        ),
        (
            "La reine quitta la ville[A], dit-on.\nTout le monde dort dans la maison.",
            "Dit-on.\nTout le monde dort dans la maison, car la reine quitta la cité[A].",
        ),
        (
            "Un jour.\nIl part vite.[A]\nElle dort bien.[B]\nTout le monde rit dans la maison.",
            "Un jour.\nTout le monde rit dans la maison.\nIl part vite.[A]\nElle dort bien.[B]",
        ),
        ("Le roi[A] dort.\nLa cour attend.", "Le prince[A] dort.\nLa cour attend le roi."),
    ],
)
def test_a_call_follows_a_moved_sentence_but_not_a_copy(name, author, old_body, new_body):
    assert save_body(name, author, old_body, new_body) == new_body


SEPARATORS = st.lists(st.sampled_from(" \n"), min_size=5, max_size=5)


@settings(max_examples=50)
@given(order=st.permutations(SENTENCES), old_separators=SEPARATORS, new_separators=SEPARATORS)
def test_calls_follow_their_sentences_in_any_order(
    name, author, order, old_separators, new_separators
):
    old_body = "".join(map(str.__add__, SENTENCES, old_separators)) + "Fin."
    new_body = "".join(map(str.__add__, order, new_separators)) + "Fin."
    assert save_body(name, author, old_body, new_body) == new_body


def test_a_call_does_not_pass_from_a_deleted_sentence_to_a_new_one(name, author):
    document = parse_document(build_with_notes(name, "Il y a un roi.[A] Tout dort.\nFin."), name)
    text = document.text.replace("Il y a un roi. ", "").replace(
        "Fin.", "Fin. Il y a longtemps de cela."
    )
    assert len(document.tracking(author).find_deleted_notes(text)) == 1


def test_a_note_that_is_edited_and_moved_has_its_new_text(name, author):
    document = parse_document(build_with_notes(name, "Oui.[A] Tout le monde dort.[B]"), name)
    text = f"Tout le monde dort. Oui.{BOUNDARY}Autre note A{BOUNDARY}Note B"
    saved = document.tracking(author).encode(text)
    assert parse_document(saved, name).text == text
    assert read_body_with_calls(saved) == "Tout le monde dort.[B] Oui.[A]"


@pytest.mark.parametrize(
    "pasted", ["elle quitta la maison sans bruit", "elle quitte la maison sans un bruit"]
)
def test_part_of_a_paragraph_moves_with_its_italics_and_note(name, author, pasted):
    document = open_sample(name.replace("a.", "roman."))
    text = document.text.replace(", elle quitta la maison sans bruit", "")
    text = text.replace("Lundi", f"Lundi, {pasted}")
    saved = document.tracking(author).encode(text)
    reopened = parse_document(saved, name)
    assert reopened.text == text and "i: maison" in describe_styles(reopened)
    call_name = "note" if name == "a.odt" else "footnoteReference"
    assert get_enclosing_paragraph_texts(saved, call_name)[-1].startswith("Lundi")


def test_a_passage_that_moves_into_a_note_keeps_its_italics(name, author):
    document = open_sample(name.replace("a.", "roman."))
    text = document.text.replace(" elle quitta la maison", "")
    text = text.replace("Une autre.", "Une autre. elle quitta la maison")
    reopened = parse_document(document.tracking(author).encode(text), name)
    assert reopened.text == text and "i n: maison" in describe_styles(reopened)


def test_a_moved_heading_keeps_its_style(name, author):
    document = open_sample(name.replace("a.", "roman."))
    text = document.text.replace("Bagages\n", "").replace("Le matin", "Bagages\nLe matin")
    reopened = parse_document(document.tracking(author).encode(text), name)
    assert reopened.text == text
    assert sorted(describe_styles(reopened)) == sorted(describe_styles(document))


def test_an_image_and_a_field_move_with_their_sentence(name, author):
    if name == "a.docx":
        image, image_name, field_name = "<w:r><w:drawing/></w:r>", "drawing", "instrText"
        runs = build_run_xml("Voir "), image, build_run_xml(" page "), build_field_xml("PAGE", "3")
        body = build_paragraph_xml(*runs, build_run_xml(". Tout le monde dort ici."))
        data = build_docx(body + build_paragraph_xml(build_run_xml("Fin.")))
    else:
        image_name, field_name = "frame", "page-number"
        data = build_odt(
            '<text:p>Voir <draw:frame xmlns:draw="urn:draw"><draw:image/></draw:frame> page '
            "<text:page-number>3</text:page-number>. Tout le monde dort ici.</text:p>"
            "<text:p>Fin.</text:p>"
        )
    document = parse_document(data, name).tracking(author)
    saved = document.encode("Tout le monde dort ici.\nFin. Voir  page 3.")
    for element_name in (image_name, field_name):
        assert get_enclosing_paragraph_texts(saved, element_name)[-1].startswith("Fin. Voir")
    assert len(get_element_texts(saved, image_name)) == (2 if author else 1)
