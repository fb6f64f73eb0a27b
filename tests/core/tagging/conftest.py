import pytest

from motjuste.lexicon.forms import Forms
from motjuste.tagging.tagger import Tagger
from motjuste.text.edits import Span


@pytest.fixture(scope="session")
def tagger():
    return Tagger(Forms())


@pytest.fixture(scope="session")
def analyse(tagger):
    """Analyse the span between square brackets."""

    def analyse_marked_span(text, **forced_reading):
        span = Span(text.index("["), text.index("]") - 1)
        return tagger.analyse(text.replace("[", "", 1).replace("]", "", 1), span, **forced_reading)

    return analyse_marked_span
