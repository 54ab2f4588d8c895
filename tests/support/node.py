import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def copy_node_tools(folder):
    """Makes `folder` a Node.js package with the project's tools installed."""
    if not (shutil.which("npm") and (ROOT / "node_modules").is_dir()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("This needs Node.js, and `make check-javascript`.")
    (folder / "node_modules").symlink_to(ROOT / "node_modules")
    shutil.copy(ROOT / "package.json", folder)
