"""Validate the sense dictionary. usage: validate_dictionary.py [FILE]..."""

import sys
from pathlib import Path

from motjuste.lexicon.sense_format import SenseFormatError
from sense_dictionary.source import list_source_files, read_source
from sense_dictionary.validation import DictionaryValidator


def main(paths: list[Path]) -> int:
    """Print the errors in `paths`, or in the whole dictionary, and return the exit status."""
    try:
        source = read_source(paths or list_source_files())
    except SenseFormatError as error:
        print(error)
        return 1
    errors = list(DictionaryValidator(source).find_errors())
    print(*errors, f"{len(source.entries)} entries, {len(errors)} errors", sep="\n")
    return int(bool(errors))


if __name__ == "__main__":
    sys.exit(main([Path(argument) for argument in sys.argv[1:]]))
