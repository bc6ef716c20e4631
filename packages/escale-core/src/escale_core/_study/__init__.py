"""Measuring play: tournaments between bots, and the review of one game."""
