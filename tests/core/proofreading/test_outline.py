import pytest

from motjuste.proofreading.outline import (
    Heading,
    get_section_lines,
    iterate_markdown_levels,
    iterate_plain_levels,
)


@pytest.mark.parametrize(
    ("line", "expected_level"),
    [
        ("PREMIÈRE PARTIE ", 1),
        ("Livre II. Le départ", 1),
        ("Chapitre 12", 2),
        ("CHAPITRE PREMIER La vision", 2),
        ("Épilogue", 2),
        ("-- IV --", 2),
        ("– 1 –", 2),
        ("I -- LA FABRIQUE", 2),
        ("Chapitre 2 et suivants", 0),
        ("Livre un secret, il le faut.", 0),
        ("Il partit.", 0),
        ("1914", 0),
        ("", 0),
    ],
)
def test_a_plain_heading_is_recognised_by_its_wording(line, expected_level):
    assert list(iterate_plain_levels([line + "\n"])) == [expected_level]


def test_markdown_headings_exclude_code_and_rules():
    text = "# Un\n```\n# code\n```\n\nDeux\n----\n\n---\n#mot\n### Trois\n"
    levels = iterate_markdown_levels(text.splitlines(keepends=True))
    assert {index: level for index, level in enumerate(levels) if level} == {0: 1, 5: 2, 10: 3}


def test_a_section_includes_its_nested_headings():
    headings = [Heading(0, 1, "A"), Heading(2, 2, "a"), Heading(5, 2, "b"), Heading(9, 1, "B")]
    sections = [get_section_lines(headings, index) for index in range(4)]
    assert sections == [slice(0, 9), slice(2, 5), slice(5, 9), slice(9, None)]
