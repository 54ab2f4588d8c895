"""Small list-builder files of our own, written in the shapes that real catalogues use."""

import zipfile
from io import BytesIO
from xml.sax.saxutils import escape, quoteattr

from letopis.formats.rosters import base_game_of, roster_in
from letopis.formats.source import Source

MARINE = {"Unit Type": "Infantry", "WS": 4, "BS": 4, "S": 4, "T": 4, "W": 1, "I": 4, "A": 1, "Ld": 8, "Save": "3+"}
TANK = {"BS": 4, "Front": 12, "Side": 11, "Rear": 10, "Type": "Vehicle (Tank, Open-topped)"}
GUN = {"Range": '24"', "S": 4, "AP": 5, "Type": "Rapid Fire"}


def read_roster(data, roster_type=None, language="en"):
    return roster_in(Source(data, language=language), base_game_of(roster_type))


def selection(name, kind, *children, number=1, points=0, profiles=None, rules=(), currency="pts"):
    written = "".join(
        f"<profile name={quoteattr(title)}><characteristics>"
        + "".join(
            f'<characteristic name="{key}">{escape(str(value))}</characteristic>' for key, value in values.items()
        )
        + "</characteristics></profile>"
        for title, values in (profiles or {}).items()
    )
    named = "".join(f"<rule name={quoteattr(rule)}/>" for rule in rules)
    return (
        f'<selection name={quoteattr(name)} type="{kind}" number="{number}">'
        f"<rules>{named}</rules><profiles>{written}</profiles><selections>{''.join(children)}</selections>"
        f'<costs><cost name=" PL" value="3"/><cost name="{currency}" value="{points}"/></costs></selection>'
    )


def ros(*selections, total=None):
    costs = "" if total is None else f'<costs><cost name="pts" value="{total}"/></costs>'
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<roster xmlns="http://www.battlescribe.net/schema/rosterSchema">'
        f"{costs}<forces><force><selections>{''.join(selections)}</selections></force></forces></roster>"
    ).encode()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()
