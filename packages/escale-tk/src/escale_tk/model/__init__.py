"""What to show and what to ask, with no widget: all of it runs without a screen."""
