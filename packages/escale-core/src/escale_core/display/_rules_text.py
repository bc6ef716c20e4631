"""The rules, for someone who has never played."""

from escale_core.display._language import Language, as_language


def rules_text(language: Language | str | None = None) -> list[tuple[str, str]]:
    """The rules in short sections, each a heading and a paragraph."""
    say = as_language(language)
    return [
        (
            say("The aim"),
            say(
                "Be the first to bring all your discs round the ring and into the centre. "
                "The discs travel face down, so you must remember which are yours."
            ),
        ),
        (
            say("Your turn"),
            say(
                "Roll the die. If you have a disc in reserve, it sets off from your entry, and is "
                "then turned face down. Otherwise, choose a disc on the ring and move it "
                "clockwise. Count only the empty spaces: discs in the way are jumped."
            ),
        ),
        (
            say("Entries"),
            say(
                "The coloured entries count as spaces, but no disc may stay on one. "
                "If yours stops there, roll again and go on with the same disc."
            ),
        ),
        (
            say("A six"),
            say("Before you move, you may look under one disc without showing the others."),
        ),
        (
            say("Stop! That's not yours!"),
            say(
                "You may move any disc, by mistake or to bluff. But anyone may then challenge "
                "you, and the disc is shown. If it is not yours, it goes back and your turn is "
                "lost (at some tables, your next turn too). If it is yours, you play again."
            ),
        ),
        (
            say("Going home"),
            say(
                "When a disc reaches your entry, you may take it to the centre: no exact roll is "
                "needed. It is turned over and counts for its owner, even if that is not you! "
                "A disc that is carried past its owner's entry must go round again."
            ),
        ),
        (
            say("Where it comes from"),
            say(
                "The rules come from a printed French sheet, put online by the collectors of "
                "Escale à jeux. The page with the game's title and author is missing."
            ),
        ),
    ]
