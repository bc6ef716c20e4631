"""Drawing on a terminal, and asking the people at it."""
