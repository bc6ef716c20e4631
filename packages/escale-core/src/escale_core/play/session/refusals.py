"""Why a request is refused, as a code for programs and a sentence for people."""

import logging
from functools import cache

import escale_core as core
from escale_core.display import LANGUAGES, Language
from escale_core.play import later

log = logging.getLogger("escale")


_CAUSES = {
    "bad_message": later("That message is not understood: {detail}."),
    "bad_token": later("That token is for no seat at this table."),
    "bad_host": later("This server does not answer to that name. See its --allow-host."),
    "bad_origin": later("A page from another site cannot play here."),
    "no_table": later("There is no table with that code. Check it, or ask for the link."),
    "closed": later("This table has been closed for good."),
    "not_found": later("There is nothing at this address."),
    "table_full": later("Every seat at this table is taken."),
    "started": later("The game has already started."),
    "not_started": later("The game has not started yet."),
    "not_over": later("The game is not over yet."),
    "paused": later("The game is paused."),
    "not_seated": later("Only a player can do that for their own seat."),
    "not_owner": later("Only the table's owner can do that."),
    "not_offered": later("That is not allowed at this table."),
    "bad_key": later("Only the site can do that, with its key."),
    "bad_cursor": later(
        "That cursor is not this database's: it is mistyped, or a backup has been restored."
    ),
    "still_here": later("That player is still here: give them a little more time."),
    "too_big": later("That message is too long."),
    "too_fast": later("Too many requests. Wait a moment, and try again."),
    "too_many": later("The server has no room for more just now. Try again later."),
    "too_long": later("This game has reached the server's limit on its length."),
    "storage": later("That was not saved: the server's database is away or full. Try again."),
}
PASSING = ("too_fast", "too_many", "storage")  # The same request may succeed later.


class Refusal(core.EscaleError):
    """Nothing has changed. `code` is one of the causes above.

    `detail` is marked with `later`, and is filled in with the `fields` once it is translated.
    """

    def __init__(self, code: str, detail: str = "", **fields: object) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail
        self.fields = fields

    def __str__(self) -> str:
        return describe(self, language("en"))["message"]


def language(wanted: object) -> Language:
    """The first language on offer in a code or an Accept-Language header; else English."""
    codes = (part.strip()[:2].lower() for part in str(wanted).split(","))
    return _language(next((code for code in codes if code in LANGUAGES), "en"))


@cache
def _language(code: str) -> Language:
    return Language(code)


def describe(error: core.EscaleError, say: Language) -> dict[str, str]:
    """The `code` and `message` to send."""
    if isinstance(error, core.IllegalActionError):
        return {"code": error.code, "message": say.explain(error)}
    if isinstance(error, core.SetupError):
        return {"code": "bad_setup", "message": say.explain(error)}
    if not isinstance(error, Refusal):  # Its words name the database, so only the log has them.
        log.error("%s", error)
        error = Refusal("storage")
    detail = say(error.detail, **error.fields)
    return {"code": error.code, "message": say(_CAUSES[error.code], detail=detail)}
