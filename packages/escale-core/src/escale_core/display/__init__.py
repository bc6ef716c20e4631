"""What front-ends share: sentences, translations, the board's layout, pictures and pages."""

from typing import TYPE_CHECKING

from escale_core._lazy import on_first_use

if TYPE_CHECKING:
    from escale_core.display._awards import Award, awards, places
    from escale_core.display._characters import CHARACTERS, FACES, Character, face_picture
    from escale_core.display._language import LANGUAGES, Language
    from escale_core.display._layout import COLOURS, SYMBOLS, Layout
    from escale_core.display._narrator import Moment, Narrator, by_turn
    from escale_core.display._outcome_words import outcome_sentences
    from escale_core.display._pages import replay_page, review_page
    from escale_core.display._palette import PALETTE
    from escale_core.display._reactions import Reaction, reaction
    from escale_core.display._review_words import (
        better_moves,
        caveats,
        review_table,
        turning_point_sentence,
        verdict,
    )
    from escale_core.display._rule_scenes import rule_scenes
    from escale_core.display._rules_text import rules_text
    from escale_core.display._scene import Scene
    from escale_core.display._seat_labels import recorded_as, seat_labels
    from escale_core.display._sounds import SOUNDS, sound_file
    from escale_core.display._story import StoryTurn, date_sentence, story
    from escale_core.display._svg import svg
else:
    __getattr__, __dir__ = on_first_use(__name__, {
        "_awards": "Award awards places",
        "_characters": "CHARACTERS FACES Character face_picture",
        "_language": "LANGUAGES Language",
        "_layout": "COLOURS SYMBOLS Layout",
        "_narrator": "Moment Narrator by_turn",
        "_outcome_words": "outcome_sentences",
        "_pages": "replay_page review_page",
        "_palette": "PALETTE",
        "_reactions": "Reaction reaction",
        "_review_words": "better_moves caveats review_table turning_point_sentence verdict",
        "_rule_scenes": "rule_scenes",
        "_rules_text": "rules_text",
        "_scene": "Scene",
        "_seat_labels": "recorded_as seat_labels",
        "_sounds": "SOUNDS sound_file",
        "_story": "StoryTurn date_sentence story",
        "_svg": "svg",
    })  # fmt: skip

__all__ = [
    "CHARACTERS",
    "COLOURS",
    "FACES",
    "LANGUAGES",
    "PALETTE",
    "SOUNDS",
    "SYMBOLS",
    "Award",
    "Character",
    "Language",
    "Layout",
    "Moment",
    "Narrator",
    "Reaction",
    "Scene",
    "StoryTurn",
    "awards",
    "better_moves",
    "by_turn",
    "caveats",
    "date_sentence",
    "face_picture",
    "outcome_sentences",
    "places",
    "reaction",
    "recorded_as",
    "replay_page",
    "review_page",
    "review_table",
    "rule_scenes",
    "rules_text",
    "seat_labels",
    "sound_file",
    "story",
    "svg",
    "turning_point_sentence",
    "verdict",
]
