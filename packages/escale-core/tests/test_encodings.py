"""A file that is packed, or mixes encodings, is refused at its line."""

import bz2
import gzip
import io
import lzma
import re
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
CAUSE = "(it is not JSON text|the byte 0x.. is not UTF-)"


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
def test_a_packed_record_is_not_a_record(name):
    assert re.match(f"game:1: (not an Escale record: )?{CAUSE}", refusal(PACKERS[name](DATA)))


def test_a_packed_part_is_refused_at_its_line():
    assert refusal(HEAD.encode() + gzip.compress(DATA)) == "game:5: it is not JSON text"


@pytest.mark.parametrize(
    ("first", "second"),
    [("utf-8", other) for other in ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be")]
    + [("utf-8-sig", "utf-16-le"), ("utf-16", "utf-8"), ("utf-16", "utf-8-sig")]
    + [("utf-32", "utf-8")],
)
@pytest.mark.parametrize("ending", ["", " ", "\r\n"])
def test_a_change_of_encoding_is_refused_at_its_line(first, second, ending):
    message = refusal(HEAD.encode(first) + (TAIL + ending).encode(second))
    assert re.match(f"game:5: {CAUSE}", message)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"])
def test_a_wide_encoding_is_read_with_or_without_a_bom(encoding):
    assert core.loads(DATA.decode().encode(encoding)).events == core.loads(DATA).events


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_two_joined_files_are_refused_where_they_meet(encoding):
    assert refusal(HEAD.encode(encoding) + TAIL.encode(encoding)) == "game:5: it is not JSON text"


def test_a_gap_of_zeros_is_refused_at_its_line():
    assert refusal(f"{HEAD}{chr(0) * 50}{TAIL}".encode()) == "game:5: it is not JSON text"


@pytest.mark.parametrize(("name", "line"), [("packed.jsonl.gz", 1), ("utf16-appended.jsonl", 9)])
def test_files_as_other_programs_wrote_them(name, line):
    with pytest.raises(core.MalformedError, match=f":{line}: .*{CAUSE}"):
        core.load(Path(__file__).parent / "damaged" / name)
