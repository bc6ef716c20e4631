"""A front-end's connection to a table on a server."""

import itertools
import math
import time
from typing import Any

import cattrs

import escale_core as core
from escale_core.display import FACES
from escale_core.play.session.messages import Json
from escale_core.rooms import Connection, Question, Status
from escale_web.client.address import Address, printable
from escale_web.client.line import Line
from escale_web.server.codes import tidy_code

REST_SECONDS = 1.0  # After a refusal, so that a forced move is not sent again and again.
_REFUSAL_SECONDS = 5.0
_RESEND_SECONDS = 20.0  # For as long as the server waits for a screen.
_HARMLESS_TWICE = "pause", "resume", "stand_in", "take_back", "open_seat", "rematch"
_STOP = core.to_json(core.Challenge())
_CONVERTER = cattrs.Converter(detailed_validation=False)
_CONVERTER.register_structure_hook(str, lambda text, _: printable(text))


class RemoteConnection(Connection):
    """It asks nothing while the table is paused or out of reach.

    Attributes:
        news: How the table stands. It starts as the one given.
        online: Whether it is connected, and has caught up.
        next_code: The code of the rematch.
    """

    def __init__(self, address: Address, line: Line, news: core.TableNews) -> None:
        super().__init__()
        self.news = news
        self.online = False
        self.next_code: str | None = None
        self.address, self._line = address, line
        self._numbers = itertools.count(1)
        self._sent: dict[int, int] = {}  # The step of each unanswered action, by its number.
        self._insisted: dict[int, tuple[Json, float]] = {}  # With when each is given up.
        self._recaps = 0  # As the front-end knew them before the last poll.
        self._countdown = 0.0
        self._ends_at: float | None = None  # On the real clock: a front-end's may stand still.
        self._deadline: float | None = None
        self._answered: tuple[int, ...] = ()
        self._refusal, self._refused_at = "", -math.inf

    @property
    def refusal(self) -> str:
        """Why the server has just refused something, or `""`."""
        return self._refusal if time.monotonic() - self._refused_at < _REFUSAL_SECONDS else ""

    @property
    def questions(self) -> tuple[Question, ...]:
        return super().questions if self._can_act else ()

    @property
    def may_stop(self) -> tuple[int, ...]:
        return super().may_stop if self._can_act else ()

    @property
    def seconds_left(self) -> float | None:
        if self._ends_at is None or not self.online:
            return None
        return max(self._ends_at - time.monotonic(), 0.0)

    def command(self, message: Json) -> None:
        """Send what is no action. If the link fails, it is sent again, or the player is told."""
        if message["type"] in _HARMLESS_TWICE:
            self._insist(message := message | {"id": next(self._numbers)})
        elif not self.online:
            self._refuse(self.address.say("That could not be sent. Try again."))
        if self.online or message["type"] not in _HARMLESS_TWICE:
            self._line.send(message)

    def shown(self) -> None:
        if self._line.recaps != self._recaps:
            self._line.recaps = self._recaps
            self._report_shown(self._line.shown)
        super().shown()

    def close(self) -> None:
        self._line.close()

    @property
    def _can_act(self) -> bool:
        rested = time.monotonic() - self._refused_at >= REST_SECONDS
        return self.online and rested and not self.news.paused

    def _transmit(self, message: dict[str, Any]) -> None:
        if not self.online:  # The question is put again once the link is back.
            self._unanswered -= 1
            return
        self._sent[number := next(self._numbers)] = message["at"]
        fields: Json = {
            key: message[key] for key in ("seat", "action", "at", "own") if key in message
        }
        self._line.send(act := {"type": "act", "id": number, **fields})
        if act["action"] == _STOP:
            self._insist(act)

    def _insist(self, message: Json) -> None:
        self._insisted[message["id"]] = message, time.monotonic() + _RESEND_SECONDS

    def _refuse(self, words: str) -> None:
        self._refusal, self._refused_at = words, time.monotonic()

    def _report_shown(self, step: int) -> None:
        self._line.shown = step
        self._line.send({"type": "shown", "step": step, "recaps": self._line.recaps})

    def _exchange(self) -> None:
        self._recaps = self.news.recaps
        for number, (_, until) in list(self._insisted.items()):
            if time.monotonic() > until:
                del self._insisted[number]
                self._refuse(self.address.say("That could not be sent. Try again."))
        while not self._line.inbox.empty():
            came_at, message = self._line.inbox.get()
            if isinstance(message, core.NetworkError):
                self.error, self.online = message, False
                return
            try:
                self._take(message, came_at)
            except (core.EscaleError, ValueError, LookupError, TypeError, AttributeError):
                self.error, self.online = self.address.bad_answer(), False
                self._line.close()
                return

    def _take(self, message: Json, came_at: float) -> None:
        events, unanswered, was_online = [], len(self._sent), self.online
        match message.get("type"):
            case "down":
                self.online = False
                self._sent.clear()
            case "rewound":
                self.online = False
                self._insisted.clear()
                self._begin_again()
            case "table":
                self.news = read_news(message, self.news.link.rpartition("/")[0], self.news.code)
                self.next_code = tidy_code(message["next"] or "")
                self._countdown = float(message["countdown"])
                self.online |= not self.news.started  # Otherwise an update follows.
                if message.get("conceded"):  # No event tells of such an end.
                    name = self.news.seats[message["winner"]].name
                    words = self.address.say(
                        "{name} wins, since the others have resigned.", name=name
                    )
                    self.error = core.NetworkError(words, "conceded")
            case "update" | "status":
                events = [core.event_from_json(event) for event in message.get("events", ())]
                left = message["status"]["seconds_left"]
                self._ends_at = None if left is None else came_at + left
                self._deadline = None if left is None else self.now + left
                self._answered = tuple(message["status"]["answered"])
                self.online = True
            case "done":
                self._sent.pop(message["id"], None)
                self._insisted.pop(message["id"], None)
            case "refused":
                at = self._sent.pop(message.get("id", 0), None)
                overtaken = self.log is not None and at not in (None, self.log.step)
                asked, _ = self._insisted.pop(message.get("id", 0), ({}, 0))
                if asked.get("action") == _STOP and _came_too_late(self.log, asked["at"]):
                    self._refuse(self.address.say('Your "Stop!" came too late.'))
                elif not (overtaken or message["code"] in ("stale", "paused")):
                    self._refuse(printable(message["message"]))
        for unsent, _ in self._insisted.values() if self.online and not was_online else ():
            self._line.send(unsent)
        self._receive(events, self._status(), unanswered - len(self._sent))

    def _status(self) -> Status:
        seats = self.news.seats
        playing = tuple(seat.stand_in or seat.kind for seat in seats)
        return Status(
            seats=tuple(seat for seat in self.news.yours if not seats[seat].stand_in),
            context=core.Context(live=True, history=self._history, seats=playing, record=None),
            countdown=self._countdown,
            deadline=self._deadline,
            answered=self._answered,
        )

    @property
    def _history(self) -> int:
        return 0 if self.log is None or self.log.turn <= 1 else self.log.step


def _came_too_late(log: core.Log | None, at: int) -> bool:
    """Whether the move that was on show at that step has passed, with no "Stop!" from anyone."""
    events = () if log is None else log.events[at:]
    ends = (e for e in events if isinstance(e, core.MoveChallenged | core.TurnStarted))
    return isinstance(next(ends, None), core.TurnStarted)


def read_news(table: Json, links: str, code: str) -> core.TableNews:
    """The news in a server's description of a table. `links` is its link, up to the last slash."""
    seats = [
        seat
        | {
            "face": seat["face"] if seat["kind"] == "human" and seat["face"] in FACES else "",
            "away": seat["kind"] == "human"
            and seat["name"] is not None
            and (not seat["online"] or seat.get("away")),
        }
        for seat in table["seats"]
    ]
    yours = [seat for seat in range(len(seats)) if seat in table.get("yours", ())]
    news = table | {"seats": seats, "yours": yours, "rematch": tidy_code(table["next"] or "")}
    return _CONVERTER.structure(news | {"link": f"{links}/{code}", "code": code}, core.TableNews)
