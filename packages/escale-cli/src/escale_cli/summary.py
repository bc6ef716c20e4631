"""Many reviews, summed up by player."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from escale_core import Review
from escale_core.display import Language

_SLIPS = ("wrong_disc", "missed_challenge", "false_accusation")
_POINTS = ("memory", "skill", "luck")


class Summary:
    """Totals for each player. It keeps no review, so any number of games fit.

    Attributes:
        games: How many reviews have been added.
        rough: Whether any was of an unusual table, where the estimates are rough.
    """

    def __init__(self) -> None:
        self.games = 0
        self.rough = False
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)
        self._chances: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))

    def add(self, labels: Sequence[str], review: Review) -> None:
        """Count one more game, whose seats have these labels."""
        self.games += 1
        self.rough |= review.rough
        for seat, (name, player) in enumerate(zip(labels, review.players, strict=True)):
            won = review.winner == seat
            self._counts[name].update(
                games=1,
                wins=int(won and review.own_win),
                stand_in_wins=int(won and not review.own_win),
                forfeits=int(seat in review.forfeits),
            )
            self._counts[name].update(slip.kind for slip in player.slips)
            self._chances[name]["memory"] -= player.memory_loss
            self._chances[name]["skill"] -= player.skill_loss
            self._chances[name]["luck"] += player.luck

    def notes(self, say: Language) -> Iterator[str]:
        """A line for each player's forfeits, and for the wins that were a stand-in's."""
        for name, counts in self._counts.items():
            if count := counts["forfeits"]:
                yield say(
                    "Forfeited by {name}, and counted as lost: {count}.", name=name, count=count
                )
            if count := counts["stand_in_wins"]:
                yield say(
                    "Won by a stand-in for {name}, and not counted as wins: {count}.",
                    name=name,
                    count=count,
                )

    def table(self, say: Language) -> Table:
        """A row for each player, from the most wins down. Slips and points are means per game."""
        table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
        table.add_column(say("Player"), overflow="fold")
        slips = say("Wrong discs"), say("Missed stops"), say("False stops")
        points = say("Memory"), say("Skill"), say("Luck")
        for heading in (say("Games"), say("Wins"), *slips, *points):
            table.add_column(heading.replace(" ", "\n", 1), justify="right", no_wrap=True)
        for name, counts in sorted(self._counts.items(), key=lambda row: -row[1]["wins"]):
            games = counts["games"]
            means = [f"{counts[kind] / games:.2f}" for kind in _SLIPS]
            means += [f"{100 * self._chances[name][key] / games:+z.1f}" for key in _POINTS]
            if say.code == "fr":
                means = [mean.replace(".", ",") for mean in means]
            table.add_row(Text(name), str(games), str(counts["wins"]), *means)
        return table
