"""Games as JSON: reading, writing, and keeping them on disk."""
