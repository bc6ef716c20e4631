import re
from statistics import fmean

import attrs
import pytest
from games import NAMES, RECORDS, games, played
from hypothesis import given, settings
from hypothesis import strategies as st

import escale_core as core
from escale_core import analyse, display
from escale_core.display import _awards

finished = st.builds(
    lambda bots, seed: played(*bots, seed=seed),
    st.lists(st.sampled_from(["easy", "medium", "rear"]), min_size=2, max_size=4),
    st.integers(0, 10**6),
)


def true_claims(game, review, seat):
    """What the log says of a seat: for each award, the number that its reason may give."""
    told = list(map(display.Narrator().tell, game.events))

    def of(kind):
        return [moment for moment in told if isinstance(moment.event, kind)]

    rolls = [m.event.value for m in of(core.DieRolled) if m.event.seat == seat]
    legs = [m for m in of(core.DiscMoved) if m.event.seat == seat]
    picks = [m for m in legs if m.before.travel is None]
    wrong = {m.before.turn for m in picks if m.before.track[m.event.origin] != seat}
    stops, arrivals = of(core.MoveChallenged), of(core.DiscArrived)
    calls = [m for m in stops if m.event.seat == seat]
    exposed = {m.before.turn for m in stops} | {m.before.turn for m in legs if m.event.home}
    exposed |= {game.turn} if game.phase != "over" and game.position.travel else set()
    home, player = sum(m.event.owner == seat for m in arrivals), review.players[seat]

    def jumped(leg):
        route = leg.before.view().route(core.Move(leg.event.origin, leg.event.home))
        return (leg.event.to - leg.event.origin) % game.board.size - len(route)

    return {
        "The great comeback": game.winner == seat
        and max(1, round(100 * min(row[seat] for row in review.chances))),
        "An elephant's memory": not wrong and not player.lapses and len(picks),
        "The best bluff": player.bluffs and max(player.bluffs, key=lambda slip: slip.gain).turn,
        "A sure hand": not wrong and len(picks),
        "The lookout": len(calls),
        "Sharp eyes": sum(m.event.owner != m.before.mover for m in calls),
        "Heart of gold": sum(m.before.mover == seat != m.event.owner for m in arrivals),
        "Poker face": len(wrong - exposed),
        "Nothing to hide": sum(m.before.mover == seat == m.event.owner for m in stops),
        "Fine navigator": player.best_decisions <= len(legs) and player.best_decisions,
        "So close": home == game.board.rules.discs - 1,
        "First into port": arrivals and arrivals[0].event.owner == seat and arrivals[0].before.turn,
        "Leapfrog": max(map(jumped, legs), default=0),
        "Golden touch": rolls.count(6),
        "Safe harbour": home,
        "Long voyage": sum(rolls),
        "Good company": True,
    }


@settings(max_examples=12)
@given(games(120) | finished)
def test_every_award_that_could_be_given_is_true(game):
    review, deeds = analyse(game), _awards._deeds(game)
    for seat, given_award in enumerate(display.awards(game, review)):
        claims = true_claims(game, review, seat)
        earned = _awards._earned(game, review, seat, deeds[seat], display.Language("en"))
        earned = [award for _, award in earned]
        assert given_award in earned
        for award in earned:
            number = re.search(r"\d+", award.reason)
            assert claims[award.title] == (int(number[0]) if number else 1), award


@pytest.mark.parametrize("seed", range(4))
def test_the_awards_of_a_game_all_differ(seed):
    game = played("rear", "rear", "rear", "rear", seed=seed)
    assert len({award.title for award in display.awards(game, analyse(game))}) == 4


def test_awards_refuse_another_games_review():
    with pytest.raises(core.SetupError, match="another game"):
        display.awards(core.Game.new(NAMES), analyse(core.Game.new(NAMES[:2])))


def test_places_go_by_discs_home_and_ties_share_one():
    start = core.Position.new(core.Board.new(NAMES), centre=[1, 2, 1, 0])
    assert display.places(core.Game.from_position(start)) == (2, 1, 2, 4)
    game = played("easy", "medium", "rear")
    assert [seat for seat, place in enumerate(display.places(game)) if place == 1] == [game.winner]


def test_a_move_let_pass_is_not_told_as_a_wrong_disc():
    review = analyse(core.load(RECORDS / "corners/won-on-a-rivals-move.jsonl"))
    assert display.verdict(review, 0).startswith("1 wrong disc moved. Hardly any choice")
    assert display.verdict(review, 1).startswith(
        "No wrong disc moved, 1 wrong move by a rival let pass. Hardly any choice"
    )


@pytest.mark.parametrize(
    ("value", "luck", "words"),
    [
        (5, -0.3, "Rolls averaged 5.0, but some came at a bad time. Of these, the 5 in turn 7"),
        (2, -0.3, "Unlucky dice: rolls averaged only 2.0."),
        (2, 0.3, "Rolls averaged 2.0, and the luck was in their timing."),
        (5, 0.3, "Lucky dice: rolls averaged 5.0."),
    ],
)
def test_the_dice_are_only_called_lucky_or_unlucky_if_the_rolls_agree(value, luck, words):
    review = analyse(core.Game.new(NAMES[:2]))
    review = attrs.evolve(
        review,
        players=(attrs.evolve(review.players[0], luck=luck), review.players[1]),
        rolls=(core.Review.Roll(7, 0, value, (luck, -luck)),),
    )
    assert words in display.verdict(review, 0)


@settings(max_examples=6)
@given(finished)
def test_a_verdict_agrees_with_the_log(game):
    review = analyse(game)
    told = map(display.Narrator().tell, game.events)
    rolls = [
        (m.before.turn, m.event.seat, m.event.value)
        for m in told
        if isinstance(m.event, core.DieRolled)
    ]
    for seat, player in enumerate(review.players):
        words = display.verdict(review, seat)
        mean = fmean(value for _, roller, value in rolls if roller == seat)
        assert re.search(rf"averaged (only )?{mean:.1f}", words)
        assert player.best_decisions == player.decisions - len({c.turn for c in player.choices})
        if key := re.search(r"(\d) in turn (\d+) (helped|hurt)", words):
            assert (key[3] == "helped") == (player.luck > 0)
            assert (int(key[2]), "rivals' rolls" not in words, int(key[1])) in [
                (turn, roller == seat, value) for turn, roller, value in rolls
            ]
