"""What `play`, `replay` and `analyse` refuse is said in the player's language."""

import pytest
from games import THREE
from shell import run


@pytest.mark.parametrize(
    ("words", "status", "french"),
    [
        (["play", "--from", "x", "--resume", THREE], 2, "choisissez --from ou --resume"),
        (["play", "human:Ada", "human:ada"], 2, "déjà"),
        (["play", "human", "hard:3"], 2, "écrivez chaque paramètre"),
        (["replay"], 1, "aucune partie"),
        (["replay", THREE, "--turn", 999], 2, "pas de tour 999"),
        (["replay", THREE, "--seat", "Zoé"], 2, "ne désigne pas"),
        (["analyse", THREE, "--html", THREE.parent], 1, "c'est un dossier"),
    ],
)
def test_a_refusal_is_in_french(words, status, french):
    assert french in run(*words, "--lang", "fr", status=status).output


def test_so_is_the_warning_that_a_record_is_cut_off(tmp_path):
    (path := tmp_path / "cut.jsonl").write_bytes(THREE.read_bytes()[:-9])
    assert "est tronqué" in run("replay", path, "--lang", "fr").output
