"""The pocket game's Python: it runs in a browser's worker, and answers the page in JSON."""
