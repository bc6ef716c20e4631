"""The Python in the README and the manual runs as it is written."""

import doctest
import re
from pathlib import Path

import api_reference
import pytest
from test_public_api import surface

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^```(python|pycon)\n(.*?)^```", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!http)([^)#\s]+)")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def pages_with_examples():
    for page in PAGES:
        if code := "".join(code for _, code in BLOCK.findall(page.read_text("utf-8"))):
            marks = [pytest.mark.needs("pettingzoo")] if "rl.env(" in code else []
            marks += [pytest.mark.needs("numba")] if "fast." in code else []
            marks += [pytest.mark.needs("resvg_py")] if "pictures." in code else []
            yield pytest.param(page, id=page.relative_to(ROOT).as_posix(), marks=marks)


@pytest.mark.parametrize("page", list(pages_with_examples()))
def test_the_examples_on_a_page_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "example"}
    for kind, code in BLOCK.findall(page.read_text("utf-8")):
        if kind == "python":
            exec(compile(code, page.name, "exec"), names)
        else:
            session = doctest.DocTestParser().get_doctest(code, names, page.name, None, 0)
            assert doctest.DocTestRunner().run(session, clear_globs=False).failed == 0
            names = session.globs


def test_every_link_leads_to_a_file():
    # The site's build checks links to pages and pictures, but not those to other files.
    links = [page.parent / link for page in PAGES for link in LINK.findall(page.read_text("utf-8"))]
    assert links
    assert [link for link in links if not link.exists()] == []


def test_ci_runs_the_readmes_test_command():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert (ROOT / ".ci/run").read_text().splitlines()[-1] in readme.splitlines()


def test_every_page_is_in_the_sites_menu_and_the_readmes_table():
    pages = {page.name for page in (ROOT / "docs").glob("*.md")}
    menu = re.findall(r"^  - (\S+\.md)$", (ROOT / "mkdocs.yml").read_text("utf-8"), re.MULTILINE)
    table = re.findall(r"\(docs/(\S+\.md)\) \|", (ROOT / "README.md").read_text("utf-8"))
    assert set(menu) == pages == {"index.md", *table}


def test_the_api_reference_is_current():
    current = api_reference.PAGE.read_text("utf-8") == api_reference.page()
    assert current, "to write docs/api.md again, run: nox -s api"


@pytest.mark.needs("resvg_py")
def test_the_api_reference_has_every_public_name_with_its_parameters():
    entries = re.split(r"^#{3,4} `(.+)`$", api_reference.page(), flags=re.MULTILINE)[1:]
    entries = dict(zip(entries[::2], entries[1::2], strict=True))
    for line in surface():
        name, rest = re.fullmatch(r"(.*?)(\(.*| [<=] .*|)", line).groups()
        if not name.startswith("escale_core."):
            continue
        name = name.removeprefix("escale_core.")
        if rest.startswith("(") and rest != "(*args, **kwargs)":  # That one is a Protocol.
            signature = entries[name].split("```")[1]
            for parameter in re.findall(r"(?:\(|, )\**([a-z_]+)(?=[=,)])", rest):
                assert re.search(rf"\b{parameter}: ", signature), (name, parameter)
        elif name not in entries:
            owner, _, member = name.rpartition(".")
            assert re.search(rf"\b{member}\b", entries[owner]), name
