"""A hosted table, and what a page is sent, with no socket or window."""

import pytest
from sessions import Hosted, Screen, same_dice  # noqa: F401

import escale_core as core
from escale_core.play.session import presenter

THREE = ["human"] * 3


def seated(*seats, **options):
    hosted = Hosted(*seats, **options)
    return hosted, {seat: hosted.page(seat) for seat in (*hosted.tokens, None)}


def finished():
    hosted, pages = seated("human", "hard", "human")
    list(hosted.play(pages))
    return hosted, pages


def test_a_whole_game_is_played_by_messages_alone_and_leads_to_a_rematch():
    hosted, pages = finished()
    for page in pages.values():
        assert [m["step"] for m in page.moments] == list(range(2, hosted.game.step + 1))
        assert (page.moments[-1]["won"], page.table["over"]) == (True, True)
    assert core.Game.from_events(hosted.store.read()).winner == hosted.game.winner
    assert (pages[None].ask("rematch"), pages[0].ask("rematch")) == ("not_seated", None)
    assert pages[2].ask("rematch") is None
    (note,) = hosted.rematches
    assert (pages[2].table["next"], note["options"]["first"]) == ("NEXT", 1)


def test_the_countdown_runs_on_the_hosts_clock_once_the_move_has_been_shown():
    hosted, pages = seated("human", "human", countdown=2, pace=1)
    for _ in hosted.play(pages):
        if hosted.game.phase is core.Phase.CHALLENGE:
            break
        for page in pages.values():
            page.ask("shown", step=hosted.game.step)
    step, other = hosted.game.step, pages[hosted.game.waiting_for[0]]
    hosted.wait(5)
    assert other.status["seconds_left"] is None
    for page in pages.values():
        page.ask("shown", step=step)
    assert other.status["seconds_left"] == 2
    hosted.wait(2)
    assert hosted.game.events[step] == core.MoveAllowed(other.table["yours"][0])


@pytest.mark.parametrize(
    ("message", "said"),
    [
        ({"type": "act", "action": {"type": "roll"}}, '"at" must be a whole number'),
        ({"type": "act", "action": {"type": "roll"}, "at": True}, '"at" must be a whole number'),
        ({"type": "act", "action": "roll", "at": 2}, '"action" must be an object'),
        ({"type": "shown", "step": "2"}, '"step" must be a whole number'),
        ({"type": "shown", "step": -1}, '"step" must be from 0 to'),
        ({"type": "start", "bot": 1}, '"bot" must be text'),
        ({"type": "dance"}, '"type" must be one of act,'),
        ({"type": None}, '"type" must be one of act,'),
    ],
)
def test_a_bad_message_is_refused_by_its_key(message, said):
    page = Hosted(*THREE).page(0)
    assert page.ask("", **message) == "bad_message"
    assert said in page.messages[-1]["message"]


@pytest.mark.parametrize("penalty", ["lose_turn", "skip_next"])
@pytest.mark.parametrize("seed", range(2))
def test_a_colour_is_sent_only_when_everyone_sees_it(seed, penalty):
    hosted, pages = seated(*THREE, penalty=penalty)
    list(hosted.play(pages, seed))
    events, kinds = hosted.game.events, set()
    views = [core.Position.from_events(events[:1])]
    for event in events[1:]:
        views.append(views[-1].apply(event))
    for moment in pages[1].moments[1:]:
        step = moment["step"]
        kinds.add(type(events[step - 1]))
        shown = {owner for _, owner in moment["track"]}
        shown |= {clip["face"][0] for clip in moment["clips"] if clip["kind"] == "Flip"}
        public = {None, *(disc.owner for disc in views[step - 1].view().shown)}
        if isinstance(events[step - 1], core.MoveChallenged | core.DiscArrived):
            public.add(events[step - 1].owner)
        assert shown <= public, events[step - 1]
        assert not (moment["passing"] and ": it is" in moment["sentence"])
    assert {core.DiscMoved, core.DiscPeeked, core.MoveChallenged, core.DiscArrived} <= kinds


def test_each_page_is_offered_just_what_its_seat_may_do_and_see():
    (hosted, pages), peeks, early = seated(*THREE, discs=3), 0, 0
    for _ in hosted.play(pages, 2):
        game, view = hosted.game, hosted.game.view()
        for seat, page in pages.items():
            legal = set(game.view(seat).actions) - {core.Challenge()}
            assert set(map(core.action_from_json, page.offered)) == legal
            peek = (page.update["question"] or {}).get("peek")
            if view.peeked is not None and seat == view.mover:
                assert peek["clips"][-1]["face"][0] == game.position.track[view.peeked]
                peeks += 1
            else:
                assert not peek
        stoppers = {seat for seat, page in pages.items() if page.update["stop"]}
        if view.phase is core.Phase.CHALLENGE:
            assert stoppers == set(view.waiting_for)
        elif view.travel and view.travel.start is not None and view.winner is None:
            assert stoppers == {0, 1, 2} - {view.mover}
            early += 1
        else:
            assert not stoppers
    assert peeks
    assert early


def test_only_the_missed_moments_are_acted_out_and_none_for_a_newcomer():
    hosted, pages = finished()
    back = hosted.page(0, since=20, shown=20).moments
    assert (back[0]["step"], "clips" in back[0]) == (20, False)
    assert back[1:] == [moment for moment in pages[0].moments if moment["step"] > 20]
    (still,) = hosted.page(0).moments
    assert (still["step"], "clips" in still) == (hosted.game.step, False)


def test_a_page_that_is_far_behind_is_sent_only_the_latest_moments(monkeypatch):
    hosted, _ = finished()
    monkeypatch.setattr(presenter, "_MOST_MOMENTS", 10)
    moments = hosted.page(0, since=2, shown=2).moments
    assert ["clips" in moment for moment in moments] == [False] + [True] * 10


def test_a_moment_is_made_once_for_each_language(monkeypatch):
    hosted, made, choreograph = Hosted(*THREE), [], presenter.clips.choreograph
    pages = [hosted.page(0, language=code) for code in ("en", "fr", "fr")]
    labels = [page.update["question"]["buttons"][0]["label"] for page in pages]
    assert labels == ["Roll the die", "Lancer le dé", "Lancer le dé"]
    monkeypatch.setattr(
        presenter.clips, "choreograph", lambda *given: made.append(given) or choreograph(*given)
    )
    pages[0].act({"type": "roll"})
    assert sorted(say.code for _, _, say, _ in made) == ["en", "fr"]


def test_a_recap_comes_once_to_each_page_and_not_twice_in_a_row():
    hosted, pages = finished()
    owner = Screen(hosted, token=hosted.owner)
    assert [owner.ask("recap"), owner.ask("recap")] == [None, "too_fast"]
    assert "recap" not in owner.table
    recap = pages[0].table["recap"]
    moves = {n for n, e in enumerate(hosted.game.events, 1) if isinstance(e, core.DiscMoved)}
    assert moves < {moment["step"] for moment in recap if moment.get("clips")}
    assert not any(moment["clips"] for moment in recap if moment["passing"])
    assert recap[-1]["step"] == hosted.game.step
    owner.ask("resume")
    assert "recap" not in pages[0].table
    assert "recap" not in hosted.page(0).table
    hosted.wait(5)
    assert owner.ask("recap") is None
