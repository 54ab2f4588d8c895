"""The first release, taken from the repository's history, so that it can be measured in the same run."""

import compileall
import io
import subprocess
import tarfile
from pathlib import Path

import click

FIRST = "ca8b6dc"


def unpack(folder: Path) -> dict[str, str] | None:
    """The environment in which `python -m letopis` is that release, or None if this checkout lacks its history."""
    command = ["git", "archive", FIRST, "service", "migrations"]
    try:
        archive = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        click.echo(f"(git cannot give {FIRST}, so nothing is compared with it) ", nl=False, err=True)
        return None
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    compileall.compile_dir(folder, quiet=1)
    return {"PYTHONPATH": str(folder / "service")}
