"""A table is what was asked for, and its record says who really played."""

import math
import threading

import pytest
from company import Party, cause, in_window, serving

import escale_core as core
from escale_web import Limits


@pytest.mark.parametrize(
    "limit",
    [
        {"keep_days": 0},
        {"keep_days": -1},
        {"keep_days": math.nan},
        {"keep_days": "30"},
        {"tables": True},
        {"connections": 0},
        {"heartbeat_seconds": math.inf},
    ],
    ids=str,
)
def test_a_limit_that_cannot_work_is_refused_by_name(limit):
    with pytest.raises(core.SetupError, match=f"the limit {next(iter(limit))} must be"):
        Limits(**limit)


def test_a_mistyped_option_is_refused(tmp_path):
    with serving(tmp_path) as site:
        answer = site.request("api/tables", {"seats": ["human", "easy"], "disks": 1})
    assert cause(answer) == (400, "bad_message")
    assert 'the key "disks" is unknown' in answer[1]["message"]
    assert "discs" in answer[1]["message"]


@pytest.mark.parametrize("seat", ["exec:touch made", "expert:trust=0", "bot.py:Mine"])
def test_only_installed_bots_sit_whatever_the_host_allows(tmp_path, monkeypatch, seat):
    monkeypatch.chdir(tmp_path)
    with serving(tmp_path, core.Host(paths=True)) as site, Party(site) as party:
        assert cause(site.request("api/tables", {"seats": [seat, "easy"]})) == (400, "bad_message")
        assert party[0].ask("stand_in", seat=0, bot=seat) == "bad_message"
    assert not (tmp_path / "made").exists()


def record_of(party):
    return core.loads(party.site.request(f"api/tables/{party.code}/record")[1])


def test_a_bot_that_thinks_too_long_gets_a_stand_in(tmp_path, caplog):
    released = threading.Event()

    class Stuck(core.Bot):
        def choose(self, view):
            released.wait()
            return view.actions[0]

    class Plugin:
        @core.hookimpl
        def escale_bots(self):
            return {"stuck": Stuck}

    with serving(tmp_path, core.Host({"test": Plugin()}), bot_seconds=0.5) as site:
        with Party(site, 1, ["stuck"]) as party:
            party.callback(released.set)
            party.finish()
        first = record_of(party).meta["stand_ins"][0]
    assert (first["seat"], first["bot"]) == (1, "easy")
    assert "the bot stuck gave no answer in 0.5 seconds" in caplog.text


def test_the_record_tells_when_it_began_and_what_the_clock_and_a_bot_did(tmp_path):
    with serving(tmp_path, screen_seconds=0.3) as site, Party(site, countdown=0.05) as party:
        party.play(lambda view: view["mover"] == 0 and view["turn"] > 2 and not in_window(view))
        party.go(1)
        view = party.play(lambda view: view["waiting_for"] == [1] and not in_window(view))
        assert party[0].ask("stand_in", seat=1) is None
        party.finish()
        meta = record_of(party).meta
    assert meta["started"].endswith("Z")
    assert [(span["seat"], span["bot"]) for span in meta["stand_ins"]] == [(1, None), (1, "easy")]
    assert meta["stand_ins"][1]["from"] == view["step"]
