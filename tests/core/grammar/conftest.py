import pytest

from motjuste.grammar.slot import Slot
from motjuste.lexicon.forms import Forms
from motjuste.tagging.tagger import Tagger
from motjuste.text.edits import Span, apply_edits


@pytest.fixture(scope="session")
def forms():
    return Forms()


@pytest.fixture(scope="session")
def slot_factory(forms):
    """A function that returns the slot of the word between square brackets."""
    tagger = Tagger(forms)

    def create_slot(marked_text, **options):
        before, rest = marked_text.split("[", 1)
        word, after = rest.split("]", 1)
        target = tagger.analyse(before + word + after, Span(len(before), len(before + word)))
        return Slot(target, forms, **options)

    return create_slot


@pytest.fixture(scope="session")
def replacer(slot_factory):
    """A function that returns the text with the bracketed word replaced, or "-" on failure."""

    def replace_target(marked_text, lemma, **options):
        rewrite = slot_factory(marked_text, **options).rewrite(lemma)
        text = marked_text.replace("[", "").replace("]", "")
        return apply_edits(text, rewrite.edits) if rewrite else "-"

    return replace_target
