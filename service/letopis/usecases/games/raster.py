"""A board as a PNG, for chats and forums. It is set in a font that comes with the service, never in the machine's.

resvg keeps the interpreter's lock while it draws, so even in a thread it would stop all play. This file is therefore
also a program, from SVG to PNG, and imports nothing of the service so that it starts at once.
"""

import sys
from functools import lru_cache
from subprocess import PIPE, run

WIDTH = 1080
_PAPER = "#fbfaf7"
"""Behind the rounded corners, which some chats would fill with black."""
_PATIENCE = 60


@lru_cache(maxsize=32)
def rasterise(svg: bytes) -> bytes:
    """The last few are kept, since a whole chat asks for the same picture."""
    return run([sys.executable, "-P", __file__], input=svg, stdout=PIPE, check=True, timeout=_PATIENCE).stdout


if __name__ == "__main__":
    from fontpkg_noto_sans import ROOT  # type: ignore[import-untyped]
    from resvg_py import svg_to_bytes

    source, fonts = sys.stdin.buffer.read().decode(), [str(ROOT / "files")]
    png = svg_to_bytes(source, width=WIDTH, background=_PAPER, skip_system_fonts=True, font_dirs=fonts)
    sys.stdout.buffer.write(png)
