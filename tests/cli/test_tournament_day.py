import re

from tests.cli.test_tournament import rows
from tests.cli.test_tournament import run as run


def test_an_organiser_runs_the_day_from_the_terminal(run, server, tmp_path):
    path = "/v1/tournaments/" + run("new", "Day Cup", "--rounds", "any").strip()
    assert "Place: Bastion" in run("details", "--date", "2027-03-13", "--place", "Bastion", "--points-limit", "500")
    assert "Место: —" in run("details", "--place", "", "--lang", "ru")
    assert "date" in run("details", "--date", "13 March", status=1)
    link = run("sign-up")
    assert run("sign-up") == link
    for name in ("Anna", "Boris", "Vera", "Spam"):
        server.client().post(f"{path}/sign-ups", json={"name": name, "code": link.strip().partition("code=")[2]})
    run("admit", "spam", "--decline")
    assert rows(run("waiting"))[1:] == ["s1 Anna", "s2 Boris", "s3 Vera"]
    assert run("admit", "--all") == "Admitted: Anna, Boris, Vera.\n"
    assert run("check-in", "anna", "boris") == "Not checked in: Vera\n"
    assert run("check-in", "--drop-absent") == "Dropped: Vera.\n"

    run("seal")
    assert "100 over the limit" in run("hand-in", "Anna", "-", input="Giant (600 pts)", status=1)
    run("hand-in", "Anna", "-", input="Giant (400 pts)")
    assert rows(run("lists"))[1:] == ["Anna 400 sealed", "With no list: Boris"]
    run("reveal")
    assert "Giant (400 pts)" in run("lists", "Anna")

    run("publish")
    run("clock", "start", 120)
    run("clock", "pause")
    assert re.fullmatch(r"1:59:\d\d left, paused|2:00:00 left, paused", rows(run("clock"))[0])
    assert re.search(r"Table 1: 1:(29|30):", run("clock", "extend", -30, "--table", 1))
    assert "Round 1, table 1, against Boris." in run("card", "Anna")
    assert run("links").count("#token=lt_") == 3
    assert run("spectators") != run("spectators", "--renew")
    run("spectators", "--revoke")
    assert "cannot be undone" in run("make-public", status=2)
    run("make-public", "-t", "Day Cup")
    assert server.client().get(path).is_success
    assert "The organiser: Made the tournament and its games public." in run("log", "-n", 1)
    assert "Место: Bastion → —" in run("log", "--lang", "ru")
