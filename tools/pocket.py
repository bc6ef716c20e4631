"""Build the pocket game: a folder of static files, from the installed packages and Pyodide."""

import argparse
import base64
import contextlib
import hashlib
import html
import http.server
import io
import json
import re
import shutil
import subprocess
import sysconfig
import tempfile
import zipfile
from collections.abc import Iterator
from functools import partial
from importlib import import_module, metadata
from pathlib import Path

from PIL import Image, ImageDraw

from escale_core.display import Language
from escale_web.page import assets

HERE = Path(__file__).parent
PYODIDE = HERE.parent / "packages/escale-web/node_modules/pyodide"
# Each distribution that the game imports, with its modules.
LIBRARIES = {
    "attrs": ["attr", "attrs"],
    "cattrs": ["cattrs"],
    "platformdirs": ["platformdirs"],
    "pluggy": ["pluggy"],
    "typing_extensions": ["typing_extensions"],
}
# The page has the faces and the sounds, and nothing in a browser imports the rest.
_LEFT_OUT = re.compile(
    r"escale_core/(fast|pictures|rl|play/drawing|display/_assets/(faces|sounds))/|__pycache__|\.(pyi|po)$"
)
_BIG = "pyodide.asm.wasm", "python_stdlib.zip", "escale.zip", "pyodide-lock.json"
_ICONS = 180, 192, 512
_NIGHT = "#14304a"
Files = dict[str, bytes]


def build(folder: Path) -> None:
    """Write the folder, in place of any that is there."""
    if not PYODIDE.exists() or not shutil.which("node"):
        raise SystemExit("This needs Node, and `npm install` in packages/escale-web.")
    files = {**dict(_page()), **assets.made(), **_python(), "licences.txt": _licences()}
    files |= {f"icon-{size}.png": _icon(size) for size in _ICONS}
    files |= {"manifest.json": _manifest(), "index.html": _index(files)}
    finish(folder, files)


def finish(folder: Path, files: Files) -> None:
    """Write these files, and the service worker that keeps exactly them."""
    hashes = {
        path: f"sha256-{base64.b64encode(hashlib.sha256(files[path]).digest()).decode()}"
        for path in sorted(files)
    }
    version = hashlib.sha256(json.dumps(hashes).encode()).hexdigest()[:16]
    script = (assets.STATIC / "pocket/service-worker.js").read_text("utf-8")
    script = _replace(script, 'JSON.parse("{}")', json.dumps({"version": version, "files": hashes}))
    shutil.rmtree(folder, ignore_errors=True)
    for path, content in (files | {"service-worker.js": script.encode()}).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)


def _replace(text: str, old: str, new: str) -> str:
    assert old in text, old
    return text.replace(old, new)


def _page() -> Iterator[tuple[str, bytes]]:
    """The styles and pictures, and the scripts that the pocket game imports."""
    wanted = {*assets.STATIC.rglob("*.css"), *assets.STATIC.rglob("*.svg")}
    for file in wanted | _imported("pocket/main.js") | _imported("pocket/worker.js"):
        yield f"static/{file.relative_to(assets.STATIC).as_posix()}", file.read_bytes()


def _imported(script: str) -> set[Path]:
    found, waiting = set(), [(assets.STATIC / script).resolve()]
    while waiting:
        if (file := waiting.pop()) not in found:
            found.add(file)
            names = re.findall(r'^(?:import .*|\}) from "(.+)";', file.read_text("utf-8"), re.M)
            waiting += ((file.parent / name).resolve() for name in names)
    return found


def _index(files: Files) -> bytes:
    page = assets.index(Language("en"), base="")
    sizes = {f"python/{name}": len(files[f"python/{name}"]) for name in _BIG}
    scripts = sorted(
        file.relative_to(assets.STATIC).as_posix() for file in _imported("pocket/main.js")
    )
    links = [
        '<link rel="manifest" href="manifest.json">',
        '<link rel="apple-touch-icon" href="icon-180.png">',
        '<link rel="stylesheet" href="static/pocket/pocket.css">',
        *(f'<link rel="modulepreload" href="static/{script}">' for script in scripts),
        '<script type="module" src="static/pocket/main.js">',
    ]
    page = _replace(page, '<script type="module" src="static/main.js">', "\n    ".join(links))
    page = _replace(page, '    <base href="">\n', "")
    return _replace(
        page, "<html ", f'<html data-sizes="{html.escape(json.dumps(sizes))}" '
    ).encode()


def _manifest() -> bytes:
    icons = [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
        for size in _ICONS[1:]
        for use in ("any", "maskable")
    ]
    names = {"name": "Escale", "short_name": "Escale", "start_url": "./", "scope": "./"}
    look = {"display": "standalone", "background_color": _NIGHT, "theme_color": _NIGHT}
    return json.dumps(names | look | {"icons": icons}, indent=1).encode()


def _icon(size: int) -> bytes:
    """The boat of `icon.svg`, inside the circle that a phone may cut out."""
    picture = Image.new("RGB", (1024, 1024), "#173f4a")

    def curve(*points: complex) -> list[complex]:
        a, b, c = points
        return [
            (1 - t) ** 2 * a + 2 * t * (1 - t) * b + t * t * c for t in (n / 24 for n in range(25))
        ]

    shapes = {
        "#f3e8cf": [30 + 41j, *curve(13 + 41j, 18 + 22j, 30 + 9j)],
        "#d9480f": [34 + 41j, *curve(34 + 15j, 45 + 26j, 50 + 41j)],
        "#e6c48e": [11 + 44j, 53 + 44j, 45 + 54j, 19 + 54j],
    }
    for colour, points in shapes.items():
        corners = [(512 + 13 * (p.real - 32), 512 + 13 * (p.imag - 32)) for p in points]
        ImageDraw.Draw(picture).polygon(corners, colour)
    picture.resize((size, size), Image.Resampling.LANCZOS).save(stream := io.BytesIO(), "png")
    return stream.getvalue()


def _python() -> Files:
    """Pyodide, and our packages. Its scripts end in .js, since a host may not know .mjs."""
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    files = {
        "pyodide.js": (PYODIDE / "pyodide.mjs").read_bytes(),
        "pyodide.asm.js": (PYODIDE / "pyodide.asm.mjs").read_bytes(),
        "pyodide.asm.wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        "pyodide-lock.json": json.dumps(lock).encode(),
    }
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        with zipfile.ZipFile(work / "sources.zip", "w") as archive:
            for module in ("escale_core", *(m for each in LIBRARIES.values() for m in each)):
                for path, file in _files_of(module):
                    archive.writestr(path, file.read_bytes())
        shutil.copy(HERE / "pocket_compile.py", work)
        subprocess.run(["node", HERE / "pocket_compile.mjs", PYODIDE, work], check=True)
        files |= {name: (work / name).read_bytes() for name in ("python_stdlib.zip", "escale.zip")}
    return {f"python/{name}": content for name, content in files.items()}


def _files_of(module: str) -> Iterator[tuple[str, Path]]:
    top = Path(str(import_module(module).__file__))
    top = top.parent if top.name == "__init__.py" else top
    for file in sorted(top.rglob("*")) if top.is_dir() else [top]:
        path = file.relative_to(top.parent).as_posix()
        if file.is_file() and not _LEFT_OUT.search(path):
            yield path, file


def _licences() -> bytes:
    version = json.loads((PYODIDE / "package.json").read_bytes())["version"]
    parts = [
        "Escale\n\nThe game is not ours. Its rules come from a printed French sheet, put online by "
        "the collectors of Escale à jeux. This folder also holds the following programs.",
        f"Pyodide {version}\n\nIt is under the Mozilla Public License 2.0 "
        "(https://mozilla.org/MPL/2.0/). Its source, with the notices of Emscripten and of the "
        "libraries that are built into it, is at https://github.com/pyodide/pyodide. Parts of "
        "its standard library are compiled here, or left out.",
        f"Python\n\n{_python_licence()}",
    ]
    for name in LIBRARIES:
        found = metadata.distribution(name)
        texts = [f.read_text("utf-8") for f in found.files or () if f.name.startswith("LICEN")]
        assert texts, f"{name} has no licence file"
        parts.append("\n\n".join([f"{name} {found.version}", *texts]))
    # With the mark, a browser reads it as UTF-8 whatever the host says.
    return f"\n\n{'=' * 78}\n\n".join(parts).encode("utf-8-sig")


def _python_licence() -> str:
    library = Path(sysconfig.get_path("stdlib"))
    found = (place / "LICENSE.txt" for place in (library, library.parent))
    return next(file for file in found if file.exists()).read_text("utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--serve", action="store_true", help="then serve it on this computer")
    parser.add_argument("--port", type=int, default=8643)
    options = parser.parse_args()
    build(options.folder)
    print(f"The pocket game is in {options.folder}.")
    if options.serve:
        handler = partial(http.server.SimpleHTTPRequestHandler, directory=options.folder)
        with http.server.ThreadingHTTPServer(("127.0.0.1", options.port), handler) as server:
            print(f"Open http://127.0.0.1:{server.server_port}/ (Ctrl-C stops it).", flush=True)
            with contextlib.suppress(KeyboardInterrupt):
                server.serve_forever()


if __name__ == "__main__":
    main()
