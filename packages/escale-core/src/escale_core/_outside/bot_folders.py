"""Gives each bot the modules beside its own file.

Python keeps one module for each name, so two bots that both `import tuning` would share the
first one's. Here each folder is a package, named after its path, and the `import` statement of
its modules looks in that package first. Since the name says where the folder is, another process
can import a bot's module too, as `pickle` and `multiprocessing` need.

A library that imports on a bot's behalf, as `pickle.load` does, knows only the plain names. So a
folder lends those, and is on `sys.path`, but only while its bot is running.
"""

import builtins
import contextlib
import importlib
import os
import re
import sys
import threading
import traceback
import zlib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any
from urllib.parse import quote, unquote_to_bytes

from escale_core._errors import locate, phrase
from escale_core._hosting.outside import checksums

__path__: list[str] = []  # Makes this module the parent of the folders' packages.
_PREFIX = f"{__name__}."
_ESCAPED_PY = "%2Epy"
_FOLDER_IN_A_NAME = re.compile(re.escape(_PREFIX) + r"[^.\s]+\.")


def import_file(path: Path) -> ModuleType:
    """Import a Python file, once for each process. `path` must be resolved."""
    # The plain name is the one that the files beside it use, unless a folder has it too.
    plain = "." not in path.stem and not path.with_suffix("").is_dir()
    importlib.invalidate_caches()
    name = path.stem if plain else _escape(path.name)
    return importlib.import_module(f"{_PREFIX}{_escape(str(path.parent))}.{name}")


def bots_fault(error: BaseException) -> str:
    """What went wrong in a bot's own code, and where."""
    cause = _FOLDER_IN_A_NAME.sub("", locate(error))
    if (name := _lost_neighbour(error)) is None:
        return cause
    return phrase(
        "{cause}. Python has a module called {name}, which is imported in place of the one "
        "beside the bot's file: rename yours",
        cause=cause,
        name=name,
    )


def _lost_neighbour(error: BaseException) -> str | None:
    """The name of a module beside a bot's file, if the error comes of getting Python's instead."""
    if isinstance(error, AttributeError) and isinstance(error.obj, ModuleType):
        name = error.obj.__name__
    elif isinstance(error, ImportError) and error.name:
        name = error.name.partition(".")[0]
    else:
        return None
    frames = traceback.walk_tb(error.__traceback__)
    folders = filter(None, (_folder_in(str(f.f_globals.get("__name__"))) for f, _ in frames))
    beside = PathFinder.find_spec(name, [folder.path for folder in folders])
    return name if name in sys.stdlib_module_names and beside is not None else None


def _folder_in(module: str) -> "_Folder | None":
    """The folder that a module's name leads to, if it is a bot's."""
    inner = module.removeprefix(_PREFIX)
    return None if inner == module else _folder(inner.partition(".")[0])


def _escape(path: str) -> str:
    """A path as one part of a module's name, in which there can be no dot."""
    return quote(os.fsencode(path), safe="/").replace(".", "%2E")


def _unescape(name: str) -> str:
    return os.fsdecode(unquote_to_bytes(name))


class _Folder:
    """The imports of the modules in one folder."""

    fault = staticmethod(bots_fault)

    def __init__(self, escaped: str) -> None:
        self.path = _unescape(escaped)
        self._package = _PREFIX + escaped
        self._is_own = cache(self._find)
        self._importlib = ModuleType("importlib")
        vars(self._importlib).update(
            import_module=self._import_module,
            __getattr__=lambda name: getattr(importlib, name),
        )
        self.builtins = vars(builtins) | {"__import__": self._import}
        self._plain: set[str] = set()  # The names that its modules have imported each other by.
        self._running = 0
        self._on_path = False
        self._modules_before = 0

    def __enter__(self) -> None:
        with _lending:
            self._running += 1
            for name in self._plain:
                self._lend_name(name)
            if self._running == 1 and self.path not in sys.path:
                sys.path.append(self.path)
                self._on_path, self._modules_before = True, len(sys.modules)

    def __exit__(self, *exception: object) -> None:
        with _lending:
            self._running -= 1
            if self._running:
                return
            if self._on_path:
                self._on_path = False
                with contextlib.suppress(ValueError):
                    sys.path.remove(self.path)
                if len(sys.modules) != self._modules_before:
                    self._adopt_strays()
            for name in self._plain:
                if sys.modules.get(name) is sys.modules.get(f"{self._package}.{name}"):
                    sys.modules.pop(name, None)

    def _adopt_strays(self) -> None:
        """Take into the package the modules that a library has found here by `sys.path`."""
        for name, module in list(sys.modules.items())[self._modules_before :]:
            top = sys.modules.get(name.partition(".")[0])
            if not name.startswith(_PREFIX) and not _is_lent(name) and _lies_in(self.path, top):
                sys.modules.setdefault(f"{self._package}.{name}", module)
                self._plain.add(name)

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,  # noqa: A002 - as `__import__` calls them
        locals: Mapping[str, Any] | None = None,  # noqa: A002
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        top, importer = name.partition(".")[0], globals or {}
        # A bot in torch.py that imports torch means the library.
        is_itself = importer.get("__name__") == f"{self._package}.{top}"
        is_itself = is_itself and "__path__" not in importer
        if level or is_itself or not self._is_own(top):
            module = builtins.__import__(name, globals, locals, fromlist or (), level)
            return self._importlib if module is importlib else module
        module = builtins.__import__(f"{self._package}.{name}", fromlist=fromlist or ["__name__"])
        with _lending:
            self._plain |= {top, name}
            if self._running:
                self._lend_name(top)
                self._lend_name(name)
        return module if fromlist else sys.modules[f"{self._package}.{top}"]

    def _import_module(self, name: str, package: str | None = None) -> ModuleType:
        if self._is_own(name.partition(".")[0]):
            return self._import(name, fromlist=["__name__"])
        return importlib.import_module(name, package)

    def _find(self, name: str) -> bool:
        """Whether `import name` means a module in this folder that the host has not imported."""
        if not name or name in sys.stdlib_module_names or name == "escale_core":
            return False
        if (spec := PathFinder.find_spec(name, [self.path])) is None:
            return False
        if spec.origin is None:  # A folder with no __init__.py gives way to a real package.
            if _is_lent(name):
                return True
            other = find_spec(name)
            return other is None or other.origin is None
        file = getattr(sys.modules.get(name), "__file__", None)
        return _is_lent(name) or not file or os.path.realpath(file) != os.path.realpath(spec.origin)

    def _lend_name(self, name: str) -> None:
        """Let the plain name lead to this folder's module, as a pickled model expects."""
        module = sys.modules.get(f"{self._package}.{name}")
        if module is not None and (name not in sys.modules or _is_lent(name)):
            sys.modules[name] = module


def _lies_in(folder: str, module: ModuleType | None) -> bool:
    """Whether a module or package is directly in a folder."""
    spec = getattr(module, "__spec__", None)
    places = [] if spec is None else spec.submodule_search_locations or [spec.origin or ""]
    return any(Path(place).parent == Path(folder) for place in places)


def _is_lent(name: str) -> bool:
    return getattr(sys.modules.get(name), "__name__", "").startswith(_PREFIX)


_folder = cache(_Folder)
_lending = threading.RLock()


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        folder = _folder_in(module.__name__)
        assert folder is not None
        vars(module).update(__builtins__=folder.builtins, __escale_folder__=folder)
        checksums[self.path] = zlib.crc32(self.get_data(self.path))
        with folder:
            super().exec_module(module)


class _Finder:
    """Finds a folder's package, and the modules in it."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith(_PREFIX):
            return None
        escaped, _, inner = name.removeprefix(_PREFIX).partition(".")
        folder = _folder(escaped).path
        spec: ModuleSpec | None
        if not inner:
            spec = ModuleSpec(name, None, is_package=True)
            spec.submodule_search_locations = [folder]
            return spec
        if inner.endswith(_ESCAPED_PY):
            spec = spec_from_file_location(name, Path(folder, _unescape(inner)))
        else:
            spec = PathFinder.find_spec(name, path)
        if spec is not None and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path)
        return spec


sys.meta_path.insert(0, _Finder())
