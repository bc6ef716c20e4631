"""A club's site, with members and a league table: uvicorn club:app --no-access-log.

It trusts whoever says that they are a member. A real site has its own login.
"""

from collections import Counter
from html import escape

from fastapi import FastAPI, HTTPException
from fastapi.responses import HTMLResponse, RedirectResponse

from escale_web import Member, create_app

MEMBERS = {"1": "Ada", "2": "Basile", "3": "Chloé"}
seats: dict[str, str] = {}  # Each member's link to their latest game.
wins = Counter[str | None]()
league: dict[str, str | None] = {"cursor": None}  # Keep it with the wins, in one transaction.

app = FastAPI()
escale = create_app("club.sqlite", lobby=False, home="/")
app.mount("/escale", escale)


@app.post("/challenge/{me}/{rival}")
async def challenge(me: str, rival: str) -> RedirectResponse:
    if me == rival or not {me, rival} <= MEMBERS.keys():
        raise HTTPException(404, "Choose two members.")
    members = [Member(name=MEMBERS[number], id=number) for number in (me, rival)]
    table = await escale.open_table(members, stand_ins=False, turn_seconds=60)
    seats[me], seats[rival] = (f"/escale/{link}" for link in table["links"])
    return RedirectResponse(f"/play/{me}", 303)


@app.get("/play/{me}")
async def play(me: str) -> RedirectResponse:
    return RedirectResponse(seats.get(me, "/"))


@app.get("/")
async def league_table() -> HTMLResponse:
    while (page := await escale.results(cursor := league["cursor"]))["results"]:
        if league["cursor"] == cursor:  # Or another request has just counted them.
            wins.update(result["ids"][result["winner"]] for result in page["results"])
            league["cursor"] = page["cursor"]
    ranked = sorted(MEMBERS, key=lambda member: -wins[member])
    rows = "".join(f"<li>{escape(MEMBERS[member])}: {wins[member]}" for member in ranked)
    form = '<form method="post" action="/challenge/1/2"><button>Ada plays Basile</button></form>'
    return HTMLResponse(f"<h1>The league</h1><ol>{rows}</ol>{form}")
