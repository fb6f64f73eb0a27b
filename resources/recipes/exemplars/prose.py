"""Read the model-labelled words of the corpora. Their files have offsets, but no sentence."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from exemplars.substitutes import SOURCE_DIRECTORY, parse_substitutes
from motjuste.engine import Engine
from motjuste.lexicon.entry_archive import Headword
from motjuste.normalisation.document_profile import DocumentProfile
from motjuste.substitution.request import Request
from motjuste.substitution.target_context import TargetContext


class ProseLabel(NamedTuple):
    """A word or expression of a corpus, and its comma-separated substitutes or "-"."""

    request: Request
    substitute_field: str


def read_labels(corpora_directory: Path, file_name: str = "prose.tsv") -> Iterator[ProseLabel]:
    """Yield the labels in the source file `file_name`.

    `# PATH` names a file of the corpora. Each later line has a sentence's offset in that file and
    its length, then `OFFSET+LENGTH:SUBSTITUTES` for each labelled span of the sentence.
    """
    text = ""
    for line in (SOURCE_DIRECTORY / file_name).read_text("utf-8").splitlines():
        if line.startswith("# "):
            text = (corpora_directory / line[2:]).read_text("utf-8")
            continue
        offset, length, *fields = line.split("\t")
        sentence = text[int(offset) : int(offset) + int(length)]
        profile = DocumentProfile.from_text(sentence)
        for field in fields:
            span, substitute_field = field.split(":")
            start, span_length = map(int, span.split("+"))
            request = Request(sentence, start, start + span_length, "modern", profile=profile)
            yield ProseLabel(request, substitute_field)


def analyse_label(
    engine: Engine, label: ProseLabel
) -> tuple[TargetContext, tuple[str, ...]] | None:
    """Return the label's target and substitutes; None if the target is not the labelled span."""
    target_context = engine.analyse_request(label.request)
    if target_context.reason or target_context.span != (label.request.start, label.request.end):
        return None
    word, forms = target_context.target.word, target_context.lexicon.forms
    substitutes = parse_substitutes(forms, Headword(word.lemma, word.pos), label.substitute_field)
    return None if substitutes is None else (target_context, substitutes)
