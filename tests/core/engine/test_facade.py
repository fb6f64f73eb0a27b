"""`Engine` repeats the parameters of the services that it delegates to."""

from inspect import Parameter, signature

import pytest

from motjuste import Engine
from motjuste.annotation.service import annotate_source
from motjuste.engine.batch.normalisation import NormalisationBatch
from motjuste.engine.settings import Settings
from motjuste.normalisation.service import normalise_document
from motjuste.proofreading.service import report_repetitions
from motjuste.review.service import Review
from motjuste.substitution.request import Request


def get_defaults(function):
    parameters = signature(function).parameters.values()
    return {
        parameter.name: parameter.default
        for parameter in parameters
        if parameter.name not in ("self", "quick")
    }


@pytest.mark.parametrize(
    ("method", "delegate"),
    [
        (Engine, Settings),
        (Engine.suggest, Request),
        (Engine.normalise, normalise_document),
        (Engine.normalise_directory, NormalisationBatch),
        (Engine.open_review, Review),
        (Engine.annotate, annotate_source),
        (Engine.repetitions, report_repetitions),
    ],
)
def test_a_method_has_the_parameters_and_defaults_of_its_delegate(method, delegate):
    assert get_defaults(method) == get_defaults(delegate)


def test_no_method_takes_arbitrary_keywords():
    methods = filter(callable, vars(Engine).values())
    kinds = {
        parameter.kind for method in methods for parameter in signature(method).parameters.values()
    }
    assert Parameter.VAR_KEYWORD not in kinds


def test_each_constructor_argument_sets_the_field_of_its_name():
    arguments = {
        "model": "none",
        "device": "cpu",
        "method": "zhou",
        "dropout": 0.2,
        "alpha": 0.3,
        "beta": 0.4,
        "cache": False,
        "precision": "float32",
    }
    assert Engine(**arguments).settings == Settings(**arguments)
