"""Write docs/api.md from the signatures and docstrings of escale_core's public modules.

The source is read, not imported, so the page is the same on every Python version.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import griffe

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs/api.md"
WIDTH = 88
INTRODUCTION = """\
<!-- Made from the docstrings by `nox -s api`. Do not edit. -->

# API reference

These names are public, and will keep working in every later release. So will the hooks, the
commands, their flags and their JSON. A module or member whose name starts with `_` is private, as
is all the Python in `escale_core.play`, `escale_cli` and `escale_tk`. `escale_web` has only
the names in its `__all__`: see [In a site](site.md) and the [limits](server.md#limits).
Later releases may add
fields and keys, so make only actions, events, `Rules`, `Board`, `Forgetting`, `Subscription`,
`Timing` and `Scene` by their fields, and let the engine make the other value classes."""
SECTION_TITLES = {"parameters": "Arguments", "other parameters": "Other arguments"}


def public_modules(module: griffe.Module) -> Iterator[griffe.Module]:
    yield module
    for name, member in sorted(module.members.items()):
        if name[0] != "_" and name != "play" and not member.is_alias and member.is_module:
            yield from public_modules(member)


def exports(module: griffe.Module) -> dict[str, griffe.Object]:
    """Return what `__all__` names, except modules, in alphabetical order."""
    if module.exports is None:
        raise SystemExit(f"{module.path} is public, so it needs an __all__")
    members = {name: module[name] for name in sorted(map(str, module.exports), key=str.lower)}
    targets = {name: m.final_target if m.is_alias else m for name, m in members.items()}
    return {name: target for name, target in targets.items() if not target.is_module}


def private_value(name: griffe.ExprName) -> griffe.Expr | str | None:
    """Return what a private alias or constant, such as `Seat`, stands for."""
    try:
        package = name.parent.package
        target = package.modules_collection[name.canonical_path]
        if not (target.is_attribute and target.parent.is_module):
            return None
    except (AttributeError, KeyError, griffe.AliasResolutionError):
        return None  # It is from another library.
    public = any(target.name in module.exports for module in public_modules(package))
    return None if public or isinstance(target.value, griffe.ExprCall) else target.value


def code(expression: griffe.Expr | str) -> str:
    """Write a type or a value as a user would, without private aliases or `Annotated`."""
    if isinstance(expression, str):
        return expression
    if isinstance(expression, griffe.ExprName):
        hidden = expression.name.startswith("_")
        return code(private_value(expression) or ("..." if hidden else expression.name))
    if isinstance(expression, griffe.ExprAttribute) and "escale_core." in expression.canonical_path:
        return code(expression.last)
    if isinstance(expression, griffe.ExprSubscript) and str(expression.left) == "Annotated":
        return code(expression.slice.elements[0])
    return "".join(map(code, expression.iterate(flat=False)))


def declare(name: str, annotation: object, value: object = None) -> str:
    typed = f"{name}: {code(annotation)}" if annotation else name
    return typed if value is None else f"{typed} = {code(value)}"


def call(start: str, words: list[str], end: str = "") -> str:
    """Write a signature on one line if it fits, or else with one parameter on each line."""
    line = f"{start}({', '.join(words)}){end}"
    if len(line) <= WIDTH:
        return line
    return "\n".join([f"{start}(", *(f"    {word}," for word in words), f"){end}"])


def parameters(function: griffe.Function) -> list[str]:
    kind, words = griffe.ParameterKind, []
    stars = {kind.var_positional: "*", kind.var_keyword: "**"}
    listed = [p for p in function.parameters if p.name not in ("self", "cls")]
    for p in listed:
        if p.kind is kind.keyword_only and not any(word.startswith("*") for word in words):
            words.append("*")
        star = stars.get(p.kind, "")
        words.append(declare(star + p.name, p.annotation, None if star else p.default))
    if count := sum(p.kind is kind.positional_only for p in listed):
        words.insert(count, "/")
    return words


def fields(cls: griffe.Class) -> dict[str, str]:
    """Return the parameters that attrs gives to a class's constructor, by name."""
    decorators = [d for d in cls.decorators if d.callable_path.startswith("attrs.")]
    by_keyword = any("kw_only=True" in str(d.value) for d in decorators)
    first, last = {}, {}
    for name, member in cls.members.items() if decorators else ():
        if not is_variable(member) or "instance-attribute" not in member.labels:
            continue
        options = {"default": member.value}
        if isinstance(member.value, griffe.ExprCall) and member.value.canonical_name == "field":
            options = {keyword.name: keyword.value for keyword in member.value.arguments}
        if member.annotation and options.get("init") != "False":
            default = "..." if "factory" in options else options.get("default")
            place = last if by_keyword or options.get("kw_only") == "True" else first
            place[name] = declare(name, member.annotation, default)
    return first | ({"*": "*"} if last else {}) | last


def is_variable(member: griffe.Object) -> bool:
    return member.is_attribute and "property" not in member.labels


def constructor(name: str, cls: griffe.Class) -> str:
    """Write how the class is called, or only its name if users do not call it."""
    if (init := cls.all_members.get("__init__")) and not is_error(cls):
        words = parameters(init)
    elif cls.bases and not fields(cls):
        return f"class {name}" + (f"({', '.join(bases)})" if (bases := base_names(cls)) else "")
    else:
        words = list(fields(cls).values())
    private = any(word.lstrip("*").startswith("_") for word in words)
    return f"class {name}" if private else call(f"class {name}", words)


def base_names(cls: griffe.Class) -> list[str]:
    """Return the base classes, less the private ones."""
    public = {name for module in public_modules(cls.package) for name in module.exports}
    ours = [base for base in cls.bases if base.canonical_path.startswith(cls.package.name)]
    return [str(base) for base in cls.bases if base not in ours or str(base) in public]


def is_error(cls: griffe.Class) -> bool:
    return cls.name.endswith(("Error", "Warning"))


def signature(name: str, thing: griffe.Object) -> str:
    if thing.is_class:
        return constructor(name, thing)
    if thing.is_function:
        marks = sorted(thing.labels & {"classmethod", "staticmethod", "abstractmethod"})
        start = f"{'async ' * ('async' in thing.labels)}def {name}"
        end = f" -> {code(thing.returns)}" if thing.returns else ""
        return "".join(f"@{mark}\n" for mark in marks) + call(start, parameters(thing), end)
    hidden = isinstance(thing.value, griffe.ExprCall)  # How it is made is no use to a reader.
    line = declare(name, thing.annotation, None if hidden else thing.value)
    if len(line) > WIDTH and isinstance(thing.value, griffe.ExprBinOp):
        return f"{name} = (\n    " + code(thing.value).replace(" | ", "\n    | ") + "\n)"
    return line


def bullet(label: str, text: str) -> str:
    return "- " + ": ".join(filter(None, [label and f"`{label}`", " ".join(text.split())]))


def prose(thing: griffe.Object, more_attributes: Sequence[str] = ()) -> Iterator[str]:
    """Turn a docstring into blocks of Markdown."""
    sections = thing.docstring.parse("google", warnings=False) if thing.docstring else []
    for section in sections:
        kind = section.kind.value
        if kind == "text":
            yield section.value
            continue
        yield f"**{section.title or SECTION_TITLES.get(kind, kind.capitalize())}**"
        if kind == "admonition":
            text = section.value.description
            is_code = section.value.kind == "example" and "```" not in text
            yield example(text) if is_code else text
        elif kind == "examples":
            yield from (text if "```" in text else example(text) for _, text in section.value)
        else:
            lines = [bullet(label_of(item, thing), item.description) for item in section.value]
            if kind == "attributes":
                lines, more_attributes = [*lines, *more_attributes], []
            yield "\n".join(lines)
    if more_attributes:
        yield from ("**Attributes**", "\n".join(more_attributes))


def label_of(item: griffe.DocstringElement, owner: griffe.Object) -> str:
    if not hasattr(item, "name"):
        return str(item.annotation)  # An error or a warning.
    typed = isinstance(item, griffe.DocstringAttribute) and item.name not in fields(owner)
    return declare(item.name, item.annotation if typed else None)


def example(text: str) -> str:
    """Fence some code. The tests run a `pycon` block, but not a `py` block, which may be a part."""
    return f"```{'pycon' if text.startswith('>>>') else 'py'}\n{text}\n```"


def class_attributes(cls: griffe.Class) -> list[str]:
    """List the properties and variables that neither the constructor nor the docstring shows."""
    sections = cls.docstring.parse("google", warnings=False) if cls.docstring else []
    listed = {item.name for s in sections if s.kind.value == "attributes" for item in s.value}
    lines = []
    for name, member in public_members(cls).items():
        if not member.is_attribute or name in listed:
            continue
        text = member.docstring.value if member.docstring else ""
        in_the_class_body = member.labels & {"class-attribute", "property"} or member.annotation
        if text or (in_the_class_body and name not in fields(cls)):
            value = None if member.annotation else member.value
            lines.append(bullet(declare(name, member.annotation, value), text))
    return lines


def public_members(cls: griffe.Class) -> dict[str, griffe.Object]:
    return {name: m for name, m in sorted(cls.all_members.items()) if not name.startswith("_")}


def entry(name: str, thing: griffe.Object) -> Iterator[str]:
    yield from (f"### `{name}`", example(signature(name.rpartition(".")[2], thing)))
    if thing.is_class and not is_error(thing):
        ours = [base.name for base in thing.resolved_bases if base.name in base_names(thing)]
        yield from (f"A subclass of `{base}`." for base in ours)
    yield from prose(thing, class_attributes(thing) if thing.is_class else ())
    for key, member in public_members(thing).items() if thing.is_class else ():
        if member.is_function:
            yield from (f"#### `{name}.{key}`", example(signature(key, member)))
            yield from prose(member)
        elif member.is_class:
            yield from entry(f"{name}.{key}", member)


def link(title: str) -> str:
    anchor = re.sub(r"\W", "", title.lower())
    return f"[`{title}`](#{anchor})"


def page() -> str:
    package = griffe.load("escale_core", search_paths=[ROOT / "packages/escale-core/src"])
    modules = list(public_modules(package))
    blocks = [INTRODUCTION, "\n".join(f"- {link(module.path)}" for module in modules)]
    for module in modules:
        # A name outside the main module keeps its prefix, so that no two headings are the same.
        prefix = f"{module.path}.".removeprefix("escale_core.")
        things = {prefix + name: thing for name, thing in exports(module).items()}
        blocks += [f"## `{module.path}`", *prose(module), ",\n".join(map(link, things))]
        for name, thing in things.items():
            blocks += entry(name, thing)
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
