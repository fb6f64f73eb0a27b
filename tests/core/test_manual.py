"""The manual's examples run, and what its pages name exists.

- A page's `python` blocks run in order. After an expression, a comment that is itself Python, up
  to any ": ", is its value.
- Each `motjuste` line of a `sh` or `console` block runs alone, with no model. Left out are those
  that hold a PLACEHOLDER, match `SLOW_COMMAND_PATTERN`, or read the output of a skipped command.
- In a `console` block, what follows a "$" line is its output, where "…" stands for any text.
  The output of a hub model cannot be checked.
- `create_sample` generates each file or directory that an example reads, from its name.
- In the writers' pages, bold text is reserved for interface labels.
"""

import ast
import io
import re
import shlex
import tokenize
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote

import click
import pytest
from click.testing import CliRunner
from lxml import etree

import motjuste
from motjuste.cli import command
from motjuste.encoders.catalogue import PREFERRED_MODELS
from motjuste_resources import RESOURCE_DIRECTORY
from support.documentation import (
    PAGE_PATHS,
    REPOSITORY_ROOT,
    create_sample,
    find_code_blocks,
    list_heading_anchors,
    parse_markdown_tokens,
)
from support.mock_hub import (
    STUB_MODEL_FILES,
    XLMR_NAME,
    hub,  # noqa: F401
)

SLOW_COMMAND_PATTERN = re.compile(
    r"motjuste (train|evaluate|models (download|export|import)|(annotate|normalise) \S+/ )"
)
PLACEHOLDER_PATTERN = re.compile(r"(?<!\S)\[?[A-Z]{3,}\b")
REPOSITORY_PATH_PATTERN = re.compile(r"\b(?:core|desktop|installers|resources|tests)/[\w/.-]+")
OPTION_PATTERN = re.compile(r"(?<![\w-])--?[a-z][\w-]*")


def parametrize_pages(pages):
    return pytest.mark.parametrize("page", list(pages), ids=lambda page: page.name)


def parse_shell_examples(block):
    """Return each command of `block`, with its documented output or ""."""
    text = block.content.replace("\\\n", " ")
    if block.info == "sh":
        return [(line, "") for line in text.splitlines()]
    return [part.partition("\n")[::2] for part in re.split(r"^\$ ", text, flags=re.M)[1:]]


def select_runnable_examples(block):
    missing_outputs = set()
    for line, expected_output in parse_shell_examples(block):
        if (
            SLOW_COMMAND_PATTERN.search(line)
            or PLACEHOLDER_PATTERN.search(line)
            or missing_outputs & set(line.split())
        ):
            missing_outputs |= set(re.findall(r" -o (\S+)", line))
        elif re.match(r"(echo .*\| )?motjuste ", line):
            yield line, expected_output


def run_shell_example(line):
    words, input_bytes = shlex.split(line, comments=True), b""
    if words[0] == "echo":
        words, input_bytes = words[3:], f"{words[1]}\n".encode()
    for previous_word, word in pairwise(words):
        if previous_word not in ("motjuste", "-o", ">"):
            create_sample(word)
    if "<" in words:
        input_bytes = Path(words[words.index("<") + 1]).read_bytes()
    end = next((index for index, word in enumerate(words) if word in ("<", ">", "|")), None)
    return CliRunner().invoke(command, words[1:end], input=input_bytes, catch_exceptions=False)


@pytest.mark.parametrize(
    ("line", "expected_output"),
    [
        pytest.param(line, expected_output, id=f"{page.name}: {line[:60]}")
        for page in PAGE_PATHS
        for block in find_code_blocks(page, "sh", "console")
        for line, expected_output in select_runnable_examples(block)
    ],
)
def test_shell_examples_print_the_documented_output(line, expected_output, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run_shell_example(line)
    assert result.exit_code == ('{"error"' in expected_output), result.output
    if expected_output and not any(
        name in expected_output for name in PREFERRED_MODELS["early-modern"]
    ):
        pattern = ".*".join(map(re.escape, " ".join(expected_output.split()).split("…")))
        assert re.fullmatch(pattern, " ".join(result.stdout.split())), result.stdout


def parse_expected_values(source):
    """Yield the line number and source of each comment that is a Python expression."""
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT:
            for expected_source in (
                token.string[1:].strip(),
                token.string[1:].strip().split(": ")[0],
            ):
                try:
                    ast.parse(expected_source, mode="eval")
                except SyntaxError:
                    continue
                yield token.start[0], expected_source
                break


@parametrize_pages(page for page in PAGE_PATHS if find_code_blocks(page, "python"))
def test_python_examples_evaluate_to_the_documented_values(page, hub, tmp_path, monkeypatch):  # noqa: F811
    hub.publish_model(XLMR_NAME, STUB_MODEL_FILES)
    monkeypatch.chdir(tmp_path)
    namespace = {}
    for block in find_code_blocks(page, "python"):
        tree, expected_by_line = (
            ast.parse(block.content),
            dict(parse_expected_values(block.content)),
        )
        for name in re.findall(r'(?<!write_atomically)\("([\w.-]+)"', block.content):
            create_sample(name)
        for statement in tree.body:
            source, expected_source = (
                ast.unparse(statement),
                expected_by_line.get(statement.end_lineno),
            )
            if expected_source and isinstance(statement, ast.Expr):
                value = eval(source, namespace)
                assert repr(value) == expected_source or value == eval(
                    expected_source, vars(motjuste) | namespace
                ), source
            else:
                exec(source, namespace)


@parametrize_pages(PAGE_PATHS)
def test_links_resolve_to_files_and_headings(page):
    links = (
        token.attrs.get("href") or token.attrs.get("src") for token in parse_markdown_tokens(page)
    )
    broken_links = []
    for link in filter(None, links):
        name, _, anchor = unquote(link).partition("#")
        target = page.parent / name if name else page
        if ":" not in name and not (
            target.exists() and (not anchor or anchor in list_heading_anchors(target))
        ):
            broken_links.append(link)
    assert not broken_links


def walk_commands(parent=command, name="motjuste"):
    """Yield the full name and the object of `parent` and of each command under it."""
    yield name, parent
    if isinstance(parent, click.Group):
        context = click.Context(parent)
        for subcommand_name in parent.list_commands(context):
            yield from walk_commands(
                parent.get_command(context, subcommand_name), f"{name} {subcommand_name}"
            )


COMMAND_BY_NAME = dict(walk_commands())


def get_option_names(name):
    return {
        "--help",
        *(option for parameter in COMMAND_BY_NAME[name].params for option in parameter.opts),
    }


def find_unknown_arguments(line):
    """Return the subcommand or the options of `line` that do not exist."""
    words = re.sub(r"'[^']*'|\"[^\"]*\"| [#|>] .*", "", line).split()
    name = words.pop(0)
    while isinstance(COMMAND_BY_NAME[name], click.Group) and words and words[0].isalpha():
        if (name := f"{name} {words.pop(0)}") not in COMMAND_BY_NAME:
            return [name]
    return [
        f"{name} {option}"
        for option in set(OPTION_PATTERN.findall(" ".join(words))) - get_option_names(name)
    ]


@parametrize_pages(PAGE_PATHS)
def test_the_commands_options_and_scripts_that_a_page_names_exist(page):
    code_spans = [
        token.content for token in parse_markdown_tokens(page) if token.type == "code_inline"
    ]
    lines = code_spans + [
        line
        for block in find_code_blocks(page, "sh", "console")
        for line, _ in parse_shell_examples(block)
    ]
    calls = (re.search(r"(?:^|\| |--no-python )(motjuste .*)", line) for line in lines)
    unknown_names = [name for call in calls if call for name in find_unknown_arguments(call[1])]
    paths = set(REPOSITORY_PATH_PATTERN.findall(" ".join(lines)))
    benchmark_names = re.findall(r"tests/benchmarks/run\.py ([a-z_]+)", "\n".join(lines))
    paths |= {f"tests/benchmarks/{name}.py" for name in benchmark_names}
    unknown_names += [path for path in paths if not (REPOSITORY_ROOT / path).exists()]
    # An option on its own may also be that of a script or benchmark that the page names.
    scripts = [
        (REPOSITORY_ROOT / path) for path in paths - set(unknown_names) if path.endswith(".py")
    ]
    known_options = {option for name in COMMAND_BY_NAME for option in get_option_names(name)}
    known_options |= {
        option for script in scripts for option in OPTION_PATTERN.findall(script.read_text("utf-8"))
    }
    standalone_options = (span for span in code_spans if span.startswith("--"))
    unknown_names += [
        option
        for span in standalone_options
        for option in OPTION_PATTERN.findall(span)
        if option not in known_options
    ]
    assert not unknown_names


def test_the_reference_has_every_command_and_every_option_of_suggest():
    text = (REPOSITORY_ROOT / "docs" / "command-line.md").read_text("utf-8")
    documented_names = set(re.findall(r"\[`(motjuste [a-z ]+)`\]", text))
    leaf_names = (
        name for name in COMMAND_BY_NAME if not isinstance(COMMAND_BY_NAME[name], click.Group)
    )
    assert not [name for name in leaf_names if not any(map(name.startswith, documented_names))]
    suggest_options = {
        option for option in get_option_names("motjuste suggest") if option.startswith("-")
    }
    assert not suggest_options - set(OPTION_PATTERN.findall(text))


@pytest.mark.parametrize(
    ("name", "tag"), [("writers.md", "source"), ("ecrivains.md", "translation")]
)
def test_bold_text_in_the_writers_pages_matches_interface_labels(name, tag):
    def normalise_label(label):
        return " ".join(label.replace("&", "").rstrip("…").split())

    messages = etree.parse(RESOURCE_DIRECTORY / "translations" / "motjuste_fr.ts").iter(tag)
    labels = {normalise_label(message.text or "") for message in messages}
    bold_texts = re.findall(
        r"\*\*(.+?)\*\*", (REPOSITORY_ROOT / "docs" / name).read_text("utf-8"), re.S
    )
    assert bold_texts
    assert (
        not {normalise_label(label) for menu_path in bold_texts for label in menu_path.split(">")}
        - labels
    )
