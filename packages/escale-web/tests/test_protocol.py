"""The protocol as a stranger's program uses it: hello, update, act and refused."""

import json
import random
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from company import ROLL, Party, cause, eventually, hurry, serving, types

import escale_core as core
from escale_core.play.session.updates import Updates

RELEASED = Path(__file__).parent / "released"


def play_plainly(site, code, token):
    """Returns the events, and the text of every message."""
    events, texts = [], []
    with site.socket(code) as guest:
        guest.send("hello", token=token, since=0)
        while True:
            texts.append(guest.socket.recv(30))
            if (message := json.loads(texts[-1]))["type"] != "update":
                continue
            view = message["view"]
            assert message["since"] == len(events)
            events += message["events"]
            assert view["step"] == len(events)
            if view["winner"] is not None:
                return events, texts
            if view["actions"]:
                guest.send("act", action=hurry(view), at=view["step"])


def record(site, code):
    status, text = site.request(f"api/tables/{code}/record")
    assert status == 200
    return core.loads(text)


def test_each_client_of_a_whole_game_gets_its_own_stream(tmp_path):
    with serving(tmp_path) as site, ThreadPoolExecutor(3) as pool:
        assert site.request("healthz")[0] == 200
        code, _ = site.table("human", "human", "easy", gap=4, discs=2)
        tokens = [site.join(code, "Ada"), site.join(code, "Basile"), None]
        assert cause(site.request(f"api/tables/{code}/record")) == (403, "not_over")
        heard = list(pool.map(lambda token: play_plainly(site, code, token), tokens))
        game = record(site, code)
        table = json.dumps(site.request(f"api/tables/{code}"))
    for seat, (events, texts) in zip([0, 1, None], heard, strict=True):
        assert events == list(map(core.to_json, game.events_for(seat)))
        for secret in ("seed", str(game.seed), *tokens[:2]):
            assert secret not in "".join(texts) + table


def test_only_the_screen_that_peeks_learns_the_colour(tmp_path):
    with serving(tmp_path) as site, Party(site, 3) as party:
        peeker = party.play(lambda view: view["phase"] == "peek" and view["mover"])["mover"]
        other, third = (seat for seat in range(3) if seat != peeker)
        sharing = party.visit(party.tokens[other], tokens=[party.tokens[peeker]])
        outsiders = [party[other], party[third], party.visit(None), party.visit(party.owner)]
        peek = next(action for action in party[peeker].view["actions"] if action["type"] == "peek")
        assert party.act(peeker, peek) is None
        outsiders.append(party.visit(party.tokens[third]))  # It catches up afterwards.
        for guest in [sharing, *outsiders]:
            guest.ask("ping")
        assert party[peeker].events[-1]["owner"] in range(3)
        assert sharing.events[-1] == party[peeker].events[-1]
        for guest in outsiders:
            assert guest.events[-1]["type"] == "disc_peeked"
            assert guest.events[-1].get("owner") is None
            assert len(guest.view["shown"]) == len(party[peeker].view["shown"]) - 1


def test_an_updates_text_is_what_to_json_writes():
    rng, seen = random.Random(1), set()
    for penalty in ("lose_turn", "skip_next"):
        game = core.Game.new(["Ada", '"é"', "Chloé"], seed=1, discs=2, gap=4, penalty=penalty)
        since = 0
        while since < min(game.step, 400):
            updates = Updates(game)
            for seat in (0, 1, 2, None):
                events, view = game.events_for(seat, since), game.view(seat)
                assert json.loads(
                    updates.text([] if seat is None else [seat], since, '{"answered": []}')
                ) == {
                    "type": "update",
                    "since": since,
                    "events": list(map(core.to_json, events)),
                    "view": core.to_json(view),
                    "status": {"answered": []},
                }
                seen.update(map(type, events))
            since = game.step
            for seat in game.waiting_for[:1]:
                game.act(seat, rng.choice(game.view(seat).actions))
    assert {core.DiscPeeked, core.MoveChallenged, core.DiscArrived} <= seen


def test_an_update_follows_hello_with_the_events_from_since(tmp_path):
    with serving(tmp_path) as site, Party(site) as party:
        step = party.play(lambda view: view["step"] > 8)["step"]
        for since in (0, 5, step):
            update = party.visit(party.tokens[0], since=since).until("update")
            assert (update["since"], update["events"]) == (since, party[0].events[since:])
            assert update["view"] == party[0].view
        with site.socket(party.code) as guest:
            assert guest.ask("hello", since=step + 1) == "bad_message"
            assert guest.ask("hello", since=-1) == "bad_message"
            assert guest.ask("ping") == "bad_message"
            assert guest.ask("hello") is None


def test_a_refusal_changes_nothing_and_leaves_the_link_open(tmp_path):
    with serving(tmp_path) as site, Party(site) as party:
        assert party.act(1, ROLL) == "not_your_turn"
        assert party[0].ask("act", action=ROLL, at=1) == "stale"
        assert party[0].ask("act", action=ROLL) == "bad_message"
        assert party.act(0, {"type": "fly"}) == "bad_message"
        assert party.act(0, {"type": "enter"}) is not None
        assert party.catch_up()["step"] == 2
        assert party.act(0, ROLL) is None
        assert party[0].ask("act", action=ROLL, at=2) == "stale"  # Sent again after a lost link.
        assert types(party[0].events).count("die_rolled") == 1


def test_a_table_of_bots_plays_with_nobody_there(tmp_path):
    with serving(tmp_path) as site:
        code, _ = site.table("easy", "medium", discs=1, penalty="skip_next", first=1)
        assert cause(site.request(f"api/tables/{code}/join", {"name": "A"})) == (409, "table_full")
        eventually(lambda: site.app.state.hall.tables[code].sitting.step > 10)
        play_plainly(site, code, None)
        game = record(site, code)
    assert (game.board.rules.penalty, game.events[1].seat) == ("skip_next", 1)


def test_a_table_needs_only_seats(tmp_path):
    with serving(tmp_path) as site:
        status, made = site.request("api/tables", {"seats": ["human", "easy"]})
        table = site.request(f"api/tables/{made['table']}")[1]
    assert (status, table["countdown"], table["pace"]) == (201, 2, 1)


def test_a_refused_request_has_a_status_and_a_cause(tmp_path):
    with serving(tmp_path) as site:
        join = f"api/tables/{site.table('human', 'human')[0]}/join"
        for path, body, expected in [
            ("api/tables", {}, (400, "bad_message")),
            ("api/tables", b"{", (400, "bad_message")),
            ("api/tables", {"seats": ["human"]}, (400, "bad_setup")),
            ("api/tables", {"seats": ["human"] * 2, "gap": 99}, (400, "bad_setup")),
            ("api/tables", {"seats": ["human"] * 2, "countdown": -1}, (400, "bad_message")),
            (join, {"name": " "}, (400, "bad_setup")),
            (join, {"name": "A\nda"}, (400, "bad_setup")),
            (join, {"name": "Ada", "face": "../x"}, (400, "bad_message")),
            (join, None, (405, "not_found")),
            ("api/tables/22222222/join", {"name": "Ada"}, (404, "no_table")),
            ("api/tables/x/record", None, (404, "no_table")),
            ("api/nothing", None, (404, "not_found")),
        ]:
            assert cause(site.request(path, body)) == expected, (path, body)


def test_a_refusal_is_all_in_the_players_language(tmp_path):
    with serving(tmp_path) as site, Party(site) as party:
        answer = site.request("api/tables", {"seats": 2}, Accept_Language="de, fr-CA;q=0.8")
        assert answer[1]["message"].endswith("doit être une liste.")
        ada = party.visit(party.tokens[0], language="fr")
        ada.send("stand_in", seat=7)
        assert ada.until("refused")["message"].endswith("doit être la place d'une personne.")


def test_a_database_of_the_first_release_opens_whole(tmp_path):
    shutil.copy(RELEASED / "server-1.1.sqlite", tmp_path / "db")
    tables = json.loads((RELEASED / "server-1.1.json").read_text("utf-8"))
    assert len(tables) == 4
    with serving(tmp_path) as site:
        for kept in tables:
            table = site.request(f"api/tables/{kept['table']['table']}")[1]
            for seat, then in zip(table["seats"], kept["table"]["seats"], strict=True):
                assert seat.items() >= then.items()
            assert table.items() >= (kept["table"] | {"seats": table["seats"]}).items()
            with site.guest(table["table"], kept["token"]) as guest:
                assert guest.table["yours"] == [0]
                guest.ask("ping")
                assert guest.events == kept["events"]
            if table["over"]:
                assert record(site, table["table"]).step == len(kept["events"])
