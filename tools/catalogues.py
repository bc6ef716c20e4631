"""Bring each package's `.po` files up to date with its source, and compile them.

Name packages, such as `escale_tk`, to update only those.
"""

import ast
import io
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, mofile, pofile

PACKAGES = sorted(Path(__file__).parents[1].glob("packages/*/src/escale_*"))


def marked(source: str) -> Iterator[str | tuple[str, str]]:
    """Found in the syntax tree, since Babel's extractor misses calls inside f-strings."""
    for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
        name = ast.unparse(call.func).rpartition(".")[2]
        texts = [arg.value for arg in call.args if isinstance(arg, ast.Constant)]
        if texts and name in ("say", "_say", "later", "phrase", "plural"):
            yield (texts[0], texts[1]) if name == "plural" else texts[0]


def messages(package: Path) -> list[str | tuple[str, str]]:
    """What a package must translate. Front-ends fall back on the core's catalogue."""
    sources = (path.read_text("utf-8") for path in sorted(package.rglob("*.py")))
    found = dict.fromkeys(message for source in sources for message in marked(source))
    if package.name == "escale_core":
        return list(found)
    shared = messages(next(other for other in PACKAGES if other.name == "escale_core"))
    return [message for message in found if message not in shared]


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file)


def compiled(catalogue: Catalog) -> bytes:
    stream = io.BytesIO()
    mofile.write_mo(stream, catalogue)
    return stream.getvalue()


def main() -> None:
    for package in (p for p in PACKAGES if p.name in sys.argv[1:] or not sys.argv[1:]):
        for path in package.glob("locale/*/LC_MESSAGES/*.po"):
            catalogue, template = read(path), Catalog()
            for message in messages(package):
                template.add(message)
            catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
            with path.open("wb") as file:
                pofile.write_po(file, catalogue, width=100, ignore_obsolete=True)
            path.with_suffix(".mo").write_bytes(compiled(catalogue))
            missing = sum(not message.string for message in catalogue if message.id)
            print(f"{path.name}: {len(catalogue)} messages, {missing} to translate")


if __name__ == "__main__":
    main()
