"""A saved TEI edition alone resumes its review, and annotates like its source."""

import re
import shutil
from contextlib import closing

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from lxml import etree

from motjuste import Engine
from motjuste.documents import open_document, parse_document
from motjuste.storage.corrections import CorrectionStore

ENGINE = Engine(model="none")
HEADER = "<teiHeader><fileDesc><titleStmt><title>Essai</title></titleStmt></fileDesc></teiHeader>"
TEXT_FRAGMENTS = [
    *["eſtoit", "le Roy", "a veu", "lors que", "lhomme", "I’ay", "&", "encor", "Paris", ",", "."],
    *["perſe¬\ncutée", "enne-\nmys", "dit-\nil", "peut-\neſtre", "con¬ \n  noiſſance", "mai-\nson"],
    *["eſtoie[n]t", "tres grand", "ſçauoit\n", "fin.\n\n", "a-il"],
]
TEI_FRAGMENTS = [
    *["eſtoit", "a veu", "lors que", "&amp;", "encor", ".", "<hi>E</hi>ſtoit", "enne-<lb/>mys"],
    *['con-<lb break="no"/>noiſſance', "lors <hi>que le</hi>", "a<hi>uoit vn</hi>"],
    "<foreign>ſic</foreign>",
    "<choice><orig>auoit</orig><reg>avoit</reg></choice>",
    "<choice><sic>eſtiot</sic><corr>eſtoit</corr></choice>",
    "<choice><sic>plus</sic><corr/></choice>",
    "c<choice><abbr>õ</abbr><expan>om</expan></choice>paignon",
    "<choice><orig>vn <hi>amy</hi> ſeur</orig><reg>un amy seur</reg></choice>",
]
property_settings = settings(
    max_examples=30,
    deadline=None,
    derandomize=True,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def create_tei(markup):
    return f"<TEI>{HEADER}<text><p>{markup}</p></text></TEI>".encode()


def join_fragments(fragments):
    return st.lists(st.sampled_from(fragments), min_size=1, max_size=7).map(" ".join)


source_documents = st.one_of(
    join_fragments(TEXT_FRAGMENTS).map(lambda text: parse_document(text.encode(), "a.txt")),
    join_fragments(TEI_FRAGMENTS).map(lambda markup: parse_document(create_tei(markup), "a.xml")),
)
decision_lists = st.lists(
    st.tuples(st.integers(0, 20), st.sampled_from([None, "", "autre"]), st.booleans()), max_size=3
)


@pytest.fixture
def clear_data(home_directory):
    return lambda: shutil.rmtree(home_directory / "data", ignore_errors=True)


def open_review(document, level="modernised", path=None):
    changes = ENGINE.normalise(document, level=level, decisions=False).changes
    return closing(ENGINE.open_review(document, document.text, changes, level=level, path=path))


def find_word(review, original):
    return review.words.find_word_at(review.text.index(original))


def decide_words(review, decisions):
    """Accept (None), keep ("") or respell the word at each index."""
    for index, spelling, everywhere in decisions:
        if words := [word for word in review.words if word.spelling]:
            word = words[index % len(words)]
            spelling = word.spelling if spelling is None else spelling or word.original
            review.choose_spelling(word, spelling, everywhere)


def get_review_state(review):
    return [
        (
            *word.single_line_spellings,
            word.is_pending,
            word.is_doubtful,
            word.decision.everywhere if word.decision else word.confidence,
        )
        for word in review.words
    ]


def get_position(review):
    word = review.current_word
    return word and (list(review.words).index(word), review.queue.order)


def extract_paragraph(data):
    return re.search("<text.*?<p>(.*)</p>", data.decode(), re.DOTALL)[1]


def normalise_to_text(data, level="modernised"):
    return ENGINE.normalise(parse_document(data, "a.xml"), level=level).encode("text").decode()


def list_tokens(document):
    return [
        ("".join(token.form.split()), token.modern, token.lemma, token.pos)
        for token in ENGINE.annotate(document, period="early-modern")
    ]


@property_settings
@given(source_documents, decision_lists, st.sampled_from(["modernised", "regularised"]))
def test_an_edition_resumes_its_review_with_no_stored_data(clear_data, document, decisions, level):
    clear_data()
    with open_review(document, level) as review:
        decide_words(review, decisions)
        expected_state, saved = get_review_state(review), review.encode_edition("tei")
        expected_words = review.encode_edition("text").split()
        expected_position = get_position(review)
    clear_data()
    with open_review(parse_document(saved, "b.xml"), level) as review:
        assert get_review_state(review) == expected_state
        assert get_position(review) == expected_position
        assert review.encode_edition("text").split() == expected_words
        assert review.encode_edition("tei") == saved


@property_settings
@given(source_documents)
@example(parse_document("Elle eſtoit perſe¬\ncutée par ſes enne-\nmys.".encode(), "a.txt"))
def test_an_edition_has_the_tokens_of_its_source(document):
    for level in ("modernised", "regularised"):
        saved = ENGINE.normalise(document, level=level).encode("tei")
        assert list_tokens(parse_document(saved, "b.xml")) == list_tokens(document)


def save_at_word(data, original, order="text", level="modernised"):
    with open_review(parse_document(data, "a.xml"), level) as review:
        review.set_queue_order(order)
        review.current_word = find_word(review, original)
        return review.encode_edition("tei")


def get_resumed_word(data, level="modernised", path=None):
    with open_review(parse_document(data, "b.xml"), level, path) as review:
        return review.current_word.original, review.queue.order


def test_each_level_resumes_at_the_word_and_in_the_order_of_its_last_save():
    data = save_at_word(create_tei("Il eſtoit auec le ſeul amy."), "auec")
    assert get_resumed_word(data) == ("auec", "text")
    data = save_at_word(save_at_word(data, "amy", "doubt"), "ſeul", level="regularised")
    assert data.count(b"resume-") == 2
    # Neither the command nor an edit in another program moves the position.
    data = ENGINE.normalise(parse_document(data.replace(b"Il ", b"Or il "), "a.xml")).encode()
    assert get_resumed_word(data) == ("amy", "doubt")
    assert get_resumed_word(data, "regularised") == ("ſeul", "text")


def test_saving_a_position_keeps_the_users_own_n_attribute():
    data = save_at_word(create_tei("Il eſtoit auec luy."), "auec").replace(b"resume-text", b"12")
    assert etree.fromstring(save_at_word(data, "auec")).xpath("//reg/@n") == ["12"]


def test_a_stored_position_prevails_until_the_file_decides_its_word(tmp_path):
    data, path = save_at_word(create_tei("Il eſtoit auec le ſeul amy."), "amy"), tmp_path / "a.xml"
    with open_review(parse_document(data, path), path=path) as review:
        review.keep_original(find_word(review, "eſtoit"))
    assert get_resumed_word(data, path=path) == ("auec", "text")
    with open_review(parse_document(data, "colleague.xml")) as review:
        review.keep_original(find_word(review, "auec"))
        review.current_word = find_word(review, "amy")
        data = review.encode_edition()
    assert get_resumed_word(data, path=path) == ("amy", "text")


def test_each_reg_records_its_level_author_and_certainty():
    with open_review(parse_document(create_tei("Il eſtoit Roy."), "a.xml")) as review:
        review.choose_spelling(find_word(review, "Roy"), "<Sire>", everywhere=True)
        root = etree.fromstring(review.encode_edition())
    proposed, decided = root.iter("reg")
    assert (proposed.get("type"), proposed.get("resp")) == ("modernised", "#motjuste")
    assert 0.93 <= float(proposed.get("cert")) <= 1
    assert (decided.text, dict(decided.attrib)) == (
        "<Sire>",
        {"type": "modernised", "subtype": "everywhere", "resp": "#motjuste-editor", "cert": "high"},
    )
    assert root.xpath("//titleStmt/respStmt/@xml:id") == ["motjuste", "motjuste-editor"]


@pytest.mark.parametrize(
    ("attributes", "is_doubtful"),
    [
        ('subtype="doubtful" cert="0.4"', True),
        ('cert="low"', True),
        ('cert="0.99"', False),
        ('cert="nan"', False),
        ("", False),
    ],
)
def test_a_recorded_proposal_outlasts_a_different_model(attributes, is_doubtful):
    reg = f'<reg type="modernised" resp="#motjuste" {attributes}>Rey</reg>'
    data = create_tei(f"Le <choice><orig>Roy</orig>{reg}</choice>")
    with open_review(parse_document(data, "a.xml")) as review:
        word = find_word(review, "Roy")
        assert (word.is_pending, word.is_doubtful) == (True, is_doubtful)
        assert list(word.choices) == ["Rey", "Roi", "Roy"]
        assert reg in review.encode_edition().decode().replace(' n="resume-doubt"', "")


def test_a_protected_word_stays_unchanged_without_its_correction_set(clear_data):
    with CorrectionStore() as store:
        store.update_spellings({"roy": "roy"})
    saved = ENGINE.normalise("Il eſtoit Roy.").encode("tei")
    clear_data()
    assert normalise_to_text(saved) == "Il était Roy.\n"


def test_a_correction_overrules_a_recorded_proposal_but_not_a_decision():
    with open_review(parse_document(create_tei("Le Roy &amp; le Roy"), "a.xml")) as review:
        review.choose_spelling(find_word(review, "Roy"), "Sire")
        edition = parse_document(review.encode_edition(), "b.xml")
    assert ENGINE.normalise(edition, corrections={"roy": "rey"}).text == "Le Sire et le Rey"


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("Il <choice><orig>auoit</orig><reg>avoit</reg></choice> ſoif", "Il avait soif"),
        ("Il <choice><sic>eſtiot</sic><corr>eſtoit</corr></choice> ſage", "Il était sage"),
        ("vn <choice><abbr>cõpaignon</abbr><expan>compaignon</expan></choice>", "un compagnon"),
        ("vn c<choice><abbr>õ</abbr><expan>om</expan></choice>paignon", "un compagnon"),
        ("le <choice><sic>Loy</sic><corr>Roy</corr><reg>Prince</reg></choice>", "le Prince"),
        ("le <choice><sic>Loy</sic><corr>Roy<note>ſic</note></corr></choice>", "le Roi"),
        (
            "le <choice><sic>L.</sic><corr><choice><abbr>R.</abbr><expan>Roy</expan></choice>"
            "</corr></choice>",
            "le Roi",
        ),
        ("<foreign><choice><abbr>ē</abbr><expan>eſt</expan></choice></foreign>", "eſt"),
        ("<choice><unclear>Roy</unclear><unclear>Loy</unclear></choice>", "Roy"),
    ],
)
def test_an_existing_choice_is_modernised_through_its_reading(markup, expected):
    data = create_tei(markup)
    saved = ENGINE.normalise(parse_document(data, "a.xml")).encode()
    assert normalise_to_text(data) == normalise_to_text(saved) == expected + "\n"
    without_regs = re.sub('<reg type="modernised".*?</reg>', "", extract_paragraph(saved))
    assert re.sub("<choice><orig>([^<]*)</orig></choice>", r"\1", without_regs) == markup


def test_one_file_holds_both_levels_and_modernises_a_regularisation_decision(clear_data):
    with open_review(
        parse_document(create_tei("Il auoit vn Loy"), "a.xml"), "regularised"
    ) as review:
        review.choose_spelling(find_word(review, "Loy"), "Roy")
        saved = review.encode_edition()
    clear_data()
    saved = ENGINE.normalise(parse_document(saved, "b.xml")).encode()
    assert normalise_to_text(saved, "regularised") == "Il avoit un Roy\n"
    assert normalise_to_text(saved, "modernised") == "Il avait un Roi\n"
    choice = next(etree.fromstring(saved).iter("choice"))
    assert [(side.get("type"), side.text) for side in choice] == [
        (None, "auoit"),
        ("regularised", "avoit"),
        ("modernised", "avait"),
    ]


def test_a_reg_with_no_provenance_is_editable_and_kept():
    choice = "<choice><orig>Roy</orig><reg>Roi</reg></choice>"
    with open_review(parse_document(create_tei(f"Le {choice}"), "a.xml")) as review:
        word = find_word(review, "Roy")
        assert (word.spelling, word.is_decided, word.is_pending) == ("Roi", True, False)
        review.keep_original(word)
        assert review.encode_edition("text") == b"Le Roy\n"
        reg = '<reg type="modernised" resp="#motjuste-editor" cert="high">Roy</reg>'
        assert f"<reg>Roi</reg>{reg}</choice>" in review.encode_edition().decode()


def test_a_local_decision_overrides_only_the_file_decision_that_it_replaced(tmp_path):
    path = tmp_path / "a.xml"

    def write_edition(spelling):
        reg = f'<reg xml:id="a" type="modernised" resp="#motjuste-editor">{spelling}</reg>'
        path.write_bytes(create_tei(f"Le <choice><orig>Roy</orig>{reg}</choice> dort"))

    write_edition("Sire")
    with open_review(open_document(path), path=path) as review:
        review.choose_spelling(find_word(review, "Roy"), "Prince")
    normalised = ENGINE.normalise(open_document(path))
    assert normalised.text == "Le Prince dort"
    assert etree.fromstring(normalised.encode()).xpath("//reg[@xml:id='a']/text()") == ["Prince"]
    assert ENGINE.annotate(open_document(path), period="early-modern")[1].modern == "Prince"
    write_edition("Monarque")
    assert ENGINE.normalise(open_document(path)).text == "Le Monarque dort"
