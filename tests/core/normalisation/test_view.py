import pytest
from hypothesis import given
from hypothesis import strategies as st

from motjuste.normalisation.spelling_profile import SpellingProfile
from motjuste.normalisation.view import ModernView
from motjuste.text.edits import Edit, Span, apply_edits


def create_view(marked_text, normaliser):
    text = marked_text.replace("[", "").replace("]", "")
    span = Span(marked_text.index("["), marked_text.index("]") - 1)
    return text, ModernView(text, span, normaliser, SpellingProfile.from_text(text, normaliser))


@pytest.mark.parametrize(
    ("marked_text", "modern", "original"),
    [
        ("Il eſtoit [ſeul] icy.", "seul", "ſeul"),
        ("I’ay [veu] le Roy.", "vu", "veu"),
        ("Ie voy [lhõme] icy.", "homme", "hõme"),
        ("Ie ſuis [tres-aiſe].", "aise", "aiſe"),
        ("Il vint long-[temps] apres luy.", "longtemps", "long-temps"),
        ("ſa con¬\n[noiſſance] eſt bonne", "connaissance", "con¬\nnoiſſance"),
        ("ſa [mai]-\nson eſt bonne", "maison", "mai-\nson"),
        ("Il [auoit peur] icy.", "avait peur", "auoit peur"),
    ],
)
def test_a_span_maps_to_the_modern_text_and_back(normaliser, marked_text, modern, original):
    text, view = create_view(marked_text, normaliser)
    assert view.text[slice(*view.span)] == modern
    assert text[slice(*view.to_original_span(view.span))] == original


@pytest.mark.parametrize(
    ("marked_text", "replacements", "expected"),
    [
        (
            "Il eſtoit en ſa [demeure].",
            {"sa": "son", "demeure": "château"},
            "Il eſtoit en ſon chaſteau.",
        ),
        ("Il voit [lhõme].", {"l’": "la ", "homme": "femme"}, "Il voit la femme."),
        ("Il eſt en la [mai¬\nſon].", {"maison": "demeure"}, "Il eſt en la de¬\nmeure."),
        ("Il eſtoit [veu] & ſeul.", {"vu": "vu", "était": "était"}, "Il eſtoit veu & ſeul."),
    ],
)
def test_modern_edits_are_converted_to_the_original_spelling(
    normaliser, marked_text, replacements, expected
):
    text, view = create_view(marked_text, normaliser)
    edits = [
        Edit(view.text.index(old), view.text.index(old) + len(old), new)
        for old, new in replacements.items()
    ]
    assert apply_edits(text, view.to_original_edits(edits)) == expected


@pytest.mark.parametrize(
    ("word", "modern"), [("eſtoie[n]t", "étaient"), ("[v]iennent", "viennent"), ("so[nt]", "sont")]
)
def test_editorial_brackets_are_ignored_inside_a_word(normaliser, word, modern):
    text = f"Ils {word} icy."
    view = ModernView(
        text,
        Span(4 + word.startswith("["), 6),
        normaliser,
        SpellingProfile.from_text(text, normaliser),
    )
    assert view.text[slice(*view.span)] == modern
    assert text[slice(*view.to_original_span(view.span))] == word


def test_only_the_context_of_a_span_is_modernised(normaliser):
    filler = "Il eſtoit vne fois 😀 vn Roy. " * 500
    text, view = create_view(f"{filler}Il [regardoit] la mer. {filler}", normaliser)
    assert len(view.text) < 1_500
    assert view.to_original_edits([Edit(*view.span, "voyait")]) == (
        Edit(text.index("regardoit"), text.index(" la mer"), "voyoit"),
    )


@given(
    st.lists(st.sampled_from(["lhõme", "ﬁn", "lors qu’", " ", "-\n", "¬", "&", "...."])), st.data()
)
def test_any_span_maps_inside_both_texts(normaliser, pieces, data):
    text = "".join(pieces)
    start = data.draw(st.integers(0, len(text)))
    span = Span(start, data.draw(st.integers(start, len(text))))
    view = ModernView(text, span, normaliser, SpellingProfile.from_text(text, normaliser))
    original_span = view.to_original_span(view.span)
    assert 0 <= view.span.start <= view.span.end <= len(view.text)
    assert 0 <= original_span.start <= original_span.end <= len(text)
