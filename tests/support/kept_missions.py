"""A small mission to add to a server, and a game of it."""

from tests.support.api import answer, play

WELLS = """\
format = 1
id = "{id}"
title = {{ en = "{title}", ru = "Колодцы" }}
players = {players}
rounds = 1
numbers.worth = {{ default = {worth}, from = 1, to = 9, label = "Points a well" }}
options.drought = false
tallies.glory = {{ label = "Glory" }}

[roster]
tags.leader = {{ en = "Leader", ru = "Вожак" }}
numbers.cost = {{ default = 0 }}

[places.wells]
markers = {{ A = [12, 24], B = [24, 24], C = [36, 24] }}

[counts]
held = {{ held = "wells" }}

[[rule]]
when = "end of round"
points = "worth"
for_each = "held"
add.glory = "held"
title = {{ en = "Water", ru = "Вода" }}
text = "Each well is worth {{points}}."
"""


def wells(id="wells", title="Wells", worth=1, players=(2,)):
    return WELLS.format(id=id, title=title, worth=worth, players=list(players))


def post_mission(client, file, **params):
    return client.post("/v1/missions", content=file, params=params, headers={"content-type": "application/toml"})


def add(client, file, **params):
    return answer(post_mission(client, file, **params), 201)


def play_wells(client, game, seats=("red", "blue"), **holders):
    """Plays the one round. Gives the answer that ends the game."""
    turns = [{"type": "finish_turn", "seat": seat} for seat in seats]
    asked = play(client, f"/v1/games/{game}", turns)[-1]["pending"]["prompt"]["seat"]
    [ended] = play(client, f"/v1/games/{game}", [{"type": "name_holders", "seat": asked, "holders": holders}])
    assert ended["game_status"] == "finished"
    return ended
