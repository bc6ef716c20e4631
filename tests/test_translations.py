import gettext
import io
import re

import catalogues
import pytest

from escale_core.display import LANGUAGES


def fields(text):
    return set(re.findall(r"\{\w*\}", text))


def contents(compiled):
    messages = gettext.GNUTranslations(io.BytesIO(compiled))._catalog
    return {key: text for key, text in messages.items() if key}


@pytest.mark.parametrize("code", sorted(LANGUAGES.keys() - {"en"}))
def test_every_message_is_translated_and_compiled(code):
    path = catalogues.CATALOGUES[code]
    catalogue = catalogues.read(path)
    assert {message.id for message in catalogue if message.id} == catalogues.messages()
    for message in filter(lambda message: message.id, catalogue):
        pairs = zip(message.id, message.string, strict=True)
        for english, text in pairs if message.pluralizable else [(message.id, message.string)]:
            assert text, f"no translation of {english!r}"
            assert (fields(text), message.fuzzy) == (fields(english), False)
    assert contents(path.with_suffix(".mo").read_bytes()) == contents(
        catalogues.compiled(catalogue)
    )
