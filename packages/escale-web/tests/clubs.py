"""A site's side of a server, for the tests."""

KEY = "a-key-of-more-than-thirty-two-characters"
SIGNED = {"authorization": f"Bearer {KEY}"}
MEMBERS = [{"name": "Ada", "id": "user-17"}, {"name": "Basile", "id": "user-18"}]


def open_table(site, seats=MEMBERS, **options):
    body = {"seats": seats, "countdown": 0, "pace": 0, "discs": 1, "gap": 5} | options
    status, made = site.request("api/tables", body, **SIGNED)
    assert status == 201, made
    return made["table"], made["tokens"]


def play(site, code, tokens, until=lambda view: view["winner"] is not None):
    """Take each first action. Returns the last view."""
    with site.guest(code, tokens[0]) as one, site.guest(code, tokens[1]) as two:
        views = [guest.until("update")["view"] for guest in (one, two)]
        while not until(views[0]):
            seat = views[0]["waiting_for"][0]
            (one, two)[seat].send("act", action=views[seat]["actions"][0], at=views[seat]["step"])
            views = [guest.until("update")["view"] for guest in (one, two)]
        return views[0]


def concede(site):
    code, tokens = open_table(site)
    with site.guest(code, tokens[0]) as ada:
        assert ada.ask("resign") is None
    return code


def results(site, after=None):
    return site.request("api/results" + (f"?after={after}" if after else ""), **SIGNED)
