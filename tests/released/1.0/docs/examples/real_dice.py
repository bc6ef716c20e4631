"""Let two bots play with a die that you roll. `escale play --dice ask` does this for people.

python real_dice.py
"""

from escale_core import Dice, IllegalActionError, Phase, Table

table = Table.new(["easy", "hard"], seed=Dice.HOST, discs=1)
game = table.game
while game.winner is None:
    name = game.board.players[game.mover]
    try:
        table.step(die=int(input(f"Roll for {name}: ")) if game.phase is Phase.ROLL else None)
    except (IllegalActionError, ValueError) as error:
        print(error)
print(f"{game.board.players[game.winner]} wins")
