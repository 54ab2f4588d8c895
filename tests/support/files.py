"""Files as the readers take them."""

from pathlib import Path

from letopis.formats.source import ReadAs, Source

FAULTS = Path(__file__).parents[1] / "formats" / "faults"


def source(file, language="en", **how):
    """A file of this text or these bytes."""
    return Source(file.encode() if isinstance(file, str) else file, ReadAs(**how), language)


def fault(name):
    """A file that the first release misread."""
    return (FAULTS / name).read_bytes()
