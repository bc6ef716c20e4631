"""Making a table, and filling its seats."""

from concurrent.futures import ThreadPoolExecutor

from company import ROLL, serving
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


def test_the_owner_starts_with_bots_in_the_open_seats(tmp_path):
    with serving(tmp_path) as site:
        code, token = site.table("human", "human", "human")
        with site.guest(code, site.join(code, "Ada")) as ada, site.guest(code, token) as owner:
            assert ada.ask("start") == "not_owner"
            assert owner.ask("start", bot="nobody") == "bad_message"
            assert owner.ask("start", bot="hard") is None
            assert [seat["kind"] for seat in owner.table["seats"]] == ["human", "hard", "hard"]
            assert ada.until("update")["view"]["seat"] == 0
            assert owner.ask("start") == ada.ask("leave", seat=0) == "started"


def test_whoever_has_lost_a_seat_has_no_hold_on_its_next_player(tmp_path):
    with serving(tmp_path) as site:
        code, token = site.table("human", "human", "human")
        first = site.join(code, "Ada")
        with site.guest(code, first) as ada, site.guest(code, token) as owner:
            assert owner.ask("leave", seat=0) is None
            site.join(code, "Basile")
            assert ada.ask("leave", seat=0) == "not_owner"
            assert owner.ask("start") is None
            assert ada.ask("act", action=ROLL, at=2, seat=0) == "not_seated"
            assert (ada.table["yours"], ada.view["seat"]) == ([], None)
        with site.socket(code) as again:
            assert again.ask("hello", token=first) == "bad_token"


def test_people_who_join_at_once_get_a_seat_each(tmp_path):
    with serving(tmp_path) as site, ThreadPoolExecutor(6) as pool:
        path = f"api/tables/{site.table('human', 'human', 'human')[0]}/join"
        answers = list(pool.map(lambda _: site.request(path, {"name": "Ada"}), range(6)))
    assert sorted(body["seat"] for status, body in answers if status == 200) == [0, 1, 2]
    assert [status for status, _ in answers].count(409) == 3


def test_a_code_can_be_typed_loosely_and_a_name_stays_text(tmp_path):
    with serving(tmp_path) as site:
        code, _ = site.table("human", "human")
        site.join(f"{code[:4]}-{code[4:]}".lower(), name := "<b>{0}%s'; --")
        assert site.request(f"api/tables/{code}")[1]["seats"][0]["name"] == name
