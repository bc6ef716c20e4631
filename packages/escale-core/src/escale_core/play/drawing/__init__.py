"""The table's art, for the desktop game and for `escale_core.pictures`. It needs Pillow."""
