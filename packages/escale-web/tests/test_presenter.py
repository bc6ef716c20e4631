"""What a page is sent."""

import json
import math
import random

import pytest

import escale_core as core
from escale_web.page.presenter import Presenter
from escale_web.server.refusals import language

TABLE = {"type": "table", "recaps": 0, "seats": [{"kind": k} for k in ("human", "hard", "human")]}


class Page:
    """Stands for a socket's client, and keeps what its presenter adds."""

    def __init__(self, seat, game=None, *, since=0, shown=0, code="en"):
        self.seats = () if seat is None else (seat,)
        self.since, self.shown, self.say = since, shown, language(code)
        self.dress = Presenter()
        self.dress(TABLE, self, game)

    def update(self, game):
        message = self.dress({"type": "update", "since": self.since}, self, game)
        self.since = game.step
        return json.loads(json.dumps(message["page"]))


class Discreet:
    """A game that gives out only what one seat may know."""

    def __init__(self, game, seat):
        self.board, self.step, self._game, self._seat = game.board, game.step, game, seat

    def view(self, seat):
        assert seat == self._seat
        return self._game.view(seat)

    def events_for(self, seat, since=0):
        assert seat in (None, self._seat)
        return self._game.events_for(seat, since)


def states(seed, **options):
    """A game with bluffs and challenges, after each action."""
    game = core.Game.new(["Ada", "Ben", "Cleo"], seed=seed, gap=5, **options)
    choose = random.Random(seed).choice
    yield game
    while game.winner is None and game.step < 400:
        seat = game.waiting_for[0]
        actions = game.view(seat).actions
        home = [action for action in actions if getattr(action, "home", False)]
        game.act(seat, choose(home or actions))
        yield game


def colours_on_the_ring(scene):
    pieces = [*scene.get("pieces", ()), *filter(None, [scene.get("flying")])]
    ring = [piece for piece in pieces if math.hypot(piece["x"], piece["y"]) > 0.8]
    return [piece["owner"] for piece in ring if piece["owner"] is not None]


@pytest.mark.parametrize("penalty", ["lose_turn", "skip_next"])
@pytest.mark.parametrize("seed", range(3))
def test_a_colour_is_shown_only_when_everyone_sees_it(seed, penalty):
    page, kinds = Page(1), set()
    for game in states(seed, penalty=penalty):
        for moment in page.update(Discreet(game, 1))["moments"]:
            step, event = moment["step"], game.events[moment["step"] - 1]
            kinds.add(type(event))
            scenes = [moment["scene"], *(c["scene"] for c in moment["clips"] if "scene" in c)]
            shown = {owner for scene in scenes for owner in colours_on_the_ring(scene)}
            shown |= {clip["owner"] for clip in moment["clips"] if clip["kind"] == "flip"} - {None}
            public = set()
            for each in game.events[max(step - 2, 0) : step]:
                if isinstance(each, core.MoveChallenged | core.DiscArrived):
                    public.add(each.owner)
            for at in (max(step - 1, 1), step):
                view = core.Position.from_events(game.events[:at]).view()
                public |= {disc.owner for disc in view.shown}
            assert shown <= public, event
    assert {core.DiscMoved, core.MoveChallenged, core.DiscArrived} <= kinds


def test_only_the_one_who_peeks_is_sent_the_colour():
    pages, peeks = {seat: Page(seat) for seat in (0, 1, 2, None)}, 0
    for game in states(1):
        view = game.view()
        for seat, page in pages.items():
            sent = page.update(Discreet(game, seat))
            peek = sent["question"] and sent["question"]["peek"]
            if view.peeked is not None and seat == view.mover:
                assert peek["scene"]["flying"]["owner"] == game.position.track[view.peeked]
                peeks += 1
            else:
                assert not peek
            assert not any(": it is" in m["sentence"] for m in sent["moments"] if m["passing"])
    assert peeks


def test_a_question_offers_exactly_the_legal_actions():
    pages = [Page(seat) for seat in range(3)]
    for game in states(2):
        for seat, page in enumerate(pages):
            asked = page.update(game)["question"] or {"buttons": [], "picks": [], "forced": None}
            buttons = asked["buttons"] + [b for pick in asked["picks"] for b in pick["buttons"]]
            offered = [button["action"] for button in buttons] + [asked["forced"]]
            legal = set(game.view(seat).actions) - {core.Challenge()}
            assert set(map(core.action_from_json, filter(None, offered))) == legal


def test_stop_counts_from_when_a_face_down_disc_sets_off():
    pages, early = {seat: Page(seat) for seat in (0, 1, 2, None)}, 0
    for game in states(2):
        view = game.view()
        stoppers = {seat for seat, page in pages.items() if page.update(game)["stop"]}
        if view.phase is core.Phase.CHALLENGE:
            assert stoppers == set(view.waiting_for)
        elif view.travel and view.travel.start is not None and view.winner is None:
            assert stoppers == {0, 1, 2} - {view.mover}
            early += 1
        else:
            assert not stoppers
    assert early


@pytest.mark.parametrize("seat", range(3))
def test_the_board_is_turned_to_the_players_entry(seat):
    spaces = Page(seat).update(next(states(0)))["board"]["spaces"]
    assert max(spaces, key=lambda space: space["y"])["seat"] == seat


def test_only_the_missed_moments_are_acted_out_and_none_for_a_newcomer():
    *_, game = states(0)
    back = Page(0, game, since=20, shown=20).update(game)["moments"]
    assert [m["step"] for m in back if "clips" in m] == list(range(21, game.step + 1))
    (still,) = Page(0, game, shown=None).update(game)["moments"]
    assert still["step"] == game.step
    assert "clips" not in still


def test_each_page_is_told_in_its_own_language():
    game = next(states(0, first=0))
    told = [Page(0, code=code).update(game)["question"]["buttons"][0] for code in ("en", "fr")]
    assert [button["label"] for button in told] == ["Roll the die", "Lancer le dé"]


def test_a_recap_comes_only_when_the_count_grows():
    *_, game = states(0)
    page = Page(0, game)
    assert "recap" not in page.dress(TABLE, page, game)
    recap = page.dress(TABLE | {"recaps": 1}, page, game)["recap"]
    moves = {n for n, event in enumerate(game.events, 1) if isinstance(event, core.DiscMoved)}
    assert moves < {moment["step"] for moment in recap}
    assert recap[-1]["step"] == game.step
    assert "recap" not in page.dress(TABLE | {"recaps": 1}, page, game)
