import random
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from motjuste import Engine, MotjusteError
from motjuste.documents import parse_document
from motjuste.proofreading.findings import StyleRule
from motjuste.proofreading.line_analyser import TextLines
from motjuste.proofreading.service import (
    find_line_style_findings,
    find_row_matches,
    get_line_analyser,
    report_style,
)
from motjuste.proofreading.style import checker, chunks
from motjuste.proofreading.style.sentence_difficulty import compute_difficulty
from motjuste.proofreading.style.weak_verbs import PRECISE_VERBS

CLAUSE = "il marcha " + "et puis " * 17 + "loin"
LONG_CLAUSE = "il marcha " + "et puis " * 35 + "loin"
NESTED_SENTENCE = (
    "Le voisin qui avait acheté la maison que mon oncle habitait quand il travaillait à l’usine "
    "dont le patron disait que les ouvriers qui se plaignaient seraient renvoyés nous a appris "
    "que le jardin où nous jouions lorsque nous étions petits allait être vendu."
)
RUN_ON_SENTENCE = (
    "Julie est sortie de la maison très tôt ce matin-là et elle a couru vers la gare parce que le "
    "train partait à sept heures, mais il était déjà loin quand elle est arrivée sur le quai, "
    "alors elle a appelé son frère qui dormait encore et il lui a dit qu’il ne pouvait pas venir, "
    "puis elle a attendu le bus sous la pluie et elle est arrivée en retard au bureau."
)
FILLER = "Ce " + "et " * 60 + "là.\n"


def find_rule_findings(text, rule, period="modern", substitutes=0, **options):
    findings = Engine(model="none").check(
        text, period=period, skip=["spelling", "typography"], substitutes=substitutes, **options
    )
    return [finding for finding in findings if finding.rule == rule]


def apply_first_replacement(text, finding):
    return text[: finding.start] + finding.replacements[0] + text[finding.end :]


@pytest.mark.parametrize(
    ("rule", "text", "expected"),
    [
        ("word", "Il vit un fiacre au loin. Enfin le fiacre parut.", []),
        ("word", "Il avait une angoisse. Sa sœur le vit avec angoisse.", ["angoisse"] * 2),
        ("word", "Il se mit à fumer. Il fumait.", []),
        ("word", "Il courait toujours sous le vent. Il courait toutes les nuits.", []),
        ("word", "Il courut vers le port. Un peu plus tard, il courut chez lui.", ["courut"] * 2),
        ("word", "Il devait écrire à son oncle. Un peu plus tard, elle écrivit.", []),
        ("word", "Il ouvrit la fenêtre du salon. Sa sœur ouvrait une fenêtre.", []),
        ("word", "Il aimait la grange et les écuries ; sa sœur aimait le père.", []),
        ("word", "Il lut un poème indien. Sa sœur portait un long châle indien.", []),
        ("word", "Il murmura un mot. Sa sœur, plus tard, murmurait donc !", []),
        ("family", "Il poussa un gros soupir en songeant à sa grossesse.", []),
        ("family", "Il était maigre de la maigreur des antiques.", []),
        ("family", "Il regardait la femme dont le regard le suivait.", ["regardait", "regard"]),
        ("family", "Le pas était lent et sa lenteur nous gênait.", ["lent", "lenteur"]),
        ("phrase", "Il allait chercher de l’eau. Je descendis chercher de l’eau.", []),
        ("opening", "Le père dort. Le salon luit. Le maire dîne. Le chien aboie.", []),
        ("opening", "Il se lève tôt. Il se lave vite. Il se sauve enfin.", []),
        ("weak-verb", "Il eut le sentiment de tomber, et fit un effort.", []),
        ("word", "Une grange, une grange !", []),
        ("word", "Il vit une grange au loin. Il aimait cette grange.", []),
        ("word", "— Où est la grange ?\n— Je ne vois aucune grange.", []),
        ("word", "Il vit une grange au loin dans la plaine nue, une grange noire.", []),
        ("word", "Il récitait les noms à voix basse comme on récite un psaume.", []),
        ("word", "Il ricana en entrant et sa sœur ricanait.", ["ricana", "ricanait"]),
        ("word", "Il ricana en entrant et sa sœur ricanait aussi.", []),
        ("word", "Il ne ricana point ce jour-là. Sa sœur ricanait.", []),
        ("word", "Il vit la grange au loin (quelle grange !) et partit.", []),
        ("word", "Il vit la grange.\nLa grange brûlait.", []),
        ("word", "Il vit la vieille grange. Puis une vieille grange brûla.", []),
        ("word", "Les uns ricanaient de lui, et tous les autres ricanaient de moi.", []),
        ("word", "Voici la grange où dort Paul. Ma grange est vide. »", []),
        ("family", "Elle tremblait, la belle,\nSous le ciel,\nQuel tremblement !", []),
        ("family", "Il passa au contrôle, où les trois contrôleurs saluaient.", []),
        ("phrase", "Il haussa les épaules,\nAu matin,\nAnne haussa les épaules.", []),
        ("phrase", "Il vit la salle à manger. On dînait dans la salle à manger.", []),
        ("phrase", "Il se mit à rire et sortit. Anne se mit à rire aussi.", []),
        ("opening", "— Il y a du vent ici. Il y a des loups. Il y a un bois noir.", []),
        (
            "opening",
            "".join(f"Il y a des soirs où {s}. " for s in ("je ris", "tu dors", "il lit")),
            [],
        ),
        ("adverbs", "— Entrez lentement et saluez poliment.", []),
        ("weak-verb", "Il dit : « Tu fais une erreur. »", []),
        ("pleonasm", "Il se tut, puis après quelques instants il rit.", []),
        ("long-sentence", f"Or {CLAUSE}… non… {CLAUSE}.", []),
        ("opening", "Il y a du vent ici ! Il y a des loups ! Il y a un bois noir !", []),
        ("word", "Il dit : « Voici la grange. Ma grange est vide. »", []),
        ("word", "Il fait beau, et elle fait un pas.", []),
        (
            "family",
            "Son pas lent, avec lenteur, allait lentement.",
            ["lent", "lenteur", "lentement"],
        ),
        ("family", "Elle tremblait.\nUn tremblement la prit.", ["tremblait", "tremblement"]),
        ("family", "Il parlait doucement, avec douceur.", ["doucement", "douceur"]),
        ("family", "Il va montrer sa montre.", []),
        ("family", "Lentement, il montait lentement.", []),
        (
            "phrase",
            "Il haussa les épaules et sortit. Anne haussa les épaules.",
            ["haussa les épaules"] * 2,
        ),
        ("phrase", "Le maître d’école entra. On salua alors le maître d’école.", []),
        ("opening", "Il y a du vent ici.\nIl y a des loups.\nIl y a un bois noir.", ["Il y a"] * 3),
        ("opening", "Il y a du vent ici. Il y a des loups.", []),
        (
            "opening",
            "".join(f"Elle {verb} dans le bois noir.\n" for verb in ("va", "rit", "dort", "court")),
            ["Elle"] * 4,
        ),
        ("adverbs", "Il entra lentement et salua poliment.", ["lentement", "poliment"]),
        ("adverbs", "Comment ce bâtiment tient-il si solidement ?", []),
        ("doubled-word", "Nous nous levons pour faire faire un mur très très haut.", []),
        ("doubled-word", "Vive Bora Bora, tra la la la.", []),
        ("doubled-word", "Le port\nPort et ville dormaient.", []),
        ("pleonasm", "Il monta en haut de la tour.", []),
        ("pleonasm", "De faux prétextes, le plus petit détail.", []),
        ("weak-verb", "Il y a une erreur, il y a eu une difficulté.", []),
        ("weak-verb", "Elle s’est fait une liste, et il fit la grimace.", []),
        ("long-sentence", f"{CLAUSE}. Or {CLAUSE}.", []),
        ("long-sentence", NESTED_SENTENCE, [NESTED_SENTENCE]),
        ("long-sentence", RUN_ON_SENTENCE, [RUN_ON_SENTENCE]),
        ("long-sentence", f"Or {CLAUSE} ; {CLAUSE} ; {CLAUSE}.", []),
        ("long-sentence", f"Or {CLAUSE} et dit : « {CLAUSE}. »", []),
        ("long-sentence", f"Il dit : « {CLAUSE} » et {CLAUSE}.", []),
        ("long-sentence", "Il vint " + "avec un grand sac de toile, " * 18 + "et partit.", []),
        ("long-sentence", "Or, " + "quand il voit la mer au loin, " * 14 + "il rit.", []),
        ("long-sentence", f"Or {CLAUSE} de la D.I. Un jour {CLAUSE}.", []),
        ("adverbs", "Il avait tellement ri qu’il dormit profondément.", []),
        ("adverbs", "Doucement, lentement, elle leva les yeux.", []),
        ("adverbs", "Il agit plus sûrement et plus rapidement.", []),
        ("adverbs", "Il entra lentement. Elle salua poliment.", []),
        ("adverbs", "Il roulait vraiment lentement.", ["vraiment", "lentement"]),
        ("weak-verb", "Elle fit une concession et mit sa robe.", []),
    ],
)
def test_a_rule_marks_only_the_expected_words(rule, text, expected):
    assert [finding.text for finding in find_rule_findings(text, rule)] == expected


@pytest.mark.parametrize(
    ("rule", "text", "expected"),
    [
        ("weak-verb", "Elle fit un sourire.", "Elle esquissa un sourire."),
        ("weak-verb", "Il fait des listes.", "Il dresse des listes."),
        ("weak-verb", "Je fais un petit geste.", "J’esquisse un petit geste."),
        ("weak-verb", "Tu ne fais pas d'erreur.", "Tu ne commets pas d'erreur."),
        ("weak-verb", "Il n’a jamais fait une erreur.", "Il n’a jamais commis une erreur."),
        ("weak-verb", "Il fait une erreur.", "Il commet une erreur."),
        ("weak-verb", "J’avais un espoir.", "Je nourrissais un espoir."),
        ("weak-verb", "Fais un geste !", "Esquisse un geste !"),
        ("weak-verb", "Vous faites des exploits.", "Vous accomplissez des exploits."),
        ("weak-verb", "Il tarde à mettre sa signature.", "Il tarde à apposer sa signature."),
        ("pleonasm", "Ils montèrent en haut.", "Ils montèrent."),
        ("pleonasm", "Puis ensuite, il dort.", "Ensuite, il dort."),
        ("pleonasm", "Au jour d’aujourd’hui, il pleut.", "Aujourd’hui, il pleut."),
        ("pleonasm", "Un faux prétexte.", "Un prétexte."),
        ("doubled-word", "😀 Ce ce chat dort.", "😀 Ce chat dort."),
        ("doubled-word", "Il regarde le\nle chat.", "Il regarde le chat."),
        ("long-sentence", f"Or {LONG_CLAUSE} ; {CLAUSE}.", f"Or {LONG_CLAUSE}. I{CLAUSE[1:]}."),
        (
            "long-sentence",
            f"Or {LONG_CLAUSE},\nmais {CLAUSE}.",
            f"Or {LONG_CLAUSE}.\nMais {CLAUSE}.",
        ),
    ],
)
def test_the_first_replacement_is_inflected_and_elided(rule, text, expected):
    [finding] = find_rule_findings(text, rule)
    assert apply_first_replacement(text, finding) == expected


def test_each_precise_verb_can_be_conjugated():
    verbs = {verb for table in PRECISE_VERBS.values() for row in table.values() for verb in row}
    forms = get_line_analyser().forms
    assert [verb for verb in verbs if not forms.get_paradigm(verb, "VERB")] == []


@pytest.mark.parametrize(
    "text",
    [
        "Il semblait dormir, mais il ne faisait pas semblant.",
        "Tout à coup, il reçut un coup.",
        "Sans doute avait-il un doute.",
    ],
)
def test_a_word_in_an_idiom_does_not_repeat_its_other_uses(text):
    assert Engine().repetitions(text) == []


def test_an_idiom_repeats_itself():
    [overuse] = Engine().repetitions("Tout à coup il rit, et tout à coup il pleure.")
    assert overuse.lemma == "tout à coup"


def test_a_word_at_its_usual_frequency_ranks_below_an_overused_one():
    text = "Il veut, il veut.\n" + FILLER * 15 + "Il ricane.\n" + FILLER
    text = text * 8 + "Il ricane, " + "et " * 45 + "il ricane."
    assert [overuse.lemma for overuse in Engine().repetitions(text)] == ["ricaner", "vouloir"]
    assert [finding.label for finding in find_rule_findings(text, "overuse")] == ["ricaner"]
    assert find_rule_findings(text, "overuse", ignored={"ricaner"}) == []


def test_markdown_code_neither_matches_nor_joins_words():
    document = parse_document(b"Voir ce `x` ce soir, `le le`.\n```\nde de\n```\n", "a.md")
    assert Engine().check(document) == []


def test_period_text_gets_no_fix_in_modern_spelling():
    assert find_rule_findings("Il faiſoit vne faute.", "weak-verb", "early-modern") == []


def test_a_repeated_word_gets_substitutes_by_default():
    text = "Il murmura un mot. Sa sœur, plus tard, murmurait tout bas."
    first, _ = Engine(model="none").check(text)
    assert (first.text, len(first.replacements)) == ("murmura", 3)
    assert "chuchota" in first.replacements


@pytest.mark.parametrize(
    ("text", "expected_start"),
    [
        ("Elle erre. Elle rit. Elle dort. Elle court.", "Elle erre et rit. Elle"),
        ("Marie erre. Marie s’assoit. Marie dort. Marie court.", "Marie erre et s’assoit. Marie"),
        ("Puis il rit. Puis, elle dort. Puis on part.", "Puis il rit. Elle dort. Puis"),
        ("Il y a du vent. Il y a des loups. Il y a un bois.", "Il y a du vent et des loups. Il"),
    ],
)
def test_the_fix_of_an_opening_removes_the_repeated_words(text, expected_start):
    finding = find_rule_findings(text, "opening")[1]
    assert finding.text == text[finding.start : finding.end]
    assert apply_first_replacement(text, finding).startswith(expected_start)


@pytest.mark.parametrize(
    "text",
    [
        "Il pleuvait. Il riait. Il dormait. Il courait.",
        "Elle voit que Paul erre. Elle rit. Elle dort. Elle court.",
        "Elle errait. Elle chanta. Elle dort. Elle court.",
        "Elle erre.\nElle rit.\nElle dort.\nElle court.",
    ],
)
def test_an_opening_gets_no_replacement_that_changes_the_sense_or_keeps_the_repetition(text):
    finding = find_rule_findings(text, "opening", substitutes=1)[1]
    assert finding.replacements == ()


def test_the_first_word_of_a_conjunction_is_not_deleted():
    findings = find_rule_findings(
        "Alors il rit. Alors que tu dors, il lit. Alors on part.", "opening"
    )
    assert [finding.replacements for finding in findings] == [("Il",), (), ("On",)]


@pytest.mark.parametrize(
    ("rule", "min_count"), [("word", 19), ("family", 8), ("phrase", 6), ("opening", 8)]
)
def test_the_repetitions_of_amateur_drafts_are_found(rule, min_count):
    rows = Path(__file__).with_name("drafts.tsv").read_text("utf-8").splitlines()
    found_count = 0
    for marked_text in (row.split("\t")[1] for row in rows if row.startswith(rule)):
        findings = find_rule_findings(re.sub(r"[][]", "", marked_text), rule)
        found_count += any(
            finding.text in words or words in finding.text
            for finding in findings
            for words in re.findall(r"\[(.*?)]", marked_text)
        )
    assert found_count >= min_count


def test_a_word_that_recurs_only_within_scenes_is_not_overused():
    scenes, mannerism = ("Il ricane. " * 4 + FILLER * 60) * 8, ("Il ricane. " + FILLER * 10) * 24
    assert find_rule_findings(scenes, "overuse") == []
    assert [finding.label for finding in find_rule_findings(mannerism, "overuse")] == ["ricaner"]


def test_a_word_that_the_topic_requires_is_not_overused():
    text = ("Il navigue partout, soupire brusquement. " + FILLER * 10) * 24
    labels = [finding.label for finding in find_rule_findings(text, "overuse")]
    assert labels == ["soupirer", "brusquement"]


def test_a_parenthesis_adds_to_the_difficulty_of_a_sentence():
    difficulties = [
        compute_difficulty(f"il vit la mer {opening} un soir de mai {closing} et il rit".split())
        for opening, closing in (",,", "()", "——")
    ]
    assert difficulties == [15, 23, 23]


def generate_lines(seed, line_count):
    sentences = [
        "Il y a du vent ici.",
        "Anne haussa les épaules.",
        "Son pas est lent.",
        "Elle allait lentement.",
        "Il fit un geste.",
        "Elle monta en haut.",
        "La grange brûlait doucement, gravement.",
        "Ce n’est que pour et avec toi, et non sans lui ni sous elle.",
    ]
    generator = random.Random(seed)
    return [" ".join(generator.choices(sentences, k=3)) + "\n" for _ in range(line_count)]


@pytest.mark.parametrize("seed", range(3))
def test_the_findings_do_not_depend_on_the_chunk_size(monkeypatch, seed):
    text, results = TextLines(generate_lines(seed, 80)), []
    for word_count in (10**9, 60):
        monkeypatch.setattr(chunks, "MEAN_CHUNK_WORD_COUNT", word_count)
        reports = report_style(text, 20, (), StyleRule)
        rows = {rule: sorted(report.rows) for rule, report in reports.items()}
        results.append((rows, find_line_style_findings(text, 20, (), StyleRule)))
    assert results[0] == results[1]


def test_the_report_after_an_edit_checks_only_the_nearby_passages(monkeypatch):
    monkeypatch.setattr(chunks, "MEAN_CHUNK_WORD_COUNT", 200)
    lines, checked_counts = generate_lines(0, 1000), []
    report_style(TextLines(lines), 50, (), StyleRule)
    monkeypatch.setattr(
        checker.openings,
        "find_repeated_openings",
        lambda passages, forms: checked_counts.append(len(passages)) or (),
    )
    lines.insert(500, "Le le chat dort.\n")
    reports = report_style(TextLines(lines), 50, (), StyleRule)
    assert reports[StyleRule.DOUBLED_WORD].rows == [("le le", 1)]
    assert 0 < sum(checked_counts) < 200


def test_an_unknown_name_to_skip_is_rejected():
    with pytest.raises(MotjusteError, match="pleonasm"):
        Engine().check("", skip=["pleonasms"])


def test_a_row_of_a_chapter_has_offsets_in_the_whole_text():
    lines = ["Il monte en haut.\n", "II\n", "Elle monta en haut.\n"]
    [(rows, row_count)] = report_style(TextLines(lines), 50, (), [StyleRule.PLEONASM]).values()
    assert (rows, row_count) == ([("monter en haut", 2)], 1)
    matches = find_row_matches(
        TextLines(lines), 50, (), StyleRule.PLEONASM, "monter en haut", slice(1, None)
    )
    assert ["".join(lines)[slice(*span)] for span in matches] == ["monta en haut"]


def test_a_finding_across_lines_is_listed_in_both():
    first, second = find_line_style_findings(
        TextLines(["Voir le\n", "le chat.\n"]), 50, (), StyleRule
    )
    assert [finding.span for finding in first + second] == [(5, 10), (-3, 2)]


FRAGMENTS = (
    "ce|Je fais un geste|monte en haut|lent|lentement|vivement|Il y a|😀|...|\"|!|`|l'|zorg|ſ"
)


@given(
    st.lists(
        st.tuples(st.sampled_from(FRAGMENTS.split("|")), st.sampled_from(" \n\u2029.")), max_size=14
    ),
    st.sampled_from(["modern", "early-modern"]),
)
def test_findings_are_sorted_and_locate_their_text(parts, period):
    text = "".join(map("".join, parts))
    findings = Engine().check(text, period=period, skip=["spelling"], substitutes=0)
    assert [finding.start for finding in findings] == sorted(f.start for f in findings)
    for finding in findings:
        assert text[finding.start : finding.end] == finding.text != ""
        assert finding.text not in finding.replacements
        assert finding.line == 1 + sum(map(text[: finding.start].count, "\n\u2029"))
