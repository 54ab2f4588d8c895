"""Where the example games, rosters and missions are."""

from pathlib import Path

import letopis


def example_path(name: str) -> Path:
    """A wheel carries the examples inside the package, and a checkout has them at its top."""
    package = Path(letopis.__file__).parent
    return (package if (package / "examples").is_dir() else package.parents[1]) / "examples" / name
