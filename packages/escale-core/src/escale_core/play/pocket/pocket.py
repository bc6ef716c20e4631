"""What the pocket game's page can ask. `pocket/shapes.js` gives the shapes of the answers."""

import json
from collections.abc import Callable
from functools import cached_property
from random import Random
from typing import Any

import attrs

import escale_core as core
from escale_core import display
from escale_core._errors import phrase
from escale_core.display import Language
from escale_core.play import Words, podium
from escale_core.play.cast import bot_face, cast
from escale_core.play.head_starts import offer_words
from escale_core.play.kept_settings import KeptSettings
from escale_core.play.match import Match
from escale_core.play.page_json import to_text
from escale_core.play.pocket import luggage
from escale_core.play.pocket.sights import DrillSight, GameSight, Json, Sight
from escale_core.play.settings import Player, TableChoice
from escale_core.play.setup import HUMAN, name_problem, seat_names
from escale_core.play.shelf import MemoryShelf
from escale_core.play.solo import challenges, game_words, new_games, players, tutorial
from escale_core.play.solo.drill import Drill
from escale_core.play.solo.levels import Levels
from escale_core.play.solo.library import Library
from escale_core.play.solo.scores import Scores, climbs, day_line, day_news
from escale_core.play.solo.summary import Summary
from escale_core.rooms import LocalConnection, Room

_PAGE_OF_GAMES = 20


class Pocket:
    """`stored` is the JSON of the browser's storage. After each `answer`, commit its `changes`."""

    def __init__(self, stored: str) -> None:
        values = json.loads(stored)
        luggage.check_format(json.loads(values.pop("format", "1")))
        self._shelf = MemoryShelf(values)
        self._library, self._settings = Library(self._shelf), KeptSettings(self._shelf)
        self._say = Language("en")
        self._sight: Sight | None = None
        self._introduction: tuple[str, Words] | None = None

    def answer(self, request: str, data: Any = None) -> str:
        """Call the method that a request names. Returns its `result`, or a `refusal` in words."""
        language, name, fields = json.loads(request)
        if language != self._say.code:
            self._say = Language(language)
        method: Callable[..., object] = getattr(self, f"do_{name}")
        if data:  # From the browser, it is a stand-in for bytes.
            fields["data"] = data if isinstance(data, bytes) else data.to_bytes()
        try:
            return to_text({"result": method(**fields)})
        except core.EscaleError as error:
            return to_text({"refusal": self._say.explain(error)})

    def changes(self) -> str | None:
        """The JSON of each key that has changed since the last call, with null if it is gone."""
        keys, self._shelf.changed = self._shelf.changed, set()
        changes = {key: self._shelf.values.get(key) for key in keys}
        return json.dumps(changes | {"format": str(luggage.FORMAT)}) if keys else None

    def do_home(self) -> Json:
        self._show(None)
        say, player, scores = self._say, self._player, self._scores()
        day = scores.day(player.id, today := challenges.today())
        steps = [
            {"name": say(s.name), "faces": list(map(bot_face, s.bots))} for s in challenges.STEPS
        ]
        unfinished = self._library.to_continue(self._shelf.records())
        return {
            "player": player,
            "unfinished": unfinished and self._row(unfinished),
            "ladder": {"steps": steps, "climbed": scores.climbed(player.id)},
            "day": {
                "state": game_words.day_state(day, scores.streak(player.id, today), say),
                "faces": list(map(bot_face, challenges.day_bots(today))),
                "over": day.used_up or day.result is not None,
                "line": day.result and day_line(day.result, say),
                "news": day_news(scores, player.id, today, say),
            },
            "newcomer": not (self._settings.now.taught or self._shelf.records()),
        }

    def do_bots(self, bots: list[str]) -> str:
        """Each way to start a game returns its record's name, for `do_play`."""
        return self.do_table([f"{HUMAN}:{self._player.name}", *bots], {})

    def do_table(self, seats: list[str], options: Json) -> str:
        choice = TableChoice(tuple(seats), **options)
        if problem := choice.problem(seat_names(seats, self._say), self._say):
            raise core.SetupError(problem)
        return self._shelve(new_games.chosen(choice, self._settings.now.players, self._say))

    def do_ladder(self, step: int) -> str:
        return self._shelve(new_games.on_ladder(self._player, step, self._say))

    def do_day(self) -> str:
        """The one try at today's game, or once that is over, a game for practice."""
        today, player = challenges.today(), self._player
        day = self._scores().day(player.id, today)
        if day.counting is not None and day.result is None:
            return day.counting.record
        again = day.used_up or day.result is not None
        record = self._shelve(new_games.of_day(player, today, self._say, again=again))
        self._introduction = None if again else (record, game_words.day_introduction)
        return record

    def do_next(self, record: str) -> str:
        known = self._settings.now.players
        return self._shelve(new_games.next_game(self._game(record), self._host, known, self._say))

    def do_play(self, record: str, still: bool) -> bool:
        """Show a game, unless it is over. `still` is for reduced motion."""
        self._show(None)
        if (game := self._game(record)).winner is not None:
            return False
        self._library.note_practice(game, record, self._settings.now.players)
        seats = [seat or HUMAN for seat in self._host.recorded_seats(game)]
        room = self._library.room(game, seats, self._host, self._settings.now.countdown, record)
        match = self._match(room, still)
        if self._introduction is not None and self._introduction[0] == record:
            match.introduction, self._introduction = self._introduction[1], None
        return True

    def do_tutorial(self, still: bool) -> None:
        self._match(tutorial.room(self._say), still, tutorial.Coach(self._say))

    def do_taught(self) -> tuple[str, str]:
        self._settings.change(taught=True)
        return game_words.after_tutorial(self._say)

    def do_drill(self, still: bool) -> None:
        settings, player = attrs.evolve(self._settings.now, reduced_motion=still), self._player.id
        levels = Levels(self._shelf, settings.players)
        drill = Drill(levels.of(player), self._say, settings, Random())
        self._show(DrillSight(drill, levels, player))

    def do_frame(self, seconds: float, paused: bool, inputs: list[Any]) -> Json:
        return {} if self._sight is None else self._sight.frame(seconds, paused, inputs)

    def do_podium(self, record: str) -> Json:
        game, summary = self._finished(record), self._library.summaries.of(record)
        assert summary is not None
        names = game.board.players
        members = cast(names, self._host.recorded_seats(game), self._settings.now)
        scores, known, say = self._scores(), self._settings.now.players, self._say
        counts = scores.day_of(summary).result == summary
        offers = [
            {"player": p.id, "discs": p.head_start, "words": offer_words(p.name, p.head_start, say)}
            | {"before": next(old.head_start for old in known if old.id == p.id)}
            for p in self._library.offers(summary, known)
        ]
        return podium.podium(game, self._say) | {
            "players": members,
            "discs": game.board.rules.discs,
            "words": game_words.last_words(game, members, names, self._say),
            "climbs": climbs(summary),
            "line": day_line(summary, say) if counts else None,
            "news": day_news(scores, players.who(summary, 0, known), summary.day, say)
            if counts
            else [],
            "offers": offers,
        }

    def do_sheet(self, record: str, name: str) -> str:
        """The review or the replay, as a page of its own."""
        game = self._finished(record)
        if name == "review":
            return display.review_page(game, core.analyse(game), language=self._say)
        return display.replay_page(game, reveal=True, language=self._say)

    def do_past(self, start: int) -> Json:
        records = self._shelf.records()
        self._library.each(page := records[start : start + _PAGE_OF_GAMES])
        games = ((record, self._library.summaries.of(record)) for record in page)
        rows = [self._row(game) if game else {"record": record} for record, game in games]
        return {"games": rows, "more": len(records) > start + len(page)}

    def do_remove(self, record: str) -> None:
        self._show(None)
        self._library.remove(record, self._settings.now.players)

    def do_record(self, record: str) -> str:
        return self._shelf.texts.get(record, "")

    def do_export(self) -> str:
        return luggage.pack(self._shelf)

    def do_import(self, name: str, data: bytes = b"") -> Json:
        """Take in a record from anywhere, or a whole export."""
        self._show(None)
        if (other := luggage.unpack(data)) is not None:
            return {"gained": luggage.put_back(other, self._library, self._settings)}
        try:
            text = core.dumps(game := core.loads(data, source=name))
        except core.RecordError as error:
            if (error.line or 1) > 1 or b'"game_started"' in data[:100]:
                raise
            words = self._say("{name} is not a game or a copy from Escale.", name=name)
            raise core.RecordError(words) from None
        same = (record for record, own in self._shelf.texts.items() if own.startswith(text))
        return {"record": next(same, None) or self._shelve(game)}

    def do_players(self) -> Json:
        now, current = self._settings.now, self._player
        scores = self._library.scores_of(self._library.each(self._shelf.records()), now.players)
        levels = Levels(self._shelf, now.players)

        def standing(player: Player) -> Json:
            figures = {"games": len(scores.games(player.id)), "wins": scores.wins(player.id)}
            steps = {"climbed": scores.climbed(player.id), "level": levels.of(player.id)}
            return attrs.asdict(player) | figures | steps

        known = self._settings.now.players
        return {"players": list(map(standing, known)), "current": current.id}

    def do_save_player(
        self, player: str | None, name: str, face: str, aid: bool, head_start: int = 0
    ) -> str:
        """Change the player with this id, or add one. Returns their id."""
        now, name = self._settings.now, name.strip()
        old = players.with_id(now.players, player or "")
        others = [other.name for other in now.players if other != old]
        if not (old and old.name == name) and (problem := name_problem(name, others, self._say)):
            raise core.SetupError(problem)
        saved = attrs.evolve(
            old or players.new_player(name, now),
            name=name,
            face=face,
            aid=aid,
            head_start=head_start,
        )
        self._settings.change(**players.with_player(now, saved))
        return saved.id

    def do_head_start(self, player: str, discs: int) -> None:
        if (old := players.with_id(self._settings.now.players, player)) is not None:
            changed = attrs.evolve(old, head_start=discs)
            self._settings.change(**players.with_player(self._settings.now, changed))

    def do_remove_player(self, player: str) -> None:
        if (old := players.with_id(self._settings.now.players, player)) is not None:
            self._settings.change(**players.without_player(self._settings.now, old))

    def do_settings(self, **changes: Any) -> Json:
        if changes:
            self._settings.change(**changes)
        return {"speed": self._settings.now.speed, "countdown": self._settings.now.countdown}

    @cached_property
    def _host(self) -> core.Host:
        return core.Host(installed=False)

    @property
    def _player(self) -> Player:
        """Who plays alone. A newcomer starts at once, and can give a name later."""
        now = self._settings.now
        if (player := players.current(now)) is None:
            player = players.new_player(self._say.name_seats([HUMAN])[0], now)
            self._settings.change(**players.with_player(now, player))
        return player

    def _scores(self) -> Scores:
        return self._library.scores(self._settings.now.players)

    def _game(self, record: str) -> core.Game:
        if self._shelf.stamp(record) is None:
            raise core.RecordError(phrase("this game is not on this device"))
        return self._shelf.load(record).game

    def _finished(self, record: str) -> core.Game:
        if (game := self._game(record)).winner is None:
            raise core.RecordError(self._say("The game is not over yet."))
        return game

    def _shelve(self, game: core.Game) -> str:
        store = self._shelf.store(game)
        store.close()
        return str(store.name)

    def _match(self, room: Room, still: bool, coach: tutorial.Coach | None = None) -> Match:
        settings = attrs.evolve(self._settings.now, reduced_motion=still)
        match = Match(LocalConnection(lambda: room), self._say, settings, coach)
        self._show(GameSight(match))
        return match

    def _show(self, sight: Sight | None) -> None:
        if self._sight is not None:
            self._sight.close()
        self._sight = sight

    def _row(self, game: Summary) -> Json:
        say, now = self._say, self._settings.now
        names = game_words.names(game, now)
        state = (
            game_words.how_far(game, say)
            if game.winner is None
            else say("{name} wins!", name=names[game.winner])
        )
        parts = game_words.kind(game, say), game_words.when(game, say), state
        return {
            "record": game.record,
            "names": names,
            "faces": game_words.faces(game, now),
            "detail": " · ".join(filter(None, parts)),
            "over": game.winner is not None,
        }
