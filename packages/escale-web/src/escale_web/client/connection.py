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
        self._address, self._line = address, line
        self._numbers = itertools.count(1)
        self._sent: dict[int, int] = {}  # The step of each unanswered action, by its number.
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
        fields = {key: message[key] for key in ("seat", "action", "at")}
        self._line.send({"type": "act", "id": number, **fields})

    def _report_shown(self, step: int) -> None:
        self._line.shown = step
        self._line.send({"type": "shown", "step": step})

    def _exchange(self) -> None:
        while not self._line.inbox.empty():
            came_at, message = self._line.inbox.get()
            if isinstance(message, core.NetworkError):
                self.error, self.online = message, False
                return
            try:
                self._take(message, came_at)
            except (core.EscaleError, ValueError, LookupError, TypeError, AttributeError):
                self.error, self.online = self._address.bad_answer(), False
                self._line.close()
                return

    def _take(self, message: Json, came_at: float) -> None:
        events, unanswered = [], len(self._sent)
        match message.get("type"):
            case "down":
                self.online = False
                self._sent.clear()
            case "table":
                self.news = read_news(message, self.news.link.rpartition("/")[0], self.news.code)
                self.next_code = tidy_code(message["next"] or "")
                self._countdown = float(message["countdown"])
                self.online |= not self.news.started  # Otherwise an update follows.
            case "update" | "status":
                events = [core.event_from_json(event) for event in message.get("events", ())]
                left = message["status"]["seconds_left"]
                self._ends_at = None if left is None else came_at + left
                self._deadline = None if left is None else self.now + left
                self._answered = tuple(message["status"]["answered"])
                self.online = True
            case "done":
                self._sent.pop(message["id"], None)
            case "refused":
                at = self._sent.pop(message.get("id", 0), None)
                overtaken = self.log is not None and at not in (None, self.log.step)
                if not (overtaken or message["code"] in ("stale", "paused")):
                    self._refusal, self._refused_at = printable(message["message"]), came_at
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


def read_news(table: Json, links: str, code: str) -> core.TableNews:
    """The news in a server's description of a table. `links` is its link, up to the last slash."""
    seats = [
        seat
        | {
            "face": seat["face"] if seat["kind"] == "human" and seat["face"] in FACES else "",
            "away": seat["kind"] == "human" and seat["name"] is not None and not seat["online"],
        }
        for seat in table["seats"]
    ]
    yours = [seat for seat in range(len(seats)) if seat in table.get("yours", ())]
    news = table | {"seats": seats, "yours": yours, "rematch": tidy_code(table["next"] or "")}
    return _CONVERTER.structure(news | {"link": f"{links}/{code}", "code": code}, core.TableNews)
