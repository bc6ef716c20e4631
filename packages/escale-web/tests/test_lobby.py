"""Making a table, and filling its seats."""

from servers import in_thread


def test_the_game_starts_when_the_last_seat_is_filled(tmp_path):
    with in_thread(tmp_path / "db") as site:
        code, _ = site.table("human", "human", "easy")
        with site.guest(code, site.join(code, "Ada")) as ada:
            assert ada.ask("act", action={"type": "roll"}, at=2) == "not_started"
            site.join(code, "ada")
            ada.until("update")
            assert ada.events[0]["players"] == ["Ada", "ada 2", "Bulle"]
            assert ada.ask("act", action={"type": "roll"}, at=2) is None
        status, refusal = site.request(f"api/tables/{code}/join", {"name": "Chloé"})
        assert (status, refusal["code"]) == (409, "table_full")
