"""What the page says outside the game."""

from escale_web._refusals import later

WORDS: dict[str, str] = {"home": later("Home")}

# These are written into the page itself.
BEFORE_SCRIPTS = {
    "no_script": later("Escale needs JavaScript. Switch it on in your browser, then reload."),
    "not_loaded": later("The game is slow to load. Check your connection, then reload."),
}
