"""What the pocket game's page asks of Python, with a dictionary for the browser's storage."""

import json
from pathlib import Path

import pytest

import escale_core as core
from escale_core.display import Language
from escale_core.play.pocket.pocket import Pocket
from escale_core.play.settings import Player
from escale_core.play.solo import challenges, new_games

RELEASED = Path(__file__).with_name("released")
SHORT = {"discs": 1, "gap": 5}


class RefusedError(Exception):
    pass


class Tab:
    """Commits after each answer, as the worker does."""

    def __init__(self, storage=None, language="en"):
        self.storage = {} if storage is None else storage
        self.pocket, self.language, self.frame = Pocket(json.dumps(self.storage)), language, {}

    def ask(self, what, data=None, **fields):
        reply = json.loads(self.pocket.answer(json.dumps([self.language, what, fields]), data))
        for key, text in json.loads(self.pocket.changes() or "{}").items():
            self.storage.pop(key, None)
            self.storage |= {} if text is None else {key: text}
        if "refusal" in reply:
            raise RefusedError(reply["refusal"])
        return reply["result"]

    def open(self, record):
        self.frame = {}
        assert self.ask("play", record=record, still=True)
        return record

    def start(self, *seats, **options):
        """Its dice are the same at every run."""
        record = self.ask("table", seats=seats, options=options or SHORT)
        game = self.stored(record)
        self.ask("remove", record=record)
        same = core.dumps(game).replace(str(game.seed), "7").encode()
        return self.open(self.ask("import", same, name="seeded")["record"])

    def tick(self, *inputs, seconds=1, paused=False):
        self.frame |= self.ask("frame", seconds=seconds, paused=paused, inputs=inputs)

    @property
    def buttons(self):
        return [button["name"] for button in self.frame["prompt"]["buttons"]]

    def play_until(self, done, stop=False):
        """Take the main answer, or else the first disc."""
        self.tick()
        for _ in range(5000):
            if done():
                return
            prompt, looks = self.frame["prompt"], ("main", "stop") if stop else ("main",)
            inputs = [("press", b["name"]) for b in prompt["buttons"] if b["look"] in looks]
            inputs += [("pick", pick["space"]) for pick in prompt["picks"]]
            if "seen" in self.buttons:
                self.tick(("press", "seen"))
            elif "hold" in self.buttons:
                self.tick(("press", "hold"))
                self.tick(("release", None))
            else:
                self.tick(*inputs[:1])
        raise AssertionError(self.frame["prompt"])

    def finish(self, **how):
        self.play_until(lambda: self.frame["over"], **how)

    def stored(self, record):
        return core.loads(self.storage[f"record/{record}"])

    def games(self):
        return {row["record"]: row for row in self.ask("past", start=0)["games"]}


def test_no_move_is_shown_before_it_is_stored():
    tab = Tab()
    record = tab.start("human", "expert")

    def check():
        assert tab.frame.get("step", 0) <= tab.stored(record).step
        return tab.frame["over"]

    tab.play_until(check)
    game, podium = tab.stored(record), tab.ask("podium", record=record)
    assert podium["players"][game.winner]["name"] == game.board.players[game.winner]
    assert "<svg" in tab.ask("sheet", record=record, name="review")


def test_a_game_goes_on_where_its_tab_was_killed():
    tab = Tab()
    record = tab.start("human", "hard", discs=3)
    tab.play_until(lambda: tab.frame.get("step", 0) > 40)
    before, again = tab.stored(record), Tab(tab.storage)
    assert again.ask("home")["unfinished"]["record"] == record
    again.open(record)
    again.tick()
    assert again.buttons == ["recap", "play_on"]
    again.finish()
    assert again.stored(record).events[: before.step] == before.events


def test_the_secrets_of_a_game_in_play_are_in_no_review_or_replay():
    tab = Tab()
    record = tab.start("human", "easy")
    for sheet in ("review", "replay"):
        with pytest.raises(RefusedError, match="not over yet"):
            tab.ask("sheet", record=record, name=sheet)


def test_the_tutorial_is_played_to_its_end_and_leaves_no_record():
    tab = Tab(language="fr")
    assert tab.ask("home")["newcomer"]
    tab.ask("tutorial", still=True)
    tab.finish(stop=True)
    tab.ask("taught")
    assert (tab.games(), Tab(tab.storage).ask("home")["newcomer"]) == ({}, False)


def test_the_days_game_is_the_desktops_and_has_one_try():
    tab = Tab()
    record = tab.ask("day")
    player = Player(**tab.ask("home")["player"])
    ours, desktops = (
        tab.stored(record),
        new_games.of_day(player, challenges.today(), Language("en")),
    )
    assert (ours.seed, ours.meta["seats"]) == (desktops.seed, desktops.meta["seats"])
    tab.open(record)
    tab.play_until(lambda: tab.frame.get("step", 0) > 9)
    assert tab.ask("day") == record
    tab.ask("remove", record=record)
    day = tab.ask("home")["day"]
    assert (day["over"], day["line"]) == (True, None)


def test_a_peek_at_a_shared_screen_shows_only_while_it_is_held():
    tab = Tab()
    tab.start("human", "human", discs=3)
    tab.play_until(lambda: "hold" in tab.buttons)
    tab.tick()
    hidden = tab.frame["pieces"]
    tab.tick(("press", "hold"))
    assert sum(a != b for a, b in zip(hidden, tab.frame["pieces"], strict=True)) == 1
    tab.tick(("release", None))
    assert tab.frame["pieces"] == hidden


def test_each_person_has_a_stop_of_their_own():
    tab = Tab()
    record = tab.start("human", "human", "human", discs=2)
    tab.play_until(lambda: "stop2" in tab.buttons)
    tab.tick(("press", "stop2"))
    tab.play_until(lambda: any(type(e) is core.MoveChallenged for e in tab.stored(record).events))
    assert [e.seat for e in tab.stored(record).events if type(e) is core.MoveChallenged] == [2]


def test_no_time_passes_behind_a_dialog():
    tab = Tab()
    record = tab.start("human", "easy", discs=2)
    tab.play_until(lambda: tab.frame["countdown"])
    before = tab.stored(record).step
    tab.tick(seconds=60, paused=True)
    assert tab.stored(record).step == before
    tab.tick(seconds=60)
    assert tab.stored(record).step > before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_desktop_record_opens_once_and_comes_out_the_same(encoding):
    tab, text = Tab(), (RELEASED / "1.0-finished.jsonl").read_text("utf-8")
    data = text.replace("\n", "\r\n").encode(encoding)
    first, second = (tab.ask("import", data, name="a.jsonl")["record"] for _ in range(2))
    assert (first, list(tab.games())) == (second, [first])
    assert core.loads(tab.ask("record", record=first)).events == core.loads(text).events


def test_a_record_cannot_make_the_pocket_run_a_file_or_a_program():
    tab, game = Tab(), core.Game.new(["A", "B"], meta={"seats": ["exec:boom", "bot.py:Mine"]})
    tab.open(tab.ask("import", core.dumps(game).encode(), name="a")["record"])
    tab.tick()
    assert tab.frame["people"] == [0, 1]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "photo.png"),
        (b"\x89PNG\r\n\x1a\n\0\0", "photo.png"),
        (b"[" * 100_000, "photo.png"),
        (b'{"escale_pocket": 1, "values": {"a": ', "damaged or cut off"),
        (b'{"escale_pocket": 1, "values": {"record/a": 3}}', "damaged or cut off"),
        (b'{"escale_pocket": 2, "values": {}}', "newer Escale"),
    ],
    ids=range(6),
)
def test_another_file_is_refused_and_changes_nothing(data, cause):
    tab = Tab()
    with pytest.raises(RefusedError, match=cause):
        tab.ask("import", data, name="photo.png")
    assert tab.storage == {}


def test_a_copy_restores_everything_and_loses_nothing_that_was_there():
    old, new = Tab(), Tab()
    old.ask("save_player", player=None, name="Chloé", face="fox", aid=True)
    old.ask("settings", speed="fast")
    forked = old.start("human", "easy", discs=3)
    new.ask("import", old.ask("export").encode(), name="copy.json")
    assert new.ask("settings")["speed"] == "fast"
    old.finish()
    new.open(forked)
    new.play_until(lambda: new.frame.get("step", 0) > 60, stop=True)
    new.ask("save_player", player=None, name="Basile", face="dog", aid=False)
    wanted = {old.storage[f"record/{forked}"], new.storage[f"record/{forked}"]}
    gains = [new.ask("import", old.ask("export").encode(), name="c")["gained"] for _ in range(2)]
    assert gains == [1, 0]
    assert {new.storage[f"record/{record}"] for record in new.games()} == wanted
    assert {"Chloé", "Basile"} <= {player["name"] for player in new.ask("players")["players"]}


def test_storage_from_a_newer_release_is_left_alone():
    with pytest.raises(core.RecordError, match="newer"):
        Tab({"format": "2"})


def test_a_damaged_game_is_listed_and_can_be_saved():
    tab = Tab({"record/a": "rubbish", "document/settings": "{"})
    assert (tab.ask("home")["unfinished"], tab.games()) == (None, {"a": {"record": "a"}})
    assert tab.ask("record", record="a") == "rubbish"


@pytest.mark.parametrize("as_file", [False, True])
def test_what_format_1_stored_opens_whole(as_file):
    data = (RELEASED / "pocket-1.json").read_bytes()
    tab = Tab(None if as_file else json.loads(data)["values"] | {"format": "1"})
    if as_file:
        tab.ask("import", data, name="copy.json")
    (player,) = tab.ask("players")["players"]
    assert (player["name"], player["aid"], player["games"], player["level"]) == (
        "Chloé",
        True,
        1,
        2,
    )
    assert sorted(row["over"] for row in tab.games().values()) == [False, True]
    tab.open(tab.ask("home")["unfinished"]["record"])
    tab.finish()


def test_the_drill_keeps_a_players_level():
    tab = Tab()
    tab.ask("drill", still=True)
    drill = tab.pocket._sight._drill
    while drill.level == 1:
        tab.play_until(lambda: tab.frame["prompt"]["picks"])
        tab.tick(*(("pick", space) for space in drill.yours))
    assert Tab(tab.storage).ask("players")["players"][0]["level"] == 2
