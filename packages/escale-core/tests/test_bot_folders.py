"""Each bot gets the modules beside its own file."""

import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import escale_core as core
from escale_core import Host, tournament

BOT = """
import escale_core
{at_import}
class Mine(escale_core.Bot):
    def choose(self, view):
        return view.actions[0]
    @staticmethod
    def level():
        {on_use}
"""


@pytest.fixture(autouse=True)
def own_modules(monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield
    sys.modules.pop("tuning", None)  # Some tests import one, as a host would.


def write(folder, level, at_import="import tuning", on_use="return tuning.LEVEL", file="bot.py"):
    for name, text in {
        file: BOT.format(at_import=at_import, on_use=on_use),
        "tuning.py": f"LEVEL = {level!r}\nclass Model:\n    level = LEVEL",
        "parts/__init__.py": "from parts import deep\nfrom . import deep",
        "parts/deep.py": "from tuning import LEVEL",
        "loose/inner.py": "from tuning import LEVEL",
    }.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return f"{folder / file}:Mine"


@pytest.mark.parametrize(
    ("at_import", "on_use"),
    [
        ("import tuning", "return tuning.LEVEL"),
        ("from tuning import *", "return LEVEL"),
        ("", "import tuning; return tuning.LEVEL"),
        ("import parts.deep", "return parts.deep.LEVEL"),
        ("import parts.deep as deep", "return deep.LEVEL"),
        ("from loose import inner", "return inner.LEVEL"),
        ("import importlib", "return importlib.import_module('tuning').LEVEL"),
        ("from importlib import import_module", "return import_module('parts.deep').LEVEL"),
        ("import sys, os; sys.path.insert(0, os.path.dirname(__file__))", "import tuning; return tuning.LEVEL"),  # noqa: E501
    ],
)  # fmt: skip
def test_two_bots_never_share_a_neighbour(tmp_path, at_import, on_use):
    seats = [write(tmp_path / name, name, at_import, on_use) for name in ("v1.0", "Ada's é")]
    bots = [Host(paths=True).bot(seat) for seat in seats]
    assert [bot.level() for bot in bots * 2] == ["v1.0", "Ada's é"] * 2


@pytest.mark.parametrize("where", ["here", "threads", "jobs"])
def test_an_old_and_a_new_copy_of_a_bot_each_play_their_own_way(tmp_path, where):
    for name, level in (("old", "random"), ("new", "rear")):
        write(tmp_path / name, level)
        source = "import tuning, escale_core as e\nclass Mine(e.Host().bot(tuning.LEVEL)): pass"
        (tmp_path / name / "bot.py").write_text(source)
    seats = [f"{tmp_path / name / 'bot.py'}:Mine" for name in ("old", "new")]
    with ThreadPoolExecutor(2) as pool:
        options = {"here": {}, "threads": {"executor": pool}, "jobs": {"jobs": 1}}[where]
        standings = tournament(seats, 10, seed=1, host=Host(paths=True), **options)
    assert [score.wins for score in standings.scores] == [0, 10]


def test_the_host_shares_its_own_module_only_with_the_bot_beside_it(tmp_path):
    beside, other = write(tmp_path / "a", "a"), write(tmp_path / "b", "b")
    sys.path.insert(0, str(tmp_path / "a"))
    import tuning

    tuning.LEVEL = "changed by the host"
    assert [Host(paths=True).bot(seat).level() for seat in (other, beside)] == [
        "b",
        "changed by the host",
    ]
    assert sys.modules["tuning"] is tuning


@pytest.mark.parametrize("file", ["attrs.py", "random.py", "bot.v2.py", "parts.py", "my bot.py"])
def test_a_bots_file_may_have_any_name(tmp_path, file):
    imports = "import attrs, random, parts.deep; attrs.define, random.Random"
    seat = write(tmp_path, "mine", imports, "return parts.deep.LEVEL", file)
    assert Host(paths=True).bot(seat).level() == "mine"


def test_a_class_from_a_file_can_be_sent_to_another_process(tmp_path):
    bot = Host(paths=True).bot(write(tmp_path, "mine"))
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(bot.level).result() == "mine"


def test_an_error_in_a_neighbour_names_it_and_can_be_mended(tmp_path):
    seat = write(tmp_path, "mine")
    (tmp_path / "tuning.py").write_text("LEVEL = 1 / 0")
    with pytest.raises(core.SetupError, match=r"ZeroDivisionError.*bot\.py, line 3") as caught:
        Host(paths=True).bot(seat)
    assert "LEVEL = 1 / 0" in caught.value.traceback
    assert "bot_folders.py" not in caught.value.traceback
    write(tmp_path, "mended")
    assert Host(paths=True).bot(seat).level() == "mended"


def test_errors_use_the_names_that_the_author_knows(tmp_path):
    with pytest.raises(core.SetupError, match="module 'tuning' has no attribute 'LEVL'"):
        Host(paths=True).bot(write(tmp_path / "typo", "mine", "import tuning; tuning.LEVL"))
    with pytest.raises(core.SetupError, match=r"no class mine\. Its bots are Mine$"):
        Host(paths=True).bot(write(tmp_path / "sound", "mine").removesuffix("Mine") + "mine")


LOADS_A_MODEL = """
import io, pickle, escale_core
{at_import}
def level():
    return {load}(b"ctuning\\nModel\\n.").level
class Mine(escale_core.Bot):
    seen = set()
    def __init__(self, seat, rng):
        super().__init__(seat, rng)
        self.seen.add(level())
    def observe(self, event):
        self.seen.add(level())
    def choose(self, view):
        self.seen.add(level())
        return view.actions[0]
"""


@pytest.mark.parametrize("at_import", ["import tuning, parts.deep", ""])
@pytest.mark.parametrize("load", ["pickle.loads", "pickle._loads"])  # In C, and as libraries do.
def test_plain_names_lead_to_a_bots_neighbours_only_while_it_runs(tmp_path, at_import, load):
    seats = [write(tmp_path / name, name) for name in ("old", "new", "host")][:2]
    for name in ("old", "new"):
        source = LOADS_A_MODEL.format(at_import=at_import, load=load)
        (tmp_path / name / "bot.py").write_text(source)
    host, path = Host(paths=True), sys.path.copy()
    with pytest.raises(core.TurnLimitError):
        core.Table.new(seats, seed=1, host=host).play(max_turns=6)
    assert [host.bot(seat).seen for seat in seats] == [{"old"}, {"new"}]
    assert sys.path == path
    assert not {"tuning", "parts", "parts.deep"} & sys.modules.keys()
    sys.path.append(str(tmp_path / "host"))
    import tuning

    assert tuning.LEVEL == "host"


@pytest.mark.parametrize("use", ["import code; code.LEVEL", "from code import LEVEL"])
def test_an_error_says_when_a_neighbour_lost_to_a_standard_module(tmp_path, use):
    host, hint = Host(paths=True), "Python has a module called code.*rename yours"
    at_once, alone = write(tmp_path / "a", "a", use), write(tmp_path / "b", "b", use)
    later = write(tmp_path / "c", "c")
    (tmp_path / "c" / "bot.py").write_text(
        f"import escale_core\nclass Mine(escale_core.Bot):\n def choose(self, view): {use}"
    )
    for name in "ac":
        (tmp_path / name / "code.py").write_text("LEVEL = 1")
    with pytest.raises(core.SetupError, match=hint):
        host.bot(at_once)
    with pytest.raises(core.BotError, match=hint):
        core.Table.new([later, "rear"], seed=1, host=host).play()
    with pytest.raises(core.SetupError) as caught:
        host.bot(alone)
    assert "rename yours" not in str(caught.value)
