"""Bots from files and programs. Only such a seat loads this."""
