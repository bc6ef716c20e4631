"""The pages and pictures that a command writes."""

import os
import sys
from pathlib import Path

import escale_core
from escale_core.play import phrase, system_cause


def check_outputs(as_json: bool, *targets: str | None) -> None:
    """Refuse what cannot be written, before any work is done or anything else is written."""
    files = [target for target in targets if target is not None and target != "-"]
    if len({os.path.normcase(os.path.realpath(file)) for file in files}) < len(files):
        raise escale_core.SetupError(phrase("each result needs a file of its own"))
    if as_json + targets.count("-") > 1:
        raise escale_core.SetupError(phrase("only one result can go to standard output"))
    for file in files:
        _check_file(file)


def write_output(target: str, text: str) -> None:
    """Write a page or picture, but never over a record."""
    if target == "-":
        sys.stdout.buffer.write(text.encode())
    else:
        _check_file(target)
        escale_core.write_atomically(target, text)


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
