"""What `?` shows."""

from escale_core.display import Language, rules_text


def play_help(say: Language, early_stop: bool) -> list[str]:
    """Paragraphs on the aim, the keys and the ring. `early_stop` adds how to call "Stop!"."""
    stop = say('"Stop!" counts as soon as a face-down disc moves: type s and Enter.')
    _, aim = rules_text(say)[0]
    return [
        aim,
        "",
        say("Type your answer, then press Enter. To choose a disc, type the number of its space."),
        *([stop] if early_stop else []),
        say("q saves the game and quits. For all the rules, run: escale rules"),
        "",
        *_legend(say),
    ]


def replay_help(say: Language) -> list[str]:
    """Paragraphs on the keys of `replay --step`, and the ring."""
    return [
        say("Right, Down or Enter: the next turn. Left, Up or b: the turn before."),
        say("Home and End: the first and the last turn. A number: that turn. q: quit."),
        say("Press Enter after a letter or a number."),
        "",
        *_legend(say),
    ]


def _legend(say: Language) -> list[str]:
    meanings = {
        "·": say("an empty space"),
        "[R]": say("red's entry"),
        "(12)": say("a face-down disc on space 12"),
        "R12": say("a red disc, face up"),
        "<12>": say("the disc that has just moved"),
        "×": say("where it came from"),
    }
    return [f"{sign:>6}  {meaning}" for sign, meaning in meanings.items()]
