import csv
import io
import pickle
import subprocess
import sys
import unicodedata
from functools import partial
from operator import attrgetter

import conllu
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from motjuste import Engine, MotjusteError
from motjuste.annotation import concordance
from motjuste.annotation.source import AnnotationSource
from motjuste.annotation.tags import get_tagset, list_morphologies
from motjuste.documents import create_document, parse_document
from motjuste.review.service import Review
from motjuste.tagging.annotator import Annotator
from motjuste.tagging.cattex import describe_tag

TEXT = (
    "Le Roy eſtoit à Paris, & la Reyne estoit en Eſpagne.\n"
    "Le Cardinal Mazarin étoit avec le Duc d'Orleans, dans la ville d'Orleans.\n"
    "Monſieur MAZARIN parloit au Cardinal Mazarini, que le Roy aimoit."
)


@pytest.fixture
def annotate(tmp_path):
    def annotate_text(text=TEXT, name="a.txt", **options):
        source = AnnotationSource.from_document(
            create_document(text), text, name and tmp_path / name
        )
        return Engine().annotate(source, **{"period": "early-modern"} | options)

    return annotate_text


def find_tokens(annotated, form):
    return [token for token in annotated if token.form == form]


def get_lemmas(annotated, form="Roy"):
    return [token.lemma for token in find_tokens(annotated, form)]


def get_names_by_label_and_kind(annotated):
    return {(name.label, name.kind): name for name in annotated.names.entries}


def build_tei_document(body):
    return parse_document(f"<TEI><teiHeader/><text>{body}</text></TEI>".encode(), "stdin")


def test_a_token_has_its_lemma_tag_and_line(annotate):
    annotated = pickle.loads(pickle.dumps(annotate()))
    token = annotated[annotated.find_token_index(TEXT.index("étoit") + 2)]
    assert (token.modern, token.lemma, token.pos, token.line) == ("était", "être", "VERcjg", 2)
    assert ", ".join(part.value for part in describe_tag(token.pos, token.morph)) == (
        "verb, conjugated, indicative, imperfect, third person, singular"
    )
    doubtful_flags = [
        annotated[token_index].doubtful
        for token_index in annotated.get_ordered_indices(doubtful_first=True)
    ]
    assert doubtful_flags == sorted(doubtful_flags, reverse=True)
    assert sum(doubtful_flags) == annotated.doubtful_count


def test_a_correction_survives_reopening_and_nearby_edits(annotate, tmp_path):
    first = annotate()
    first.correct(find_tokens(first, "Roy")[1].index, lemma="monarque")
    edited = "Préface.\n\n" + TEXT.replace("parloit", "écrivoit")
    assert get_lemmas(annotate(edited)) == ["roi", "monarque"]
    word = Engine().annotate_word(edited, edited.rindex("Roy"), tmp_path / "a.txt", "early-modern")
    assert (word.lemma, word.corrected) == ("monarque", True)
    assert get_lemmas(annotate(TEXT.replace("Roy aimoit", "Royaume aimoit")), "Royaume") == [
        "royaume"
    ]
    assert get_lemmas(annotate(name="renamed.txt")) == ["roi", "monarque"]
    assert get_lemmas(annotate(decisions=False)) == ["roi", "roi"]
    annotate(name="renamed.txt").discard_decisions()
    assert get_lemmas(annotate(name="renamed.txt")) == ["roi", "roi"]
    first.discard_decisions()
    assert get_lemmas(first) == get_lemmas(annotate()) == ["roi", "roi"]


@pytest.mark.parametrize("edited", [f"Préface.\n\n{TEXT}", TEXT.replace("Roy", "Duc")])
def test_annotating_an_unsaved_edit_loses_no_correction(annotate, edited):
    first = annotate()
    first.correct(find_tokens(first, "Roy")[1].index, lemma="monarque")
    annotate(edited, earlier=first)
    assert get_lemmas(annotate()) == ["roi", "monarque"]


def test_an_untitled_text_keeps_its_corrections_when_it_is_edited_then_named(annotate):
    first = annotate(name=None)
    first.correct(1, lemma="monarque")
    second = annotate(f"Or {TEXT}", None, earlier=first)
    annotate(f"Mais {TEXT}", earlier=second)
    assert get_lemmas(annotate(f"Et {TEXT}")) == ["monarque", "roi"]


@pytest.fixture
def tagged_passages(monkeypatch):
    """Record the passages that the annotator receives."""
    passages, original_annotate = [], Annotator.annotate

    def record_and_annotate(self, text, *arguments, **options):
        passages.append(text.strip())
        return original_annotate(self, text, *arguments, **options)

    monkeypatch.setattr(Annotator, "annotate", record_and_annotate)
    return passages


def get_token_rows(annotated):
    return [(t.start, t.end, t.form, t.lemma, t.pos, t.line) for t in annotated]


def test_only_the_edited_paragraph_is_tagged_again(annotate, tagged_passages):
    first, edited = annotate(), TEXT.replace("étoit avec", "dînoit hier chez")
    second = annotate(edited, earlier=first)
    assert tagged_passages == [TEXT, edited.split("\n")[1]]
    assert get_token_rows(second) == get_token_rows(annotate(edited))
    assert "étoit" not in {analysis.form for analysis in second.corrected_columns.analyses}


def test_new_spellings_or_markup_retag_an_unedited_paragraph(annotate):
    assert get_lemmas(annotate(earlier=annotate(), corrections={"roy": "prince"})) == ["prince"] * 2
    earlier = Engine().annotate(build_tei_document("<p>Il eſtoit là.</p><p>Le Roy vint.</p>"))
    for word in ("<w lemma='sire'>Roy</w>", "<choice><orig>Roy</orig><reg>Sire</reg></choice>"):
        marked = build_tei_document(f"<p>Il eſtoit là.</p><p>Le {word} vint.</p>")
        assert get_lemmas(Engine().annotate(marked, earlier=earlier)) == ["sire"]


PARAGRAPHS = st.lists(
    st.sampled_from(["Il vint.", "Le Roy", "la con-", "noiſſance.", "# Fin-", "— Oui !", "", " "]),
    max_size=7,
).map("\n".join)


@settings(max_examples=40)
@given(PARAGRAPHS, PARAGRAPHS, PARAGRAPHS, PARAGRAPHS)
def test_an_edited_text_has_the_tokens_and_sentences_of_a_new_one(before, old, new, after):
    annotate = partial(Engine().annotate, period="early-modern", corrections={}, decisions=False)
    edited = annotate(before + new + after, earlier=annotate(before + old + after))
    fresh = annotate(before + new + after)
    assert [(t.start, t.end) for t in edited] == [(t.start, t.end) for t in fresh]
    assert list(edited.iter_sentence_ranges()) == list(fresh.iter_sentence_ranges())


def test_undo_history_survives_an_edit_except_for_changed_words(annotate):
    first = annotate()
    for form, lemma in (("Roy", "sire"), ("Reyne", "dame"), ("Duc", "pair")):
        first.correct(find_tokens(first, form)[0].index, lemma=lemma)
    first.undo()
    second = annotate(text := "Or " + TEXT.replace("Reyne", "Cour"), earlier=first)
    second.redo()
    assert (get_lemmas(second), get_lemmas(second, "Duc")) == (["sire", "roi"], ["pair"])
    second.undo()
    second.undo()
    assert not second.can_undo
    assert not any(token.corrected for token in [*second, *annotate(text)])


def test_a_rule_skips_individual_corrections_and_applies_to_new_words(annotate):
    annotated = annotate(text := TEXT + " Le Roy dort.")
    first, second, third = (token.index for token in find_tokens(annotated, "Roy"))
    annotated.correct(third, lemma="sire")
    assert annotated.find_similar_tokens(first) == [first, second]
    annotated.correct(first, lemma="prince", everywhere=True)
    annotated.correct(second, lemma="monarque", everywhere=True)
    assert get_lemmas(annotate(text + " Le Roy rit.")) == [
        "monarque",
        "monarque",
        "sire",
        "monarque",
    ]
    annotated.undo()
    assert get_lemmas(annotated) == get_lemmas(annotate(text)) == ["prince", "prince", "sire"]
    annotated.redo()
    annotated.reset_correction(first)
    assert get_lemmas(annotated) == ["roi", "roi", "sire"]


def test_a_new_tag_gets_a_compatible_morphology_and_invalid_labels_are_rejected(annotate):
    annotated = annotate()
    annotated.correct(1, pos="ADJqua")
    assert attrgetter("pos", "morph", "upos")(annotated[1]) == ("ADJqua", "NOMB.=s|GENRE=m", "ADJ")
    annotated.correct(1, pos="ADVgen")
    assert annotated[1].morph == "MORPH=empty"
    with pytest.raises(MotjusteError, match="NOMcom"):
        annotated.correct(1, pos="NOUN")
    with pytest.raises(MotjusteError, match="lemma"):
        annotated.correct(1, lemma=" ")


@pytest.mark.parametrize("period", ["modern", "early-modern"])
def test_every_tag_offers_a_morphology(period):
    assert all(list_morphologies(tag, period) for tag in get_tagset(period))


def test_morphologies_include_pronoun_cases_and_possessor_persons():
    assert "PERS.=3|NOMB.=s|GENRE=m|CAS=i" in list_morphologies("PROper", "early-modern")
    assert "PERS.=1|NOMB.=p|GENRE=f" in list_morphologies("DETpos", "early-modern")


def test_spellings_come_from_corrections_the_review_and_the_files_own_choices(annotate, tmp_path):
    assert get_lemmas(annotate(corrections={"roy": "prince"})) == ["prince", "prince"]
    document = create_document(TEXT)
    review = Review(document, TEXT, Engine().normalise(TEXT).changes, tmp_path / "a.txt")
    review.choose_spelling(review.words.find_word_at(TEXT.rindex("Roy")), "Peuple")
    review.close()
    assert get_lemmas(annotate(f"Or {TEXT}")) == ["roi", "peuple"]
    document = build_tei_document(
        "<p>Le <choice><orig>Roy</orig><reg>Prince</reg></choice> <w lemma='x'>eſt</w> "
        "<foreign>pater</foreign></p>"
    )
    actual = [(token.lemma, token.pos) for token in Engine().annotate(document)]
    assert actual[1:] == [("prince", "NOMcom"), ("x", "VERcjg"), ("pater", "ETR")]


def test_an_untagged_row_of_a_pyrrha_table_keeps_the_proposed_tag(annotate, tmp_path):
    annotated, path = annotate(), tmp_path / "a.tsv"
    expected_tags = [(token.pos, token.morph) for token in annotated]
    rows = (f"{t.form}\t{'régente' if t.form == 'Reyne' else ''}\t_\t_\n" for t in annotated)
    path.write_text("".join(rows), "utf-8")
    assert annotated.import_pyrrha(path) == (len(annotated), 1, 0)
    assert get_lemmas(annotated, "Reyne") == ["régente"]
    assert [(token.pos, token.morph) for token in annotated] == expected_tags


def test_a_pyrrha_table_corrects_tokens_despite_a_different_tokenisation(annotate, tmp_path):
    annotated, path = annotate(), tmp_path / "a.tsv"
    table = annotated.encode("tsv").decode().replace("\treine\t", "\trégente\t")
    table = unicodedata.normalize("NFD", table)
    path.write_text(table.replace("\nParis\t", "\nPa\tx\tOUT\t_\nris\t"), "utf-8")
    assert annotated.import_pyrrha(path) == (len(annotated) - 1, 1, 2)
    assert get_lemmas(annotate(), "Reyne") == ["régente"]
    annotated.undo()
    assert get_lemmas(annotated, "Reyne") == ["reine"]
    path.write_text("form\tlemma\tPOS\nchat\tchat\tNOMcom\n")
    with pytest.raises(MotjusteError, match="not a table of this text"):
        annotated.import_pyrrha(path)
    path.write_text("form\tlemma\tPOS\nLe\tle\tARTICLE\n")
    with pytest.raises(MotjusteError, match="line 2"):
        annotated.import_pyrrha(path)


def test_name_spellings_are_grouped_and_a_title_distinguishes_person_from_place(annotate):
    assert {
        key: name.spellings for key, name in get_names_by_label_and_kind(annotate()).items()
    } == {
        ("Eſpagne", "place"): {"Eſpagne": 1},
        ("Mazarin", "person"): {"Mazarin": 1, "MAZARIN": 1, "Mazarini": 1},
        ("Orleans", "person"): {"Orleans": 1},
        ("Orleans", "place"): {"Orleans": 1},
        ("Paris", "place"): {"Paris": 1},
    }


def test_splitting_merging_retyping_and_identifying_names_is_persistent(annotate):
    annotated = annotate()
    mazarin = get_names_by_label_and_kind(annotated)["Mazarin", "person"]
    annotated.names.split_name(mazarin, mazarin.mentions[2:])
    annotated.names.update(
        get_names_by_label_and_kind(annotated)["Mazarin", "person"], identifier=" q80528"
    )
    annotated.names.update(get_names_by_label_and_kind(annotated)["Paris", "place"], kind="ignored")
    names = get_names_by_label_and_kind(annotated)
    annotated.names.merge_names([names["Orleans", "place"], names["Orleans", "person"]])
    with pytest.raises(MotjusteError, match="not an identifier"):
        annotated.names.update(mazarin, identifier="Jules Mazarin")
    later = annotate(f"Le Cardinal Maſarin rit. Le Cardinal Mazarin dort.\n{TEXT}")
    root = etree.fromstring(later.encode("tei"))
    actual = [
        (etree.QName(element).localname, "".join(element.itertext()), element.get("ref"))
        for element in root.iter("{*}persName", "{*}placeName")
    ]
    address = "http://www.wikidata.org/entity/Q80528"
    assert actual == [
        ("persName", "Maſarin", address), ("persName", "Mazarin", address),
        ("placeName", "Eſpagne", None), ("persName", "Mazarin", address),
        ("placeName", "Orleans", None), ("placeName", "Orleans", None),
        ("persName", "MAZARIN", address), ("persName", "Mazarini", None),
    ]  # fmt: skip


def test_a_token_corrected_into_a_proper_noun_joins_the_index(annotate):
    annotated = annotate("Il eſtoit avec la fortune.")
    annotated.correct(4, lemma="Fortune", pos="NOMpro")
    assert [name.label for name in annotated.names.entries] == ["fortune"]


def test_a_marked_name_gives_its_kind_and_identifier_to_other_mentions():
    document = build_tei_document(
        "<p>Il eſtoit à <persName ref='#p'>Lagny</persName>, avec Lagny.</p>"
    )
    (name,) = Engine().annotate(document).names.entries
    assert (name.kind, name.identifier, len(name.mentions)) == ("person", "#p", 2)


@pytest.mark.parametrize(
    ("query", "by", "forms"),
    [
        ("ESTOIT", "form", ["eſtoit", "estoit"]),
        ("estoit", "normalised", ["eſtoit", "estoit", "étoit"]),
        ("était", "normalised", ["eſtoit", "estoit", "étoit"]),
        ("estre", "lemma", ["eſtoit", "estoit", "étoit"]),
        ("le roi", "normalised", ["Le Roy", "le Roy"]),
        ("m*z*n", "form", ["Mazarin", "MAZARIN"]),
        ("(", "form", []),
    ],
)
def test_a_concordance_finds_a_word_whatever_its_spelling(annotate, query, by, forms):
    assert [line.form for line in annotate().concordance(query, by)] == forms


@pytest.mark.parametrize(
    ("query", "by", "form"),
    [
        ("luy-mesme", "form", "luy-meſme"),
        ("lui-même", "normalised", "luy-meſme"),
        ("celui-ci", "normalised", "celuy-cy"),
        ("lors que", "form", "lors que"),
        ("à_le", "lemma", "au"),
    ],
)
def test_a_concordance_handles_early_modern_tokenisation(annotate, query, by, form):
    annotated = annotate("Il parla luy-meſme au Roy, lors que celuy-cy vint.")
    assert [line.form for line in annotated.concordance(query, by)] == [form]


def test_a_concordance_table_has_page_and_line_and_escapes_formulas():
    annotated = Engine().annotate(build_tei_document('<p><pb n="7"/>=A1,<lb/>"il" eſtoit + 2</p>'))
    table = concordance.encode_lines(annotated.concordance("être", "lemma"))
    assert list(csv.reader(io.StringIO(table.decode("utf-8-sig"))))[1] == [
        "stdin", "7", "2", "'=A1, \"il\"", "eſtoit", "'+ 2", "était", "être", "VERcjg", "",
        "p. 7, l. 2",
    ]  # fmt: skip


@pytest.mark.parametrize("period", ["modern", "early-modern"])
def test_exports_escape_special_characters(annotate, period):
    text = (
        "Il\tdit \"a & b\" <c> 'd' _ # | \\ =1, la con¬\nnoiſſance\x0c\x01 😀.\n\n\n  Fin\u2028là"
    )
    annotated = annotate(text, period=period)
    annotated.correct(0, lemma='"<&\t>')
    forms = [token.form for token in annotated]
    table = annotated.encode("tsv").decode().splitlines()
    reader = csv.reader(table, delimiter="\t", quoting=csv.QUOTE_NONE, escapechar="\\")
    rows = list(filter(None, reader))
    assert [form for form, _, _, _, _ in rows] == ["form", *forms]
    rows = list(csv.reader(io.StringIO(annotated.encode("csv").decode("utf-8-sig"))))
    assert [row[2] for row in rows[1:]] == ["'=" if form == "=" else form for form in forms]
    words = [
        word for sentence in conllu.parse(annotated.encode("conllu").decode()) for word in sentence
    ]
    assert [word["form"] for word in words] == forms
    assert (words[1]["upos"], words[1]["xpos"]) == (
        "VERB",
        None if period == "modern" else "VERcjg",
    )
    body = etree.fromstring(annotated.encode("tei")).find(".//{*}body")
    elements = list(body.iter("{*}w", "{*}pc"))
    assert len(elements) == len(forms) - forms.count("\x01")
    assert rows[1][4] == words[0]["lemma"] == elements[0].get("lemma") == '"<& >'


@pytest.mark.parametrize("format", ["tsv", "csv", "conllu", "tei"])
def test_an_empty_text_exports_no_token(annotate, format):
    annotated = annotate(" \n")
    assert (
        annotated.find_token_index(0),
        annotated.get_ordered_indices(True, True),
        annotated.names.entries,
    ) == (None, [], [])
    assert annotated.concordance("le roi") == []
    assert annotated.encode(format).count(b"\n") <= 1 or b"<w" not in annotated.encode(format)


def test_an_unpickled_annotation_works_without_importing_torch_spacy_or_qt(annotate):
    script = (
        "import pickle, sys; a = pickle.load(sys.stdin.buffer); a.correct(1, 'x'); a.encode('tei');"
        "print(len(a.concordance('x', 'lemma')), {'torch', 'spacy', 'PySide6'} & set(sys.modules))"
    )
    data = pickle.dumps(annotate())
    result = subprocess.run([sys.executable, "-c", script], input=data, capture_output=True)
    assert result.stdout.strip() == b"1 set()"
