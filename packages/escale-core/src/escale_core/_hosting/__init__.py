"""What a host puts round a game: plugins, bots in their seats, subscribers."""
