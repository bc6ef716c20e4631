import pytest
from games import played

import escale_core as core
from escale_core import outcome

GAME = played("easy", "medium", "rear", seed=3)
WINNER = GAME.winner
LOSER, OTHER = (seat for seat in range(3) if seat != WINNER)


def noted(game=GAME, **meta):
    return outcome(game.fork(meta=meta))


def spell(start, end=None, seat=WINNER, bot="expert"):
    return {"seat": seat, "bot": bot, "from": start, "to": end}


class Quitter(core.Host(installed=False).bot("easy")):
    def choose(self, view):
        if view.turn > 12:
            raise RuntimeError("no more")
        return super().choose(view)


def test_a_plain_win_is_the_seats_own_and_an_unfinished_game_has_none():
    assert (outcome(GAME).winner, outcome(GAME).own_win) == (WINNER, True)
    early = outcome(core.Game.from_events(GAME.events[:20]))
    assert (early.winner, early.own_win) == (None, False)


def test_a_seat_that_forfeited_never_wins():
    assert noted(forfeits=[WINNER], winner=LOSER).winner == LOSER
    assert noted(forfeits=[WINNER], winner=OTHER).winner == OTHER
    assert noted(forfeits=[WINNER], winner=WINNER).winner in (LOSER, OTHER)
    early = core.Game.from_events(GAME.events[:20])
    assert noted(early, forfeits=[0, 2]).winner == 1
    assert noted(early, forfeits=[0]).winner is None


@pytest.mark.parametrize(
    ("spells", "own"),
    [
        ([spell(GAME.step - 30)], False),
        ([spell(2, GAME.step - 30)], False),
        ([spell(10, 40), spell(20, 50)], True),
        ([spell(2, seat=LOSER)], True),
    ],
)
def test_a_win_is_a_stand_ins_if_it_made_the_last_move_or_half_of_them(spells, own):
    found = noted(stand_ins=spells)
    assert (found.winner, found.own_win) == (WINNER, own)


def test_a_spell_holds_its_first_step_and_not_its_last():
    first, second = [
        place
        for place, event in enumerate(GAME.events)
        if isinstance(event, core.MoveAllowed) and event.seat == WINNER
    ][:2]
    found = noted(stand_ins=[spell(first, first + 1, bot=None), spell(second - 1, second)])
    assert found.by_clock[WINNER] == {first}
    assert (found.is_own(WINNER, first), found.is_own(WINNER, second)) == (False, True)
    assert found.own_win


@pytest.mark.parametrize("junk", [None, True, -1, 1.0, 10**30, "0", {"a": 1}, [[]]])
def test_spoilt_notes_are_passed_over(junk):
    assert noted(forfeits=junk, winner=junk, stand_ins=junk) == outcome(GAME)
    spells = [junk, spell(junk), spell(2, seat=junk), spell(2, "end")]
    assert noted(forfeits=[junk], winner=LOSER, stand_ins=spells) == outcome(GAME)


def test_a_tournaments_records_give_its_wins_and_its_stand_ins(tmp_path):
    standings = core.tournament([Quitter, "easy", "rear"], 6, seed=1, records=tmp_path)
    wins = dict.fromkeys(["Quitter", "easy", "rear"], 0)
    for path in tmp_path.iterdir():
        game = core.load(path)
        found, seat = outcome(game), game.meta["seats"].index("Quitter")
        wins[game.meta["seats"][found.winner]] += 1
        assert found.forfeits == (seat,)
        assert found.by_stand_in[seat]
        # A record that does not say when the bot left still clears it of the stand-in's play.
        start = core.GameStarted(
            game.board.players,
            game.board.rules,
            0,
            {key: value for key, value in game.meta.items() if key != "stand_ins"},
        )
        guessed = outcome(core.Game.from_events([start, *game.events[1:]]))
        assert guessed.by_stand_in[seat] >= found.by_stand_in[seat]
        assert len(guessed.by_stand_in[seat] - found.by_stand_in[seat]) < 20
    assert list(wins.values()) == [score.wins for score in standings.scores]
