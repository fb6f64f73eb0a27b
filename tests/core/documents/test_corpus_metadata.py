"""The files of a metadata table are named as a directory listing names them."""

from itertools import product
from unicodedata import normalize

import pytest

from motjuste.documents.corpus_metadata import read_metadata


@pytest.mark.parametrize("forms", list(product(["NFC", "NFD"], repeat=3)))
def test_a_file_has_the_unicode_form_of_its_listing(tmp_path, forms):
    directory_name, file_name, cell = map(normalize, forms, ["été", "Léry.txt", "été/Léry.txt"])
    (tmp_path / directory_name).mkdir()
    (tmp_path / directory_name / file_name).touch()
    (table_path := tmp_path / "metadata.tsv").write_text(
        f"file\tyear\tlicence\n{cell}\t1578\tCC0\n", "utf-8"
    )
    [source] = read_metadata(table_path, tmp_path)
    assert [tmp_path / source.file] == list(tmp_path.rglob("*.txt"))
