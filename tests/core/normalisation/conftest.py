import pytest

from motjuste.lexicon.forms import Forms
from motjuste.normalisation.normaliser import Normaliser


@pytest.fixture(scope="session")
def normaliser():
    return Normaliser(Forms())
