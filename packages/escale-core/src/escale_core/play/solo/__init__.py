"""What brings a person back: the tutorial, the ladder, the day's game, the drill and the scores."""
