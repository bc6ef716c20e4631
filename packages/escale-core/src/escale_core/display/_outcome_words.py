"""How a game ended, and who played for whom."""

from escale_core._engine.game import Game
from escale_core._engine.log import Log
from escale_core._study.outcome import outcome
from escale_core.display._language import Language, as_language


def outcome_sentences(game: Game | Log, language: Language | str | None = None) -> list[str]:
    """Who forfeited, for whom a stand-in or the clock played, and last who won, if anyone has."""
    found = outcome(game)
    say, names = as_language(language), game.board.players
    words = [say("{name} forfeited.", name=names[seat]) for seat in found.forfeits]
    for seat, name in enumerate(names):
        if found.by_stand_in[seat]:
            words.append(say("A stand-in played for {name}.", name=name))
        if count := len(found.by_clock[seat]):
            words.append(
                say.plural(
                    "The clock answered once for {name}.",
                    "The clock answered {count} times for {name}.",
                    count,
                    name=name,
                )
            )
    if found.winner is not None and found.own_win:
        words.append(say("{name} wins!", name=names[found.winner]))
    elif found.winner is not None:
        words.append(say("The stand-in wins in {name}'s place.", name=names[found.winner]))
    return words
