"""Translation, through gettext catalogues."""

import contextlib
import gettext
import locale
import os
import re
import subprocess
import sys
from collections.abc import Mapping, Sequence
from importlib import resources
from types import MappingProxyType

from escale_core._errors import Phrase, SetupError, message_of, quote
from escale_core._hosting.seating import default_names

LANGUAGES: Mapping[str, str] = MappingProxyType({"en": "English", "fr": "Français"})
"""The languages on offer: each code, with its name in that language."""


def later(message: str) -> str:
    """Mark a message for the catalogue, to be translated when it is used."""
    return message


_COLOURS = (later("red"), later("blue"), later("green"), later("yellow"))
_SEAT_NAMES = (
    later("Player"),
    later("Easy"),
    later("Medium"),
    later("Hard"),
    later("Expert"),
    later("Trickster"),
)
# The first lines of the built-in bots' docstrings.
BOT_SUMMARIES = (
    later("Forgets a lot, and moves any disc that seems to be its own."),
    later("Forgets now and then, and keeps its discs together."),
    later("Forgets little, chooses well, and bluffs if you are not watching."),
    later("Forgets nothing, and plays almost perfectly."),
    later("Forgets nothing, and loves to move a disc that you have lost track of."),
    later("Picks any legal action."),
    later("Forgets nothing, and always moves its rearmost disc."),
)


def _system_language() -> str:
    names = ("ESCALE_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    setting = next((os.environ[name] for name in names if os.environ.get(name)), "")
    # A program opened from the desktop has no such variables on Windows or macOS.
    if not setting and sys.platform == "win32":
        import ctypes

        setting = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    elif not setting and sys.platform == "darwin":
        with contextlib.suppress(OSError, subprocess.SubprocessError):
            setting = subprocess.check_output(["defaults", "read", "-g", "AppleLocale"], text=True)
    return next(
        (code for code in map(_without_region, setting.split(":")) if code in LANGUAGES), "en"
    )


def _without_region(tag: str) -> str:
    """`fr`, from `fr-CA`, `fr_FR.UTF-8` or `FR`."""
    return re.split(r"[\W_]", tag.strip().lower())[0]


class Language:
    """Translates and fills in messages: `say("{name} wins!", name="Ada")`.

    Args:
        code: One of `LANGUAGES`, with or without a region, as in `fr-FR` or `fr_FR`.
            By default `$ESCALE_LANG`, else the system's, else English.
        package: A package with a catalogue of its own, in `locale/CODE/LC_MESSAGES/PACKAGE.mo`.

    Attributes:
        code: The language in use.
    """

    def __init__(self, code: str | None = None, package: str | None = None) -> None:
        self.code = _without_region(str(code)) if code else _system_language()
        if self.code not in LANGUAGES:
            raise SetupError(f"the language must be {' or '.join(LANGUAGES)}, not {quote(code)}")
        self._catalogue = gettext.NullTranslations()
        for name in filter(None, (package, "escale_core")):
            file = resources.files(name) / "locale" / self.code / "LC_MESSAGES" / f"{name}.mo"
            if file.is_file():
                with file.open("rb") as stream:
                    self._catalogue.add_fallback(gettext.GNUTranslations(stream))

    def __call__(self, message: str, /, **fields: object) -> str:
        """The message in this language, with its `{fields}` filled in."""
        text = self._catalogue.gettext(message) if message else message
        return text.format(**fields) if fields else text

    def plural(self, one: str, many: str, count: int, /, **fields: object) -> str:
        """The form that suits `count`, which also fills in `{count}`."""
        return self._catalogue.ngettext(one, many, count).format(count=count, **fields)

    def explain(self, error: BaseException) -> str:
        """An error's message in this language. What has no translation stays in English."""
        return self._retell(message_of(error))

    def _retell(self, text: object) -> str:
        if not isinstance(text, Phrase):
            return str(text)
        fields = {name: self._retell(field) for name, field in text.fields.items()}
        return self(text.template).format(**fields)

    def colour(self, seat: int) -> str:
        """The name of a seat's colour."""
        return self(_COLOURS[seat])

    def name_seats(self, seats: Sequence[str]) -> list[str]:
        """The names that `Table.new` would give these seats, in this language."""
        return default_names(seats, lambda name: self(name) if name in _SEAT_NAMES else name)

    def describe_bot(self, bot: type) -> str:
        """The first line of a bot's docstring, translated if the catalogues have it."""
        return self((bot.__doc__ or "").strip().partition("\n")[0])


def as_language(language: Language | str | None) -> Language:
    """A language from its code. With none it is English, whatever the system's."""
    return language if isinstance(language, Language) else Language(language or "en")
