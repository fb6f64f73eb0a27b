"""Strings that name an identifier match it. mypy does not check these after a rename."""

import ast
import re
from functools import cache
from importlib.util import find_spec

from support.documentation import REPOSITORY_ROOT

PLACEHOLDER_PATTERN = re.compile(r"(?<!\{)\{([a-z_]\w*)[^{}]*\}")
MODULE_NAME_PATTERN = re.compile(r"motjuste(_desktop)?(\.[a-z_]+)+")


@cache
def find_calls():
    """Return each call in core and the desktop, with its "file:line"."""
    return [
        (f"{path.relative_to(REPOSITORY_ROOT)}:{node.lineno}", node)
        for path in sorted(
            [*REPOSITORY_ROOT.glob("core/**/*.py"), *REPOSITORY_ROOT.glob("desktop/**/*.py")]
        )
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call)
    ]


def get_template(call):
    """Return the literal in `function("literal", ...)` or `"literal".format(...)`, or ""."""
    match call:
        case ast.Call(ast.Attribute(ast.Constant(str(template)), "format")):
            return template
        case ast.Call(ast.Name(), [ast.Constant(str(template)), *_]):
            return template
    return ""


def test_each_message_placeholder_has_a_keyword_argument():
    checked_count, missing_keywords = 0, {}
    for location, call in find_calls():
        placeholders = set(PLACEHOLDER_PATTERN.findall(get_template(call)))
        keywords = {keyword.arg for keyword in call.keywords}
        # None stands for **mapping, whose keys are not known here.
        if placeholders and None not in keywords:
            checked_count += 1
            if not placeholders <= keywords:
                missing_keywords[location] = placeholders - keywords
    assert checked_count > 100 and missing_keywords == {}


def test_each_lazily_imported_module_exists():
    module_names = {
        argument.value
        for _, call in find_calls()
        for argument in call.args
        if isinstance(argument, ast.Constant) and MODULE_NAME_PATTERN.fullmatch(str(argument.value))
    }
    assert module_names and [name for name in module_names if find_spec(name) is None] == []
