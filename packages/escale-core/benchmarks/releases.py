"""An earlier commit's packages, for a benchmark to run beside today's. It needs Git's history."""

import compileall
import contextlib
import io
import os
import subprocess
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).parents[3]
BASELINE = "6f181d4"


@contextlib.contextmanager
def release(commit: str | None = BASELINE) -> Iterator[dict[str, str]]:
    """The environment in which a Python imports that commit's packages; for `None`, today's.

    with release() as old, release(None) as new:
        subprocess.run([sys.executable, "-c", "import escale_core"], env=old)
    """
    with tempfile.TemporaryDirectory() as scratch:
        if commit is not None:
            packed = subprocess.check_output(["git", "archive", commit, "packages"], cwd=ROOT)
            with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
                archive.extractall(scratch, filter="data")
        sources = sorted((Path(scratch) if commit else ROOT).glob("packages/*/src"))
        for folder in sources:  # As an installer does, so that neither side is timed compiling.
            compileall.compile_dir(folder, quiet=1)
        yield os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sources))}
