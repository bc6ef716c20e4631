"""Each refusal has a stable code, and a sentence in French."""

import pickle
import re
from pathlib import Path

import pytest
from room_parts import ADA, BASILE, moving

import escale_core as core
from escale_core import Allow, Enter, Move, Peek, Roll
from escale_core.display import Language

FRENCH = Language("fr")


def after(game, *plays):
    for seat, action, *die in plays:
        game.act(seat, action, die=die[0] if die else None)
    return game


def new(seed=core.Dice.HOST):
    return core.Game.new(["Ada", "Basile"], seed=seed, gap=5, discs=2)


def won():
    table = core.Table.new(["easy", "easy"], names=["Ada", "Basile"], seed=1, discs=1)
    table.play()
    return table.game


def entered_onto_an_entry():
    return after(
        new(),
        (0, Roll(), 1),
        (0, Enter()),
        (1, Roll(), 6),
        (1, core.SkipPeek()),
        (1, Enter()),
        (1, Roll(), 6),
    )


REFUSALS = {
    "not_your_turn": (
        lambda: new().act(1, Roll(), die=1),
        "ce n'est pas à Basile de jouer : Ada doit lancer",
    ),
    "no_such_seat": (lambda: new().act(7, Roll(), die=1), "pas de place 7"),
    "game_over": (lambda: won().act(0, Roll()), "la partie est finie"),
    "wrong_phase": (lambda: new().act(0, Allow()), "Ada ne peut pas laisser passer maintenant"),
    "not_an_action": (lambda: new().act(0, "roll"), "'roll' n'est pas une action"),
    "die_needed": (lambda: new().act(0, Roll()), "fournir ce lancer"),
    "die_not_needed": (lambda: moving(3).act(ADA, Move(1), die=2), "seul un lancer"),
    "bad_value": (lambda: new().act(0, Roll(), die=7), "le dé doit valoir de 1 à 6, pas 7"),
    "must_enter": (lambda: after(new(), (0, Roll(), 1), (0, Move(1))), "encore un pion en réserve"),
    "reserve_empty": (lambda: moving(3).act(ADA, Enter()), "plus de pion en réserve"),
    "no_disc": (lambda: moving(3).act(ADA, Move(2)), "pas de pion en 2"),
    "cannot_go_home": (lambda: moving(3).act(ADA, Move(1, home=True)), "ne peut pas rentrer"),
    "face_up": (lambda: entered_onto_an_entry().act(1, Peek(0)), "vient d'entrer"),
    "must_go_on": (
        lambda: after(moving(5, 3), (ADA, Move(3)), (ADA, Roll(), 1), (ADA, Move(12))),
        "Ada doit continuer",
    ),
    "already_allowed": (
        lambda: after(moving(3), (ADA, Move(1)), (BASILE, Allow()), (BASILE, Allow())),
        "déjà laissé passer",
    ),
    "stale": (lambda: moving(3).act(ADA, Move(1), at=2), "la partie"),
    "person_awaited": (lambda: core.Table.new(["human:Ada", "easy"]).step(), "avant les robots"),
    "bot_is_playing": (
        lambda: core.rooms.Room(new(1), ["easy", "easy"]).act(0, Roll(), now=0),
        "un robot joue à la place de Ada",
    ),
}


def plain(text):
    return " ".join(text.split())


@pytest.mark.parametrize("code", REFUSALS)
def test_a_refusal_has_its_code_and_its_french_even_from_another_process(code):
    refuse, french = REFUSALS[code]
    with pytest.raises(core.IllegalActionError) as caught:
        refuse()
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.code == code
    assert french in plain(FRENCH.explain(error))
    assert Language("en").explain(error) == str(caught.value)


def test_the_manual_lists_every_code():
    sources = "".join(path.read_text("utf-8") for path in Path(core.__file__).parent.rglob("*.py"))
    manual = (Path(__file__).parents[3] / "docs/embedding.md").read_text("utf-8")
    codes = {*re.findall(r'code="(\w+)"', sources), *REFUSALS}
    assert {code for code in codes if f"`{code}`" not in manual} == set()


def test_a_files_fault_is_told_in_french_with_its_place(tmp_path):
    (tmp_path / "{a}.jsonl").write_text('{"type": "game_started", "type": 1}')
    faults = {
        "{a}.jsonl:1: la clé": lambda: core.load(tmp_path / "{a}.jsonl"),
        "lecture impossible : fichier ou dossier introuvable": lambda: core.load(tmp_path / "no"),
        "c'est un dossier": lambda: core.save(new(), tmp_path),
    }
    for french, fail in faults.items():
        with pytest.raises(core.EscaleError) as caught:
            fail()
        assert french in plain(FRENCH.explain(caught.value))


def test_a_name_is_never_translated_and_a_strangers_error_stays_as_it_is():
    with pytest.raises(core.IllegalActionError) as caught:
        core.Game.new(["roll", "{name}"]).act(1, Roll())
    assert "à {name} de jouer : roll doit" in plain(FRENCH.explain(caught.value))
    assert FRENCH.explain(ValueError("roll")) == "roll"
