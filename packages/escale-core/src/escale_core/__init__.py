"""An engine for Escale, the board game of memory and bluff.

The public names are those in `__all__`, here and in `bots`, `display`, `fast`, `pictures`, `rl`
and `rooms`.
The engine is loaded at once, and every other name when it is first used.
"""

from typing import TYPE_CHECKING

from escale_core._engine.actions import (
    Action,
    Allow,
    Challenge,
    Enter,
    Move,
    Peek,
    Roll,
    SkipPeek,
    action_from_text,
)
from escale_core._engine.board import Board, Penalty, Rules
from escale_core._engine.dice import Dice
from escale_core._engine.events import (
    DieRolled,
    Disc,
    DiscArrived,
    DiscEntered,
    DiscMoved,
    DiscPeeked,
    DiscReturned,
    Event,
    GameStarted,
    GameWon,
    MoveAllowed,
    MoveChallenged,
    PeekSkipped,
    StartPosition,
    TurnSkipped,
    TurnStarted,
)
from escale_core._engine.game import Game
from escale_core._engine.log import Log
from escale_core._engine.position import Position
from escale_core._engine.state import Phase, Travel
from escale_core._engine.view import View
from escale_core._errors import (
    BotError,
    ConflictError,
    EscaleError,
    IllegalActionError,
    IllegalEventError,
    MalformedError,
    PluginWarning,
    RecordError,
    SaveError,
    SetupError,
    StaleActionError,
    TooLongError,
    TournamentError,
    TruncatedRecordWarning,
    TurnLimitError,
)
from escale_core._lazy import on_first_use

if TYPE_CHECKING:
    from escale_core import bots, display, fast, pictures, rl, rooms
    from escale_core._hosting.bot import Bot
    from escale_core._hosting.hooks import Context, Subscription, hookimpl
    from escale_core._hosting.host import Host
    from escale_core._hosting.network import (
        KeptTable,
        Network,
        NetworkError,
        SeatNews,
        TableNews,
        Visit,
    )
    from escale_core._hosting.plugins import PluginInfo
    from escale_core._hosting.recorder import Recorder
    from escale_core._hosting.table import MAX_TURNS, Table
    from escale_core._records.codec import (
        action_from_json,
        event_from_json,
        to_json,
        view_from_json,
    )
    from escale_core._records.disk import write_atomically
    from escale_core._records.files import load, save
    from escale_core._records.folder import saved_games
    from escale_core._records.places import games_folder
    from escale_core._records.schema import action_schema, event_schema, view_schema
    from escale_core._records.text import dumps, loads
    from escale_core._study.analysis import analyse
    from escale_core._study.answers import Answer, Answers
    from escale_core._study.asking import ask
    from escale_core._study.comparison import Comparison, compare
    from escale_core._study.long_games import MAX_REVIEW_EVENTS
    from escale_core._study.outcome import Outcome, outcome
    from escale_core._study.review import Choice, PlayerReview, Review, TurningPoint
    from escale_core._study.slips import Slip
    from escale_core._study.standings import Forfeit, Score, Standings
    from escale_core._study.tournament import tournament
else:
    __getattr__, __dir__ = on_first_use(__name__, {
        "bots": "",
        "display": "",
        "fast": "",
        "pictures": "",
        "rl": "",
        "rooms": "",
        "_hosting.bot": "Bot",
        "_hosting.hooks": "Context Subscription hookimpl",
        "_hosting.host": "Host",
        "_hosting.network": "KeptTable Network NetworkError SeatNews TableNews Visit",
        "_hosting.plugins": "PluginInfo",
        "_hosting.recorder": "Recorder",
        "_hosting.table": "MAX_TURNS Table",
        "_records.codec": "action_from_json event_from_json to_json view_from_json",
        "_records.disk": "write_atomically",
        "_records.files": "load save",
        "_records.folder": "saved_games",
        "_records.places": "games_folder",
        "_records.schema": "action_schema event_schema view_schema",
        "_records.text": "dumps loads",
        "_study.analysis": "analyse",
        "_study.answers": "Answer Answers",
        "_study.asking": "ask",
        "_study.comparison": "Comparison compare",
        "_study.long_games": "MAX_REVIEW_EVENTS",
        "_study.outcome": "Outcome outcome",
        "_study.review": "Choice PlayerReview Review TurningPoint",
        "_study.slips": "Slip",
        "_study.standings": "Forfeit Score Standings",
        "_study.tournament": "tournament",
    })  # fmt: skip

__all__ = [
    "MAX_REVIEW_EVENTS",
    "MAX_TURNS",
    "Action",
    "Allow",
    "Answer",
    "Answers",
    "Board",
    "Bot",
    "BotError",
    "Challenge",
    "Choice",
    "Comparison",
    "ConflictError",
    "Context",
    "Dice",
    "DieRolled",
    "Disc",
    "DiscArrived",
    "DiscEntered",
    "DiscMoved",
    "DiscPeeked",
    "DiscReturned",
    "Enter",
    "EscaleError",
    "Event",
    "Forfeit",
    "Game",
    "GameStarted",
    "GameWon",
    "Host",
    "IllegalActionError",
    "IllegalEventError",
    "KeptTable",
    "Log",
    "MalformedError",
    "Move",
    "MoveAllowed",
    "MoveChallenged",
    "Network",
    "NetworkError",
    "Outcome",
    "Peek",
    "PeekSkipped",
    "Penalty",
    "Phase",
    "PlayerReview",
    "PluginInfo",
    "PluginWarning",
    "Position",
    "RecordError",
    "Recorder",
    "Review",
    "Roll",
    "Rules",
    "SaveError",
    "Score",
    "SeatNews",
    "SetupError",
    "SkipPeek",
    "Slip",
    "StaleActionError",
    "Standings",
    "StartPosition",
    "Subscription",
    "Table",
    "TableNews",
    "TooLongError",
    "TournamentError",
    "Travel",
    "TruncatedRecordWarning",
    "TurnLimitError",
    "TurnSkipped",
    "TurnStarted",
    "TurningPoint",
    "View",
    "Visit",
    "action_from_json",
    "action_from_text",
    "action_schema",
    "analyse",
    "ask",
    "bots",
    "compare",
    "display",
    "dumps",
    "event_from_json",
    "event_schema",
    "fast",
    "games_folder",
    "hookimpl",
    "load",
    "loads",
    "outcome",
    "pictures",
    "rl",
    "rooms",
    "save",
    "saved_games",
    "to_json",
    "tournament",
    "view_from_json",
    "view_schema",
    "write_atomically",
]
