import codecs
import errno
import os
import stat

import pytest
from hypothesis import given
from hypothesis import strategies as st

from motjuste import MotjusteError
from motjuste.documents import (
    UnencodableError,
    create_document,
    decode_text,
    file_reader,
    open_document,
    parse_document,
    write_atomically,
)

ENCODINGS = [
    ("utf-8", b""),
    ("utf-8", codecs.BOM_UTF8),
    ("utf-16-le", codecs.BOM_UTF16_LE),
    ("utf-16-be", codecs.BOM_UTF16_BE),
    ("cp1252", b""),
]


@pytest.mark.parametrize(("encoding", "bom"), ENCODINGS)
@pytest.mark.parametrize(
    "text", ["où?", "Été", "…", "é", "à ça", "« Cœur\xa0! »", "coding: ascii é"]
)
def test_short_french_text_is_decoded_in_every_encoding(text, encoding, bom):
    assert decode_text(bom + text.encode(encoding)) == text


@pytest.mark.parametrize(("encoding", "bom"), ENCODINGS)
def test_edit_preserves_encoding_and_line_endings(encoding, bom):
    source = "L’été\xa0!\r\nla maison\nau bord\rde l’eau\r\nfin"
    document = parse_document(bom + source.encode(encoding), "a.txt")
    assert document.text == "L’été\xa0!\nla maison\nau bord\nde l’eau\nfin"
    saved = document.encode("Titre\n" + document.text.replace("maison", "demeure"))
    assert saved == bom + ("Titre\r\n" + source.replace("maison", "demeure")).encode(encoding)


@given(st.text("ae\u0301 \xa0\r\n\u2028😀"), st.text("ae \n", max_size=5), st.data())
def test_any_text_round_trips_with_and_without_edits(source, typed, data):
    document = parse_document(source.encode(), "a.md")
    assert document.encode(document.text) == source.encode()
    start = data.draw(st.integers(0, len(document.text)))
    edited_text = (
        document.text[:start] + typed + document.text[start + data.draw(st.integers(0, 4)) :]
    )
    assert parse_document(document.encode(edited_text), "a.md").text == edited_text


@pytest.mark.parametrize(
    ("data", "line"),
    [
        ("l’an\r\n\r\n".encode() + b"caf\xe9 noir", 3),
        (b"\xe9t\xe9\n" + "déjà".encode(), 1),
        ("un\ncafé".encode()[:-1], 2),
        ("un\rl’".encode()[:-1], 2),
        (codecs.BOM_UTF8 + b"caf\xe9", 1),
        ("“a”\n".encode() + b"\xff", 2),
    ],
)
def test_an_invalid_utf8_byte_is_refused_with_its_line(data, line):
    with pytest.raises(MotjusteError, match=f"a.txt, line {line}: byte 0x.. is invalid in UTF-8"):
        parse_document(data, "a.txt")


@pytest.mark.parametrize("text", ["«\xa0été\xa0»", "ÉTÉ\xa0!", "voilà…»", "ÂGE", "café"])
def test_windows_1252_that_resembles_utf8_is_still_read(text):
    assert decode_text(f"à {text}".encode("cp1252")) == f"à {text}"


def test_a_new_document_is_utf8():
    assert create_document().encode("ſ\n") == "ſ\n".encode()


def test_unencodable_character_is_reported_and_can_be_saved_as_utf8():
    document = parse_document("été\r\nest".encode("cp1252"), "a.txt")
    with pytest.raises(UnencodableError, match=r"“ſ” \(line 2\)"):
        document.encode("été\neſt")
    assert document.as_utf8().encode("été\neſt") == "été\r\neſt".encode()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (None, "does not exist"),
        (b"PK\x03\x04\0\0", "not text"),
        (b"a" * (2**20 + 1), "larger than"),
    ],
    ids=["missing", "binary", "oversized"],
)
def test_open_error_names_the_file_and_the_cause(tmp_path, monkeypatch, data, message):
    monkeypatch.setattr(file_reader, "MAX_FILE_SIZE_MB", 1)
    if data:
        (tmp_path / "a.txt").write_bytes(data)
    with pytest.raises(MotjusteError, match=f"a.txt.*{message}"):
        open_document(tmp_path / "a.txt")


def test_opening_a_directory_raises(tmp_path):
    with pytest.raises(MotjusteError, match="cannot be read"):
        open_document(tmp_path)


@pytest.mark.skipif(os.name == "nt", reason="POSIX links and permissions")
def test_saving_keeps_permissions_and_symbolic_links(tmp_path):
    target, link = tmp_path / "real.txt", tmp_path / "link.txt"
    target.write_text("old")
    target.chmod(0o640)
    link.symlink_to(target)
    write_atomically(link, b"new")
    assert (link.is_symlink(), target.read_text()) == (True, "new")
    assert stat.S_IMODE(target.stat().st_mode) == 0o640


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS, errno.EACCES])
def test_failed_save_reports_the_cause_and_leaves_only_the_old_file(tmp_path, monkeypatch, code):
    def raise_os_error(_):
        raise OSError(code, os.strerror(code))

    path = tmp_path / "a.txt"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", raise_os_error)
    with pytest.raises(MotjusteError, match=os.strerror(code)):
        write_atomically(path, b"new")
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")
