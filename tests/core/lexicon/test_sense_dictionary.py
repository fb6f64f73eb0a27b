from zipfile import ZipFile

import pytest

from compile_dictionary import compile_dictionary
from motjuste.lexicon.sense_dictionary import DICTIONARY_DIRECTORY
from sense_dictionary.source import read_source
from sense_dictionary.validation import DictionaryValidator


def test_the_shipped_dictionary_is_valid_and_compiled_from_its_text_files(tmp_path):
    def read_compiled_files(directory):
        # Compressed bytes depend on the version of zlib.
        with ZipFile(directory / "senses.zip") as archive:
            checksums = [member.CRC for member in archive.infolist()]
        return checksums, (directory / "senses.trie").read_bytes()

    compile_dictionary(tmp_path)
    assert read_compiled_files(tmp_path) == read_compiled_files(DICTIONARY_DIRECTORY)


@pytest.mark.parametrize(
    ("header", "sense", "message"),
    [
        ("grand ADJ", "5 | - | de haute taille | vaste | | Il est [grand].", None),
        ("grand ADJ", "5 | - | de haute taille | vastte | | Il est [grand].", "not a known ADJ"),
        ("grand ADJ", "5 | - | de haute taille | maison | | Il est grand.", "no bracketed form"),
        ("grand ADJ", "5 | - | de haute taille | vaste | | Il est [vaste].", "no bracketed form"),
        ("grand ADJ", "5 | - | de haute taille | taille | | Il est [grand].", "not a known ADJ"),
        ("grand ADJ", "5 | - | de haute taille | petit | | Il est [grand].", "is an antonym"),
        ("grand ADJ | bas", "5 | - | de haute taille | bas | | Il est [grand].", "is an antonym"),
        ("lever VERB", "5 | ~ N | mettre plus haut | se lever | | Il [lève] tout.", "the headword"),
        ("grand ADJ", "5 | se ~ | de haute taille | vaste | | Il est [grand].", "invalid markers"),
    ],
)
def test_the_validator_names_each_error(tmp_path, header, sense, message):
    path = tmp_path / "g.txt"
    path.write_text(f"# {header}\n{sense}\n", "utf-8")
    errors = list(DictionaryValidator(read_source([path])).find_errors())
    assert any(message in error for error in errors) if message else errors == []
