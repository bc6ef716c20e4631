"""Run by pocket.py under Pyodide, whose bytecode is its own: compile what the game imports.

A phone would otherwise compile it at every start. Modules that a trial game does not import stay
as source, which is smaller, and those that no game can need are left out.
"""

import importlib.util
import json
import marshal
import sys
import zipfile

_NEVER = (
    *("_pyrepl/", "ctypes/", "email/mime/", "http/", "multiprocessing/", "pydoc", "sqlite3/"),
    *("unittest/", "wsgiref/", "xml/", "xmlrpc/", "doctest", "pdb", "_pydecimal", "__phello__/"),
)


def try_the_game() -> None:
    from escale_core.play.pocket.pocket import Pocket

    pocket = Pocket("{}")

    def ask(what: str, **fields: object) -> object:
        return json.loads(pocket.answer(json.dumps(["fr", what, fields])))["result"]

    ask("home")
    record = ask("table", seats=["easy", "expert"], options={"discs": 1})
    ask("play", record=record, still=True)
    while (
        "over" not in (frame := ask("frame", seconds=60, paused=False, inputs=[]))
        or not frame["over"]
    ):
        pass
    ask("podium", record=record)
    ask("sheet", record=record, name="review")
    ask("drill", still=False)


def rewrite(source: str, target: str) -> None:
    used = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            data = old.read(name)
            if f"{source}/{name}" in used:
                code = compile(data, name, "exec", dont_inherit=True)
                unchecked = (1).to_bytes(4, "little") + bytes(8)
                name, data = (
                    f"{name}c",
                    importlib.util.MAGIC_NUMBER + unchecked + marshal.dumps(code),
                )
            elif name.startswith(_NEVER):
                continue
            new.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)


sys.dont_write_bytecode = True
(library,) = (path for path in sys.path if path.endswith(".zip"))
sys.path.insert(0, "/work/sources.zip")
try_the_game()
rewrite(library, "/work/python_stdlib.zip")
rewrite("/work/sources.zip", "/work/escale.zip")
