"""Makes an object look like an installed plugin."""

import sys
from types import ModuleType


def install(plugin, folder, monkeypatch):
    """Install it as `guest`, version 2.5, until the test ends."""
    info = folder / "guest-2.5.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: guest\nVersion: 2.5\n")
    (info / "entry_points.txt").write_text("[escale]\nguest = guest:plugin\n")
    module = ModuleType("guest")
    module.plugin = plugin
    monkeypatch.setitem(sys.modules, "guest", module)
    monkeypatch.syspath_prepend(folder)
    return plugin
