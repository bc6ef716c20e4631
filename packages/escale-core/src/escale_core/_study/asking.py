"""Asks a bot what it would do at a turn of a game, or in a position."""

from collections.abc import Iterator

from escale_core._engine import events as ev
from escale_core._engine.actions import Action, Allow, Challenge, Move, Peek, Roll, SkipPeek
from escale_core._engine.dice import Dice
from escale_core._engine.game import Game
from escale_core._engine.placing import seat_at
from escale_core._engine.position import Position
from escale_core._engine.ranges import whole
from escale_core._engine.state import Phase
from escale_core._errors import SetupError, quote
from escale_core._hosting.bot import Bot
from escale_core._hosting.host import Host, find_bot
from escale_core._hosting.seating import is_person
from escale_core._study.answers import Answers
from escale_core._study.interview import Interview
from escale_core._study.lead_in import lead_in
from escale_core.bots._network import is_trained_for


def ask(
    bot: str | type[Bot],
    game: Game | Position,
    *,
    turn: int | None = None,
    seat: int | None = None,
    seed: int | None = None,
    earlier: bool = True,
    host: Host | None = None,
) -> Answers:
    """Ask a bot what it would do: `ask("hard", load("game.jsonl"), turn=12).choices[0].picked`.

    The bot is seated as in the game, and hears only its seat's stream. If it fails, nothing is
    raised: see `Answers.error`. Where a roll is awaited, it is asked about each of the six.

    Args:
        bot: A name, or a `Bot` subclass.
        game: A game, or a position. The bot begins a position's turn knowing every disc.
        turn: Which turn of a game, from 1. By default, ask where an unfinished game stops.
        seat: Where the bot sits. By default the turn's mover, or with no `turn` the first seat
            that is awaited.
        seed: Fixes the bot's draws. By default the game's seed, or 0 if there is none.
        earlier: Whether to put the seat's earlier choices to the bot first, for a bot that keeps
            state in `choose`. Meanwhile `sys.stdout` and `breakpoint()` are turned off.
        host: Where the name is looked up.

    Raises:
        SetupError: The bot, the turn or the seat is refused.
    """
    typed = isinstance(game, Position)
    if typed and turn is not None:
        raise SetupError("a position has only one turn: give a turn only with a game")
    if isinstance(game, Position):
        game = lead_in(game)
    elif not isinstance(game, Game):
        raise SetupError(f"ask needs a Game or a Position, not {quote(game)}")
    turn = _check_turn(game, turn)
    asked = _default_seat(game, turn) if seat is None else seat_at(game.board, seat)
    if typed and asked not in game.waiting_for:
        names = game.board.players
        awaited = " and ".join(f"seat {other} ({names[other]})" for other in game.waiting_for)
        raise SetupError(f"this position awaits {awaited}, not seat {asked} ({names[asked]})")
    if is_person(bot):
        raise SetupError("only a bot can be asked")
    seed = (game.seed or 0) if seed is None else whole(seed, "the seed")
    interview = Interview(find_bot(bot, host or Host()), asked, seed)
    _put_choices(interview, game, turn, asked, earlier)
    choices, turn_asked = tuple(interview.answers), turn or game.turn
    has_choice = any(len(answer.ratings) > 1 for answer in choices)
    # With a turn and no seat, another turn would be asked of its own mover.
    chooser = None if seat is None and turn is not None else asked
    nearest = () if has_choice or typed else _nearest_turns(game, turn_asked, chooser)
    return Answers(
        game.board, asked, None if typed else turn_asked, seed, choices, nearest,
        not is_trained_for(game.board), interview.error,
    )  # fmt: skip


def _check_turn(game: Game, turn: int | None) -> int | None:
    if turn is None:
        if game.winner is not None:
            raise SetupError(f"this game is over: give a turn to ask about, from 1 to {game.turn}")
        return None
    turn = whole(turn, "the turn")
    if not 1 <= turn <= game.turn:
        raise SetupError(f"there is no turn {quote(turn)}: this game has turns 1 to {game.turn}")
    return turn


def _default_seat(game: Game, turn: int | None) -> int:
    if turn is None:
        return game.waiting_for[0]
    return [event.seat for event in game.events if isinstance(event, ev.TurnStarted)][turn - 1]


def _put_choices(
    interview: Interview, game: Game, turn: int | None, seat: int, earlier: bool
) -> None:
    """Put the turn's choices to the bot: those in the record, then the one that it stops at."""
    choices = list(_past_choices(game, seat))
    made = [position for position, played in choices if played is not None and earlier]
    in_turn = [(position, played) for position, played in choices if position.turn == turn]
    awaited = turn in (None, game.turn) and seat in game.waiting_for
    if in_turn or not awaited:
        asked = turn or game.turn
        with interview.seated(game, [p for p in made if turn is None or p.turn < turn]):
            for position, played in in_turn:
                interview.ask(position, played)
            interview.tell(_end_of_turn(game, asked))  # A bot may also fail as it observes.
    if not awaited:
        return
    rolling = game.phase is Phase.ROLL
    before_roll = game.position if rolling else None
    for die in range(1, 7) if rolling else [None]:
        branch = game.fork(Dice.HOST)
        if rolling:
            branch.act(seat, Roll(), die=die)
        with interview.seated(branch, made):
            picked = interview.ask(branch.position, before_roll=before_roll)
            if branch.phase is Phase.PEEK:
                branch.act(seat, picked or SkipPeek())
                interview.ask(branch.position, before_roll=before_roll)


def _past_choices(game: Game, seat: int | None) -> Iterator[tuple[Position, Action | None]]:
    """Each position in which the seat had a choice, with what it played. `None` is the mover.

    It played nothing if another seat challenged before it had answered.
    """
    position = Position.from_events(game.events[:1])
    for event in game.events[1:]:
        chooser = position.mover if seat is None else seat
        if len(position.legal_actions(chooser)) > 1:
            if getattr(event, "seat", None) == chooser:
                yield position, _action_behind(event)
            elif isinstance(event, ev.MoveChallenged):
                yield position, None
        position = position.apply(event)


def _action_behind(event: ev.Event) -> Action:
    """The action that made an event, where there was a choice."""
    match event:
        case ev.DiscMoved():
            return Move(event.origin, event.home)
        case ev.DiscPeeked():
            return Peek(event.space)
        case ev.PeekSkipped():
            return SkipPeek()
        case ev.MoveChallenged():
            return Challenge()
    assert isinstance(event, ev.MoveAllowed)
    return Allow()


def _end_of_turn(game: Game, turn: int) -> int:
    """The number of events up to the end of that turn."""
    starts = [step for step, event in enumerate(game.events) if isinstance(event, ev.TurnStarted)]
    return [*starts, game.step][turn]


def _nearest_turns(game: Game, turn: int, seat: int | None) -> tuple[int, ...]:
    """The last turn before this one, and the first after, in which the seat has a choice."""
    turns = [position.turn for position, _ in _past_choices(game, seat)]
    if len(game.legal_actions(game.mover if seat is None else seat)) > 1:
        turns.append(game.turn)
    before, after = [t for t in turns if t < turn], [t for t in turns if t > turn]
    return (*before[-1:], *after[:1])
