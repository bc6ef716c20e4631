"""The review's sentences agree with its figures, and are about the player's own play."""

import re
from functools import cache

import pytest
from failing_bots import Fails
from games import played

import escale_core as core
from escale_core import analyse, display
from escale_core.display import _awards

GAMES = [
    *((("easy", "medium", "easy"), seed, "lose_turn") for seed in range(10)),
    (("easy", "easy"), 1, "skip_next"),
    (("easy", "easy", "easy", "medium"), 2, "skip_next"),
]
DEEDS = {
    "roll": ("rolled a {die}", "a fait {die}"),
    "choice": ("had a better move", "avait un meilleur coup"),
    "move": ("chose one of", "a choisi entre"),
    "wrong_disc": ("(moved someone else's|went on)", "(a joué le pion d'un autre|a continué)"),
    "missed_challenge": ("let it pass", "a laissé faire"),
    "false_accusation": ("called", "a crié"),
    "catch": ("caught", "a relevé"),
    "forfeit": ("forfeited", "a déclaré forfait"),
}
BEST = r"best move in (\d+) of (\d+)|meilleur coup (\d+) fois sur (\d+)"
MISSED = "better move was there|mieux à jouer"


@cache
def reviewed(seats, seed, penalty):
    game = played(*seats, seed=seed, penalty=penalty)
    return game, analyse(game)


def check_turning_points(review, language):
    names = review.board.players
    for point in review.turning_points:
        words = display.turning_point_sentence(review, point, language)
        before, after = map(int, re.findall(r"(\d+)\s?%", words))
        rows = review.chances[point.turn - 1 : point.turn + 1]
        assert [before, after] == [round(100 * row[point.seat]) for row in rows]
        explained = sum(part.change for part in point.parts)
        assert explained == pytest.approx(point.after - point.before, abs=0.0101)
        if quoted := [int(points) for points in re.findall(r"\(([+-]\d+)\)", words)]:
            assert abs(sum(quoted) - (after - before)) <= 2 + len(point.parts) / 2
        for part in point.parts:
            deed = DEEDS[part.cause][language == "fr"].format(die=part.die)
            assert re.search(f"{names[part.actor]},? {deed}", words), words
            player = review.players[part.actor]
            if part.by == "player" and part.cause == "choice":
                assert point.turn in [choice.turn for choice in player.choices]
            elif part.by == "player" and part.cause in ("missed_challenge", "false_accusation"):
                assert point.turn in player.turns(part.cause)


@pytest.mark.parametrize("language", display.LANGUAGES)
@pytest.mark.parametrize("table", GAMES)
def test_a_sentence_agrees_with_the_figures_beside_it(table, language):
    game, review = reviewed(*table)
    assert len(review.chances) == game.turn + 1
    check_turning_points(review, language)
    _, *slips, memory, skill, luck = (row[1:] for row in display.review_table(review, language))
    for seat in game.board.seats:
        words = display.verdict(review, seat, language)
        assert bool(re.search(f"{BEST}|{MISSED}", words)) == (skill[seat] != "0"), words
        counts = [row[seat].split()[0] for row in slips]
        wanted = [count for count in counts if count != "0"]
        assert re.findall(r"\d+", words)[: len(wanted)] == wanted
        assert memory[seat] == "0" or set(counts[:3]) != {"0"}
        points = float(luck[seat].replace(",", "."))
        if re.search("neither helped|ni grande", words):
            assert abs(points) <= 10
        else:
            assert bool(re.search("helped most|le plus utile", words)) == (points > 0)


def test_wrong_discs_are_not_told_as_poor_choices():
    _, review = reviewed(("easy", "medium", "easy"), 7, "lose_turn")
    assert len(review.players[0].turns("wrong_disc")) == 4
    assert review.players[0].best_decisions == review.players[0].decisions


def test_a_fall_with_two_causes_names_both():
    _, review = reviewed(("easy", "medium", "easy"), 6, "lose_turn")
    words = display.turning_point_sentence(review, review.turning_points[-1])
    assert re.match("Turn 21: Easy 2 rolled a 3 .* Easy 2 moved someone else's disc", words)


def stood_in(game, seat, start, end=None, bot="expert"):
    return game.fork(meta={"stand_ins": [{"seat": seat, "bot": bot, "from": start, "to": end}]})


@pytest.mark.parametrize("seat", range(3))
def test_a_stand_ins_play_earns_neither_credit_nor_blame(seat):
    game, own = reviewed(("easy", "medium", "easy"), 7, "lose_turn")
    game = stood_in(game, seat, 0)
    review, name = analyse(game), game.board.players[seat]
    player = review.players[seat]
    assert own.players[seat].slips
    assert (player.slips, player.choices, player.decisions, player.memory_loss) == ((), (), 0, 0)
    assert review.players[seat - 1] == own.players[seat - 1]
    assert review.own_win == (seat != game.winner)
    earned = _awards._earned(game, review, seat, _awards._deeds(game)[seat], display.Language("en"))
    assert [award.title for _, award in earned] == ["Good company"]
    assert "A stand-in" in display.verdict(review, seat)
    for point in review.turning_points:
        words = display.turning_point_sentence(review, point).partition(". ")[0]
        assert name not in words.replace(f"the stand-in for {name}", "")
    for page in (display.review_page(game, review), display.replay_page(game)):
        assert f"A stand-in played for {name}." in page
        assert f"{name} wins!" not in page


def test_a_move_that_the_clock_let_pass_is_no_slip():
    game, own = reviewed(("easy", "medium", "easy"), 7, "lose_turn")
    first, *rest = own.players[1].slips
    game = stood_in(game, 1, first.step - 1, first.step, bot=None)
    assert list(analyse(game).players[1].slips) == rest
    assert display.outcome_sentences(game) == [
        "The clock answered once for Medium.",
        "Medium wins!",
    ]


def test_the_story_says_when_a_stand_in_comes_and_goes():
    game = stood_in(reviewed(("easy", "medium", "easy"), 7, "lose_turn")[0], 0, 20, 60)
    story = [m.sentence for m in map(display.Narrator("en", core.outcome(game)).tell, game.events)]
    (comes,) = (place for place, words in enumerate(story) if "takes over for Easy 1" in words)
    (goes,) = (place for place, words in enumerate(story) if "Easy 1 is back" in words)
    assert 20 <= comes < 60 <= goes


@pytest.mark.parametrize("rivals", [["easy"], ["easy", "medium"]])
def test_the_review_of_a_forfeit_ends_with_the_true_winner(rivals, tmp_path):
    core.tournament([Fails, *rivals], 4, seed=1, records=tmp_path)
    for game in map(core.load, tmp_path.iterdir()):
        review, (out,) = analyse(game), game.meta["forfeits"]
        assert review.winner == game.meta["winner"]
        assert review.chances[-1][review.winner] == 1
        places = display.places(game)
        assert (places[review.winner], places[out]) == (1, len(places))
        check_turning_points(review, "fr")


def test_a_seat_that_forfeited_is_not_crowned_when_its_discs_come_home():
    game, _ = reviewed(("easy", "medium", "easy"), 7, "lose_turn")
    game = stood_in(game, 1, 100).fork(meta={"forfeits": [1], "winner": 2})
    review = analyse(game)
    assert game.winner == 1
    assert review.chances[-1] == (0, 0, 1)
    assert review.chances[-2][1] == 0
    check_turning_points(review, "en")
    for page in (display.review_page(game, review), display.replay_page(game)):
        assert re.findall(r"\w+(?: \d)? wins!", page) == ["Easy 2 wins!"]


def test_the_others_chances_do_not_depend_on_how_near_home_a_forfeited_seat_is():
    def chances(discs):
        game = core.Game.from_position(core.Position.from_text(f"3,5,7/9,11,13/{discs} 0"), seed=1)
        game.act(0, core.Roll())
        spell = {"seat": 2, "bot": "referee", "from": 2, "to": None}
        return analyse(game.fork(meta={"forfeits": [2], "stand_ins": [spell]})).chances[-1]

    assert chances("15,c,c") == pytest.approx(chances("19,20,21"), abs=0.01)
