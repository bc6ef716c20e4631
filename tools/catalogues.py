"""Bring each language's `.po` file up to date with the source of every package, and compile it."""

import ast
import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, mofile, pofile

PACKAGES = Path(__file__).parents[1] / "packages"
CATALOGUES = {
    path.parts[-3]: path for path in PACKAGES.glob("*/src/*/locale/*/LC_MESSAGES/escale_core.po")
}


def marked(source: str) -> Iterator[str | tuple[str, str]]:
    """Found in the syntax tree, since Babel's extractor misses calls inside f-strings."""
    for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
        name = ast.unparse(call.func).rpartition(".")[2]
        texts = [arg.value for arg in call.args if isinstance(arg, ast.Constant)]
        if texts and name in ("say", "_say", "later", "phrase", "plural"):
            yield (texts[0], texts[1]) if name == "plural" else texts[0]


def messages() -> set[str | tuple[str, str]]:
    """What must be translated."""
    sources = (path.read_text("utf-8") for path in PACKAGES.glob("*/src/**/*.py"))
    return {message for source in sources for message in marked(source)}


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file)


def compiled(catalogue: Catalog) -> bytes:
    stream = io.BytesIO()
    mofile.write_mo(stream, catalogue)
    return stream.getvalue()


def main() -> None:
    template = Catalog()
    for message in messages():
        template.add(message)
    for code, path in CATALOGUES.items():
        catalogue = read(path)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:  # Sorted, so that moving code changes nothing here.
            pofile.write_po(file, catalogue, width=100, ignore_obsolete=True, sort_output=True)
        path.with_suffix(".mo").write_bytes(compiled(catalogue))
        missing = [
            message.id
            for message in catalogue
            if message.id and not all(message.string if message.pluralizable else [message.string])
        ]
        print(f"{code}: {len(catalogue)} messages, {len(missing)} to translate", *missing, sep="\n")


if __name__ == "__main__":
    main()
