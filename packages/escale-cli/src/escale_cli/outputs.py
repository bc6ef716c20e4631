"""The pages, pictures and rows that a command writes."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

import escale_core
from escale_cli.terminal.streams import is_terminal
from escale_core.play import phrase, system_cause

_WRITERS = {
    "svg": "escale replay --svg",
    "png": "escale replay --png",
    "gif": "escale replay --gif",
    "html": "--html",
    "csv": "escale analyse --csv",
    "json": "--json > FILE",
}
_OTHER_FORMATS = "avif bmp doc docx jpeg jpg mov mp4 ods odt pdf tif tiff webm webp xls xlsx zip"


def check_outputs(printed: int, **targets: str | None) -> None:
    """Refuse what cannot be written, before any work is done or anything else is written.

    `printed` counts the results that always go to standard output. `targets` are by format.
    """
    files = {kind: file for kind, file in targets.items() if file is not None and file != "-"}
    if len({os.path.normcase(os.path.realpath(file)) for file in files.values()}) < len(files):
        raise escale_core.SetupError(phrase("each result needs a file of its own"))
    if printed + list(targets.values()).count("-") > 1:
        raise escale_core.SetupError(phrase("only one result can go to standard output"))
    for kind, target in targets.items():
        if target == "-" and kind in ("png", "gif") and is_terminal(sys.stdout):
            raise escale_core.SetupError(
                phrase("a terminal cannot show a picture: give --{kind} a file's name", kind=kind)
            )
    for kind, file in files.items():
        _check_ending(file, kind)
        _check_file(file)


def write_output(target: str, content: str | bytes | Iterator[bytes]) -> None:
    """Write a result, but never over a record."""
    if target != "-":
        _check_file(target)
        escale_core.write_atomically(target, content)
    elif isinstance(content, Iterator):
        sys.stdout.buffer.writelines(content)
    else:
        sys.stdout.buffer.write(content.encode() if isinstance(content, str) else content)


def _check_ending(file: str, kind: str) -> None:
    ending = Path(file).suffix.lower().removeprefix(".")
    ending = "html" if ending == "htm" else ending
    if ending != kind and ending in _WRITERS:
        raise escale_core.SetupError(
            phrase(
                "--{kind} cannot write {path}: end the name in .{kind}, or use {other}",
                kind=kind, path=file, other=_WRITERS[ending],
            )
        )  # fmt: skip
    if ending in _OTHER_FORMATS.split():
        raise escale_core.SetupError(
            phrase("--{kind} cannot write {path}: end the name in .{kind}", kind=kind, path=file)
        )


def _check_file(target: str) -> None:
    path = Path(target)
    try:
        try:
            path.stat()
        except FileNotFoundError:
            path.parent.stat()
        if path.is_dir():
            raise escale_core.SaveError(phrase("cannot save {path}: it is a folder", path=target))
        if path.is_file() and _is_a_record(path):
            raise escale_core.SetupError(
                phrase("{path} is a game's record: choose another name for the output", path=target)
            )
    except OSError as error:
        raise escale_core.SaveError(
            phrase("cannot save {path}: {cause}", path=target, cause=system_cause(error))
        ) from error


def _is_a_record(path: Path) -> bool:
    """Whether the file looks like a record, even a damaged one or one in UTF-16."""
    with path.open("rb") as file:
        start = file.read(1 << 18).replace(b"\0", b"")
    return path.name.endswith(".jsonl") or b'"game_started"' in start
