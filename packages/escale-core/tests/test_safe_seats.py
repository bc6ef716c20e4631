"""By default a seat runs no code, and a record tells nothing of a bot but its name."""

import re
import sys
from datetime import UTC, datetime

import pytest
from games import wander

import escale_core as core
from escale_core import Game, Host, Position, Table, rl
from escale_core.rooms import MemoryStore, Room

SOURCE = """
import escale_core
open(__file__ + ".ran", "w").close()
class Mine(escale_core.Bot):
    key = ""
    def choose(self, view):
        return view.actions[0]
"""


def write_bot(folder):
    folder.mkdir(exist_ok=True)
    (folder / "bot.py").write_text(SOURCE)
    return f"{folder / 'bot.py'}:Mine"


def new_game():
    return Game.new(["Ada", "Basile"], seed=1)


def stored():
    return Room(new_game(), ["human", "human"]).store


ENTRIES = {
    "Host.bot": lambda seat: Host().bot(seat),
    "Host.note_seats": lambda seat: Host().note_seats(new_game(), [seat, "easy"]),
    "Table": lambda seat: Table(new_game(), [seat, "easy"]),
    "Table.new": lambda seat: Table.new([seat, "easy"]),
    "Table.resume": lambda seat: Table.resume(new_game(), [seat, "easy"]),
    "Table.from_position": lambda seat: Table.from_position(new_game().position, [seat, "easy"]),
    "Room": lambda seat: Room(new_game(), [seat, "easy"]),
    "Room.load": lambda seat: Room.load(stored(), [seat, "easy"]),
    "Room.stand_in": lambda seat: Room.load(stored()).stand_in(0, seat),
    "tournament": lambda seat: core.tournament([seat, "easy"], 1),
    "tournament in workers": lambda seat: core.tournament([seat, "easy"], 1, jobs=1),
    "compare": lambda seat: core.compare(seat, "easy"),
    "compare's opponents": lambda seat: core.compare("easy", "rear", [seat]),
    "ask": lambda seat: core.ask(seat, Position.from_text("3/9")),
    "gym_env": lambda seat: rl.gym_env([seat]),
}


@pytest.mark.parametrize("entry", ENTRIES)
@pytest.mark.parametrize("kind", ["file", "program", "parameters"])
def test_by_default_only_a_plain_name_may_sit(tmp_path, entry, kind):
    seat = {
        "file": write_bot(tmp_path),
        "program": f'exec:"{sys.executable}" "{tmp_path / "bot.py"}"',
        "parameters": "hard:bluffs=false",
    }[kind]
    with pytest.raises(core.SetupError, match=r"Host\(paths=True\)"):
        ENTRIES[entry](seat)
    assert not (tmp_path / "bot.py.ran").exists()


def test_a_setting_that_is_text_does_not_opt_in():
    with pytest.raises(core.SetupError, match="paths must be True or False"):
        Host(paths="false")


def test_a_record_has_a_name_and_a_digest_but_no_path_or_parameter(tmp_path):
    host, mine = Host(paths=True), write_bot(tmp_path / "private")
    program = f'exec:"{sys.executable}" "{tmp_path / "private" / "bot.py"}" --key SECRET'
    seats = [f"{mine}:key=SECRET", host.bot(mine).with_parameters(key="SECRET"), program, "easy"]
    room = Room(Game.new(["A", "B", "C", "D"]), seats, MemoryStore(), host=host)
    room.stand_in(3, seats[0])
    names = [re.sub("#[0-9a-f]{8}$", "#", seat) for seat in room.game.meta["seats"]]
    assert names == ["Mine#", "Mine#", "bot#", "easy"]
    core.tournament(seats[:2], 1, seed=1, host=host, records=tmp_path / "out")
    shared = [
        core.dumps(room.record()),
        core.dumps(Table.new(seats[:2], host=host).game),
        repr((room.store.notes(), room.context)),
        next((tmp_path / "out").glob("*.jsonl")).read_text(),
    ]
    assert not [text for text in shared if "SECRET" in text or "private" in text]


def test_the_digest_tells_bots_apart_and_is_the_same_from_any_folder(tmp_path, monkeypatch):
    def noted(seat):
        return Host(paths=True).note_seats(new_game(), [seat, "easy"]).meta["seats"][0]

    old, new = write_bot(tmp_path / "old"), write_bot(tmp_path / "new")
    assert len({noted(old), noted(new), noted(f"{old}:key=a"), noted(f"{old}:key=b")}) == 4
    monkeypatch.chdir(tmp_path / "new")
    assert noted("bot.py:Mine") == noted(new)
    assert noted("../old/bot.py:Mine") == noted(old)


@pytest.mark.parametrize(
    "start",
    [
        lambda seats: Table.new(seats).game,
        lambda seats: Table.from_position(Position.from_text("3/9"), seats).game,
        lambda seats: Game.from_events(Room(new_game(), seats).store.read()),
    ],
)
def test_a_game_with_a_person_notes_when_it_began(start):
    before = datetime.now(UTC).replace(microsecond=0)
    started = start(["human", "easy"]).meta["started"]
    assert before <= datetime.strptime(started, "%Y-%m-%dT%H:%M:%S%z") <= datetime.now(UTC)
    assert started.endswith("Z")
    assert "started" not in start(["rear", "easy"]).meta


def test_going_on_with_a_game_neither_changes_nor_invents_its_start():
    noted = new_game().fork(meta={"started": "2026-03-14T18:05:00Z"})
    assert Table.resume(noted, ["human", "easy"]).game.meta["started"] == "2026-03-14T18:05:00Z"
    assert "started" not in Table.resume(wander(new_game(), 5), ["human", "easy"]).game.meta


def test_a_bot_whose_file_is_edited_has_another_label(tmp_path):
    file, labels = tmp_path / "bot.py", []
    for level in (1, 1, 22):
        file.write_text(f"import escale_core as c\nclass Mine(c.Bot):\n  choose = {level}\n")
        table = core.Table.new([f"{file}:Mine", "easy"], host=core.Host(paths=True))
        labels.append(table.game.meta["seats"][0])
    assert labels[0] == labels[1] != labels[2]
