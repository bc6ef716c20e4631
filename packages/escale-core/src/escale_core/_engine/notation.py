"""A position as one line of text, such as `3,7/9,c/- 1 gap=5 names=Ada,Basile,Chloé`."""

import re
from collections.abc import Sequence, Sized
from urllib.parse import unquote_plus

from escale_core._engine import placing
from escale_core._engine.board import Board
from escale_core._engine.mid_turn import check_turn
from escale_core._engine.ranges import PIPS, PLAYERS, whole
from escale_core._engine.state import CHALLENGE, MOVE, PEEK, ROLL, Phase, State, Travel
from escale_core._errors import SetupError, phrase, quote

_PHASES = {phase.value: phase for phase in (ROLL, PEEK, MOVE, CHALLENGE)}
_KEYS = ("die", "moved", "peeked", "waiting", "skips", "gap", "discs", "penalty", "names")
_NUMBER = re.compile(r"[0-9]{1,9}")


def write(state: State) -> str:
    """The line for a state in which an action is awaited. What is usual is left out."""
    if state.phase not in _PHASES:
        raise SetupError(phrase("a position can be written only where an action is awaited"))
    board, rules = state.board, state.board.rules
    usual = Board.new(_usual_names(len(board.players)))
    words = ["/".join(_write_discs(state, seat) for seat in board.seats), str(state.mover)]
    if state.die is not None:
        words += [state.phase.value, f"die={state.die}"]
    if (travel := state.travel) is not None:
        start = "reserve" if travel.start is None else travel.start
        words.append(f"moved={start}-{'home' if travel.home else travel.space}")
    if state.peeked is not None:
        words.append(f"peeked={state.peeked}")
    if state.phase is CHALLENGE and state.waiting_for != _opponents(board, state.mover):
        words.append("waiting=" + ",".join(map(str, state.waiting_for)))
    if state.skips:
        words.append("skips=" + ",".join(map(str, state.skips)))
    for option in ("gap", "discs", "penalty"):
        if getattr(rules, option) != getattr(usual.rules, option):
            words.append(f"{option}={getattr(rules, option)}")
    if board.players != usual.players:
        words.append("names=" + ",".join(map(_write_name, board.players)))
    return " ".join(words)


def _write_discs(state: State, seat: int) -> str:
    spaces = [str(space) for space in sorted(state.track) if state.track[space] == seat]
    return ",".join(spaces + ["c"] * state.centre[seat]) or "-"


def _write_name(name: str) -> str:
    """The name as in a URL, so that no shell reads anything into it. Letters stay as they are."""
    return "".join(
        char if char.isalnum() or char in "-_." else "+" if char == " " else _percent(char)
        for char in name
    )


def _percent(char: str) -> str:
    return "".join(f"%{byte:02X}" for byte in char.encode())


def read(text: str, names: Sequence[str] | None) -> State:
    """The state that a line stands for. Raises `SetupError` if it is unreadable or impossible."""
    if not isinstance(text, str):
        raise SetupError(phrase("a position must be text, not {value}", value=quote(text)))
    # cmd.exe passes single quotes on, so they are dropped here.
    spaced = " ".join(text.strip().strip("'\"").split())
    discs, *words = re.sub(r" ?([,/=]) ?", r"\1", spaced).split(" ")
    hands = [hand.split(",") if hand not in ("", "-") else [] for hand in discs.lower().split("/")]
    if len(hands) not in PLAYERS:
        raise SetupError(
            phrase(
                "a position begins with the discs of 2 to 4 players, as in 3,7/9,c/-, not {value}",
                value=quote(discs),
            )
        )
    given_mover = words.pop(0) if words and _NUMBER.fullmatch(words[0]) else "0"
    phase, options = _read_words(words)
    board = _read_board(len(hands), options, names)
    mover = placing.seat_at(board, int(given_mover))
    travel = _read_travel(board, mover, options["moved"]) if "moved" in options else None
    placed = [(_read_disc(d), seat) for seat in board.seats for d in hands[seat] if d != "c"]
    track = placing.check_track(board, placed, travel.space if travel else None)
    if travel is not None and travel.space not in track:
        raise SetupError(phrase("there is no disc on space {space}", space=travel.space))
    centre = tuple(hand.count("c") for hand in hands)
    die, peeked = _number(options, "die"), _number(options, "peeked")
    state = State(
        board, track, placing.reserve_left(board, track, centre), centre,
        placing.check_skips(board, _numbers(options, "skips"), mover), phase, mover,
        _read_waiting(board, mover, phase, _numbers(options, "waiting")),
        None if die is None else whole(die, phrase("the die"), PIPS), travel, peeked,
        turn=1, step=2,
    )  # fmt: skip
    check_turn(state)
    return state


def _read_words(words: list[str]) -> tuple[Phase, dict[str, str]]:
    """The phase, and the value of each `key=value`."""
    options: dict[str, str] = {}
    for word in words:
        key, _, value = word.partition("=")
        key = key.lower()
        if word.lower() in _PHASES:
            key, value = "phase", key
        elif key not in _KEYS or not value or "=" in value:
            raise SetupError(
                phrase(
                    "cannot read {word} in the position: after the discs and the mover's seat, "
                    "give a phase ({phases}) or key=value ({keys})",
                    word=quote(word), phases=", ".join(_PHASES), keys=", ".join(_KEYS),
                )
            )  # fmt: skip
        if key in options:
            raise SetupError(phrase("the position gives {key} twice", key=key))
        options[key] = value
    return _PHASES[options.get("phase", "roll")], options


def _read_board(count: int, options: dict[str, str], names: Sequence[str] | None) -> Board:
    if "names" in options:
        try:
            names = [unquote_plus(name, errors="strict") for name in options["names"].split(",")]
        except UnicodeError:
            raise SetupError(phrase("a % code in the names is not UTF-8")) from None
    names = _usual_names(count) if names is None else names
    if not isinstance(names, Sized) or len(names) != count:
        raise SetupError(phrase("give one name for each of the {count} players", count=count))
    discs = _number(options, "discs")
    return Board.new(
        names,
        gap=_number(options, "gap"),
        discs=3 if discs is None else discs,
        penalty=options.get("penalty", "lose_turn"),  # type: ignore[arg-type]  # Rules checks it.
    )


def _read_disc(word: str) -> int:
    if not _NUMBER.fullmatch(word):
        raise SetupError(
            phrase("a disc is a space's number, or c for the centre, not {word}", word=quote(word))
        )
    return int(word)


def _read_travel(board: Board, mover: int, value: str) -> Travel:
    found = re.fullmatch(rf"(reserve|{_NUMBER.pattern})-(home|{_NUMBER.pattern})", value.lower())
    if not found:
        raise SetupError(
            phrase("moved must be like 3-6, 22-home or reserve-8, not {value}", value=quote(value))
        )
    start = None if found[1] == "reserve" else placing.space_on(board, int(found[1]))
    home = found[2] == "home"
    return Travel(start, board.entries[mover] if home else int(found[2]), home)


def _read_waiting(board: Board, mover: int, phase: Phase, seats: list[int]) -> tuple[int, ...]:
    named = {placing.seat_at(board, seat) for seat in seats}
    if named and (phase is not CHALLENGE or mover in named):
        raise SetupError(phrase("waiting= is only for the opponents who may still challenge"))
    if phase is not CHALLENGE:
        return (mover,)
    return tuple(seat for seat in _opponents(board, mover) if seat in named or not named)


def _number(options: dict[str, str], key: str) -> int | None:
    return _read_number(key, options[key]) if key in options else None


def _numbers(options: dict[str, str], key: str) -> list[int]:
    return [_read_number(key, word) for word in options[key].split(",")] if key in options else []


def _read_number(key: str, word: str) -> int:
    if not _NUMBER.fullmatch(word):
        raise SetupError(phrase("{key} takes a number, not {word}", key=key, word=quote(word)))
    return int(word)


def _opponents(board: Board, mover: int) -> tuple[int, ...]:
    return (*board.seats[mover + 1 :], *board.seats[:mover])


def _usual_names(count: int) -> list[str]:
    return [f"Player {seat + 1}" for seat in range(count)]
