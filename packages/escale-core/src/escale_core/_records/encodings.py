"""Tells what is wrong with bytes that are packed, or not all in one encoding."""

import codecs
import re

from escale_core._errors import phrase

_BOMS = {
    codecs.BOM_UTF32_LE: "UTF-32-LE",  # Before UTF-16's, with which it begins.
    codecs.BOM_UTF32_BE: "UTF-32-BE",
    codecs.BOM_UTF16_LE: "UTF-16-LE",
    codecs.BOM_UTF16_BE: "UTF-16-BE",
    codecs.BOM_UTF8: "UTF-8",
}
_PACKED = {
    "gzip": rb"\x1f\x8b",
    "zip": rb"PK(\x03\x04|\x05\x06)",
    "bzip2": rb"BZh[1-9]",
    "xz": rb"\xfd7zXZ\0",
    "lzma": rb"\x5d\0\0",
    "Zstandard": rb"\x28\xb5\x2f\xfd",
    "LZ4": rb"\x04\x22\x4d\x18",
    "7-Zip": rb"7z\xbc\xaf\x27\x1c",
    "RAR": rb"Rar!\x1a\x07",
    "zlib": rb"\x78[\x01\x9c\xda]",
    "tar": rb"(?s:.{256})\0ustar",
}
# How JSON looks in each encoding: its punctuation and keys are all ASCII.
_LOOKS = {
    "UTF-32": rb"\0{0,3}[\t-~]\0\0\0[\t-~]|\xff\xfe\0\0|\0\0\xfe\xff",
    "UTF-16": rb"([\t-~]\0){2}|\0[\t-~]\0|\xff\xfe|\xfe\xff",
    "UTF-8": rb'\{\s*"[a-z]{4}|\xef\xbb\xbf',
}


def split_bom(data: bytes) -> tuple[str, int]:
    """The encoding that the data's byte order mark names, else UTF-8; and the mark's length."""
    marks = ((name, len(bom)) for bom, name in _BOMS.items() if data.startswith(bom))
    return next(marks, ("UTF-8", 0))


def plain_name(encoding: str) -> str:
    """An encoding's name without its byte order."""
    return encoding.removesuffix("-LE").removesuffix("-BE")


def packing(data: bytes) -> str | None:
    """The name of the archive or compressed format that the data begins with, if any."""
    return next((name for name, start in _PACKED.items() if re.match(start, data)), None)


def diagnose(data: bytes, offset: int) -> str | None:
    """Why the event at `offset` cannot be read, if its bytes are of another kind."""
    encoding, bom = split_bom(data)
    encoding, start = plain_name(encoding), data[offset : offset + 16]
    if packed := packing(start):
        return phrase("data packed with {packed} was added here: unpack that part", packed=packed)
    found = next((name for name, look in _LOOKS.items() if re.match(look, start)), encoding)
    if found != encoding and offset <= 1 and not bom:
        return phrase("this looks like {found} with no BOM: save the file as UTF-8", found=found)
    if found != encoding:
        return phrase(
            "the file changes from {encoding} to {found} here, as when lines are "
            "added with >> in PowerShell or cmd: write all of it in one encoding",
            encoding=encoding,
            found=found,
        )
    if start.startswith(tuple(_BOMS)):
        return phrase("a second BOM stands here, as when two files are joined: remove it")
    if start.startswith(b"\0\0\0\0"):
        return phrase(
            "the file has a gap of zero bytes here, as after a power cut or a failed copy"
        )
    return None
