"""Games as JSON: reading, writing, and keeping them on disk."""

import os

StrPath = str | os.PathLike[str]
