import pytest
from hypothesis import given
from hypothesis import strategies as st

from motjuste import Engine, MotjusteError
from motjuste.documents import parse_document
from motjuste.proofreading.findings import StyleRule
from motjuste.proofreading.line_analyser import TextLines
from motjuste.proofreading.repetitions import extract_nearby_text
from motjuste.proofreading.service import find_row_matches, get_line_analyser, proofread_lines
from motjuste.storage.recovery import split_terminated_paragraphs


def lemmatise_text(text):
    return [
        occurrence.lemma.text
        for occurrence in get_line_analyser().analyse_lines(TextLines([text]))[0].occurrences
    ]


def find_weighted_repetitions(text, distance=50, ignored=(), **options):
    lines = split_terminated_paragraphs(text + "\n")
    results = proofread_lines(TextLines(lines, **options), distance, ignored)
    return [
        (lines[e.line_index][slice(*e.span)], e.weight)
        for line_findings in results
        for e in line_findings.repetitions
    ]


def find_repeated_words(text, **options):
    return [word for word, _ in find_weighted_repetitions(text, **options)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Il porte la porte.", ["porter", "porte"]),
        ("Elle la ferme, la vieille ferme.", ["fermer", "vieux", "ferme"]),
        ("Nous avions vu les avions.", ["voir", "avion"]),
        ("Cet été a été long.", ["été", "long"]),
        ("Ses yeux, ses travaux, ses jours.", ["œil", "travail", "jour"]),
        ("Pierre lance une pierre à Rose.", ["lancer", "pierre"]),
        ("Il entre chez M. Meunier.", ["entrer"]),
        ("Il n’est pas plus ici que là.", []),
        ("Viendra-t-il ? Il va venir.", ["venir", "aller", "venir"]),
        ("Ecoute le coeur de la fore\u0302t.", ["écouter", "cœur", "forêt"]),
    ],
)
def test_the_previous_word_disambiguates_the_lemma(text, expected):
    assert lemmatise_text(text) == expected


def test_forms_of_one_lemma_repeat_across_paragraphs():
    assert find_repeated_words("Il regarda la mer.\n\nElles regardaient le ciel.") == [
        "regarda",
        "regardaient",
    ]


def test_the_distance_counts_words_and_not_punctuation():
    text = "L’auberge, hélas ! — oui, hier, une auberge."
    assert find_repeated_words(text, distance=5) == ["auberge", "auberge"]
    assert find_repeated_words(text.replace("oui", "oh oui"), distance=5) == []


def test_a_repetition_weighs_more_when_rarer_and_when_closer():
    def get_weight(word, filler_word_count):
        return find_weighted_repetitions(f"une {word}{' et' * filler_word_count} une {word}")[0][1]

    assert get_weight("auberge", 3) > get_weight("auberge", 40) > get_weight("chose", 3) > 0


def test_an_ignored_lemma_is_not_reported():
    assert find_repeated_words("Le chat suit les chats.", ignored={"chat"}) == []


def test_period_spellings_are_one_lemma():
    text = "Le cheualier eſtoit las, & les Princeſſes & la princeſſe dormoient ſans chevaliers."
    assert find_repeated_words(text, period="early-modern") == [
        "cheualier",
        "Princeſſes",
        "princeſſe",
        "chevaliers",
    ]


def test_markdown_code_and_urls_are_skipped():
    text = "Une `auberge` https://a.fr/auberge\n```\nauberge\n```\nune auberge"
    assert find_repeated_words(text, fences=[]) == []
    assert find_repeated_words("auberge\nauberge\n```\nun chat, un chat", fences=["```\n"]) == [
        "chat",
        "chat",
    ]


@pytest.mark.parametrize("markup_template", ["```\n{}\n```", "<!--\n{}\n-->", "[x]: a\n\n[x]({})"])
def test_markup_is_skipped_across_blank_lines(markup_template):
    markup_content = (
        "auberge" if markup_template.startswith("[") else "une auberge\n\n" * 9 + "une auberge"
    )
    text = f"Un chat.\n\n{markup_template.format(markup_content)}\n\nUn chat, une auberge."
    assert find_repeated_words(text, fences=[]) == ["chat", "chat"]


def test_only_edited_lines_are_analysed_again():
    lines = [f"Le train numéro {number} siffle." for number in range(40)]
    proofread_lines(TextLines(lines), 50, ())
    initial_count = get_line_analyser().analysed_line_count
    proofread_lines(
        TextLines(["Un titre neuf", *lines[:9], "Le train numéro 9 siffla.", *lines[10:]]), 50, ()
    )
    assert get_line_analyser().analysed_line_count == initial_count + 2


def test_the_report_sorts_by_weight_and_counts_close_occurrences_separately():
    text = "Il fait ce qu’il fait. L’auberge, l’auberge.\n" + "et " * 60 + "\nUne auberge."
    first, second = Engine().repetitions(text)
    assert (first.lemma, first.close, first.uses, first.lines) == ("auberge", 2, 3, (0,))
    assert second.lemma == "faire"
    matches = find_row_matches(
        TextLines(split_terminated_paragraphs(text + "\n")),
        50,
        (),
        StyleRule.WORD,
        "auberge",
        slice(0, None),
    )
    assert [text[slice(*span)] for span in matches] == ["auberge", "auberge"]


def test_the_report_skips_code_only_in_a_markdown_file():
    data = b"Un `chat` et un chat."
    assert Engine().repetitions(parse_document(data, "a.md")) == []
    assert Engine().repetitions(parse_document(data, "a.txt"))


@pytest.mark.parametrize(
    ("text", "expected_lemmas"),
    [
        ("« Madame, je pars. — Je le sais, monsieur. Adieu, monsieur. »", []),
        ("Un monsieur salua le gros monsieur.", ["monsieur"]),
    ],
)
def test_a_form_of_address_is_not_a_repetition(text, expected_lemmas):
    assert [overuse.lemma for overuse in Engine().repetitions(text)] == expected_lemmas


def test_a_distance_out_of_range_is_rejected():
    with pytest.raises(MotjusteError, match="from 5 to 500"):
        Engine().repetitions("", distance=0)


def test_nearby_text_holds_the_words_within_the_distance():
    assert extract_nearby_text("un deux, trois ", " quatre ! cinq six", 2).split() == [
        *("deux,", "trois", "quatre", "!", "cinq")
    ]


@given(st.text("la chté’-😀\u0301\u00adſ¬.`\nA1", max_size=40), st.booleans())
def test_findings_lie_inside_their_lines(text, is_old):
    lines = split_terminated_paragraphs(text + "\n")
    results = proofread_lines(TextLines(lines, "early-modern" if is_old else "modern", []), 50, ())
    for line, (repetitions, unknown_spans) in zip(lines, results, strict=True):
        assert all(
            0 <= start <= end <= len(line)
            for start, end in [*unknown_spans, *(e.span for e in repetitions)]
        )
