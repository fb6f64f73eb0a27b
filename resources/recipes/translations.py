"""Update the editor's translation files from the source code, and compile them.

    python resources/recipes/translations.py [--check]

Write the missing translations into the .ts file, by hand or with pyside6-linguist, and run this
again. For another language, copy a .ts file under its code.
"""

import argparse
import ast
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

import PySide6
from lxml import etree
from PySide6.QtCore import QTranslator

from motjuste.tagging import cattex
from motjuste.tagging.target import Reason
from motjuste_desktop.translation import TRANSLATION_CONTEXT
from motjuste_resources import RESOURCE_DIRECTORY

REPOSITORY_ROOT = Path(__file__).parents[2]
# The editor never displays the messages of these packages.
COMMAND_LINE_PACKAGES = {"cli", "training"}


def extract_message_templates() -> list[str]:
    """Return the templates of `tr` and MotjusteError calls, and the translated enum values."""
    paths = sorted(
        [*REPOSITORY_ROOT.glob("desktop/**/*.py"), *REPOSITORY_ROOT.glob("core/**/*.py")]
    )
    nodes = [
        node
        for path in paths
        if not COMMAND_LINE_PACKAGES & set(path.relative_to(REPOSITORY_ROOT).parts)
        for node in ast.walk(ast.parse(path.read_bytes()))
    ]
    translating_names = {"tr", "MotjusteError"}
    for node in nodes:
        if isinstance(node, ast.ClassDef) and "MotjusteError" in map(ast.unparse, node.bases):
            translating_names.add(node.name)
    message_templates = {reason.value for reason in Reason} | {
        part.value for part in cattex.TAG_COMPONENTS
    }
    for node in nodes:
        match node:
            case ast.Call(ast.Name(name), [ast.Constant(str(text)), *_]) if (
                name in translating_names
            ):
                message_templates.add(text)
    return sorted(message_templates)


def read_translations(path: Path) -> dict[str, str]:
    """Return the translation of each source text in the .ts file at `path`."""
    messages = etree.parse(path).iter("message")
    return {m.findtext("source") or "": m.findtext("translation") or "" for m in messages}


def write_translations(path: Path, translations: dict[str, str]) -> None:
    """Write a .ts file, marking empty translations as unfinished."""
    root = etree.Element("TS", version="2.1", language=path.stem.partition("_")[2])
    context = etree.SubElement(root, "context")
    etree.SubElement(context, "name").text = TRANSLATION_CONTEXT
    for source, text in translations.items():
        message = etree.SubElement(context, "message")
        etree.SubElement(message, "source").text = source
        etree.SubElement(message, "translation", {} if text else {"type": "unfinished"}).text = text
    path.write_bytes(
        etree.tostring(
            root, encoding="utf-8", xml_declaration=True, doctype="<!DOCTYPE TS>", pretty_print=True
        )
    )


def _extract_placeholders(template: str) -> set[str | None]:
    return {field for _, field, _, _ in Formatter().parse(template)} - {None}


def find_translation_errors(path: Path, source_texts: list[str]) -> Iterator[str]:
    """Yield an error for each text that is untranslated, uncompiled or has wrong placeholders."""
    translations = read_translations(path)
    translator = QTranslator()
    translator.load(str(path.with_suffix(".qm")))
    for source in source_texts:
        if not (text := translations.get(source)):
            yield f"untranslated: {source!r}"
        elif _extract_placeholders(text) != _extract_placeholders(source):
            yield f"placeholders differ from the source text: {source!r}"
        elif translator.translate(TRANSLATION_CONTEXT, source) != text:
            yield f"not compiled: {source!r}"


def main() -> None:
    """Update and compile each .ts file, unless --check is given, and exit with any errors."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, only report")
    is_check_only = parser.parse_args().check
    source_texts = extract_message_templates()
    errors = []
    for path in sorted((RESOURCE_DIRECTORY / "translations").glob("*.ts")):
        if not is_check_only:
            existing_translations = read_translations(path)
            write_translations(
                path, {source: existing_translations.get(source, "") for source in source_texts}
            )
            lrelease = Path(PySide6.__file__).with_name("lrelease")
            subprocess.run([lrelease, "-silent", path], check=True)
        errors += [f"{path.name}: {error}" for error in find_translation_errors(path, source_texts)]
    sys.exit("\n".join(errors) or None)


if __name__ == "__main__":
    main()
