"""Pair reformed and traditional spellings. usage: reform.py SOURCES (after forms.py)"""

import re
import sys
import unicodedata
from collections import defaultdict
from pathlib import Path

from motjuste.lexicon.forms import Forms
from motjuste.lexicon.reform import REFORM_PATH, write_reform
from motjuste.text.letters import fold_word

# Dicollecte marks a reformed spelling with R, and one that the reform left alone with *.
_LINE_PATTERN = re.compile(r"(.+)\t.+\t:(?:V[^:]*|[NAW])([^;/#]*).*/([*MCR])")
# Also a form of "parer", but far more often the reformed "paraît".
_HOMOGRAPHS = {"parait"}


def compute_reform_key(form: str) -> str:
    """Return `form` without what the reform changes: accents, hyphens and doubled letters."""
    letters = unicodedata.normalize("NFD", form).encode("ascii", "ignore").decode()
    return re.sub(r"(.)\1", r"\1", letters.replace("-", "").replace("seoi", "soi"))


def main(source_directory: Path) -> None:
    """Write the pairs into the resources."""
    forms = Forms()
    markers_by_form: defaultdict[str, set[str]] = defaultdict(set)
    variants_by_key: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for line in (source_directory / "dicollecte/French.lex").read_text("utf-8").splitlines():
        if (match := _LINE_PATTERN.fullmatch(line)) and match[1].islower():
            form = fold_word(match[1])
            markers_by_form[form].add(match[3])
            variants_by_key[compute_reform_key(form), match[2]].add(form)
    pairs = set()
    for spellings in variants_by_key.values():
        reformed = [
            form for form in spellings if markers_by_form[form] == {"R"} or form in _HOMOGRAPHS
        ]
        traditional = [
            form for form in spellings if markers_by_form[form] <= {"M", "C"} and form in forms
        ]
        if len(reformed) == 1 and traditional:
            pairs.add((reformed[0], max(sorted(traditional), key=forms.get_zipf)))
    write_reform(REFORM_PATH, pairs)
    print(f"{len(pairs)} pairs")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
