"""Hosts tables: the application, its guard, its sockets and its databases."""
