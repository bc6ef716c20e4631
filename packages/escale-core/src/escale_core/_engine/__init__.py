"""The rules of the game. Nothing here blocks, prints, or reads the clock."""
