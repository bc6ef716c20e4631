"""A file that is packed, or mixes encodings, is refused with its true cause."""

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile
import zlib
from pathlib import Path

import pytest
from games import THREE

import escale_core as core

DATA = THREE.read_bytes()
LINES = DATA.decode().splitlines(keepends=True)
HEAD, TAIL = "".join(LINES[:4]), "".join(LINES[4:6])


def refusal(data):
    with pytest.raises(core.MalformedError) as caught:
        core.loads(data, source="game")
    return str(caught.value)


def zipped(data):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("game.jsonl", data)
    return stream.getvalue()


def tarred(data):
    member = tarfile.TarInfo("game.jsonl")
    member.size = len(data)
    with tarfile.open(fileobj=(stream := io.BytesIO()), mode="w") as archive:
        archive.addfile(member, io.BytesIO(data))
    return stream.getvalue()


PACKERS = {
    "gzip": gzip.compress,
    "bzip2": bz2.compress,
    "xz": lzma.compress,
    "lzma": lambda data: lzma.compress(data, lzma.FORMAT_ALONE),
    "zlib": zlib.compress,
    "zip": zipped,
    "tar": tarred,
}


@pytest.mark.parametrize("name", PACKERS)
def test_a_packed_record_is_named_as_such(name):
    assert refusal(PACKERS[name](DATA)) == f"game: this file is packed with {name}: unpack it first"


def test_a_packed_part_is_named_as_such():
    assert refusal(HEAD.encode() + gzip.compress(DATA)).startswith("game:5: data packed with gzip")


@pytest.mark.parametrize(
    ("first", "second"),
    [("utf-8", other) for other in ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be")]
    + [("utf-8-sig", "utf-16-le"), ("utf-16", "utf-8"), ("utf-16", "utf-8-sig")]
    + [("utf-32", "utf-8")],
)
@pytest.mark.parametrize("ending", ["", " ", "\r\n"])
def test_a_change_of_encoding_is_named_with_its_line(first, second, ending):
    one, other = (name.upper()[:6].rstrip("-") for name in (first, second))
    message = refusal(HEAD.encode(first) + (TAIL + ending).encode(second))
    assert message.startswith(f"game:5: the file changes from {one} to {other} here")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_wide_encoding_with_no_bom_is_named(encoding):
    assert f"looks like {encoding[:6].upper()} with no BOM" in refusal(HEAD.encode(encoding))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_two_joined_files_are_named(encoding):
    assert "game:5: a second BOM" in refusal(HEAD.encode(encoding) + TAIL.encode(encoding))


def test_a_gap_of_zeros_is_named():
    assert "game:5: the file has a gap of zero" in refusal(f"{HEAD}{chr(0) * 50}{TAIL}".encode())


@pytest.mark.parametrize(
    ("name", "cause"),
    [("packed.jsonl.gz", "packed with gzip"), ("utf16-appended.jsonl", ":9: the file changes")],
)
def test_files_as_other_programs_wrote_them(name, cause):
    with pytest.raises(core.MalformedError, match=cause):
        core.load(Path(__file__).parent / "damaged" / name)
