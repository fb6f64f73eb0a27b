"""NOTICE gives the sources and the licence of each shipped data file."""

import re
from fnmatch import fnmatch
from pathlib import Path

from motjuste_resources import RESOURCE_DIRECTORY

NOTICE_TEXT = (Path(__file__).parents[2] / "NOTICE").read_text("utf-8")
# A section counts only if it has a licence and a source.
FILE_PATTERNS = [
    pattern
    for lines in re.findall(
        r"((?:^Files: .+\n)+)Licence: .+\n(?:.+\n)*?- ", NOTICE_TEXT, re.MULTILINE
    )
    for pattern in lines.replace("Files:", "").split()
]
DATA_FILES = [
    path.relative_to(RESOURCE_DIRECTORY).as_posix()
    for path in RESOURCE_DIRECTORY.rglob("*")
    if path.is_file() and not path.name.startswith(".")
    if path.suffix not in (".py", ".pyc", ".typed") and not path.parent.name.endswith("licences")
]


def test_each_data_file_is_listed_once():
    counts = {name: sum(fnmatch(name, pattern) for pattern in FILE_PATTERNS) for name in DATA_FILES}
    assert counts == dict.fromkeys(DATA_FILES, 1)


def test_each_listed_file_is_shipped():
    assert FILE_PATTERNS
    assert [
        pattern
        for pattern in FILE_PATTERNS
        if not any(fnmatch(name, pattern) for name in DATA_FILES)
    ] == []
