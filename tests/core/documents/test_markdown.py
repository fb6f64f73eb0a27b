import pytest

from motjuste.documents import parse_document
from motjuste.normalisation.service import normalise_document


@pytest.mark.parametrize(
    "template",
    [
        "# {0}\n\n> *{0}* **{0}** _{0}_ ~~{0}~~\n\n- {0}\n  1. {0}",
        "{0} `vne` ``vne ` vne`` {0}",
        "```vne\nvne\n```\n{0}\n\n    vne\n\n~~~\nvne",
        '[{0}](vne.html "vne") ![{0}](<vne vne.png>) [{0}][vne]\n\n[vne]: vne.html',
        "[vne] et [{0} fois]\n\n[vne]: vne.html",
        "{0}[^vne]\n\n[^vne]: {0}",
        '<i class="vne">{0}</i> <!-- vne --> <code>vne</code>',
        "https://example.org/vne <https://example.org/vne> vne@example.org {0}",
        "---\ntitre: vne\n---\n{0}",
        "| {0} | `vne` |\n|---|---|\n| {0} | {0} |",
    ],
)
def test_only_markdown_prose_is_normalised(template):
    document = parse_document(template.format("vne").encode(), "a.md")
    assert normalise_document(document).encode().decode() == template.format("une")


def test_plain_text_has_no_protected_spans():
    assert parse_document(b"`vne`", "a.txt").find_protected_spans("`vne`") == []
