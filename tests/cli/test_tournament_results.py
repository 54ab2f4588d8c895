import pytest
from click.testing import CliRunner

from letopis.cli import main
from tests.support.api import every_item, play, signed_in
from tests.support.organiser import dispute, end_game, overturn


@pytest.fixture
def organiser(server):
    return signed_in(server, "organiser")


@pytest.fixture
def run(server, organiser):
    """Runs `letopis tournament ...` in a new tournament of Anna and Boris, and gives all that it printed."""
    token = organiser.headers["Authorization"].removeprefix("Bearer ")
    runner = CliRunner(env={"LETOPIS_URL": server.url, "LETOPIS_TOKEN": token})

    def run(*arguments, status=0, input=None):
        result = runner.invoke(main, ["tournament", *map(str, arguments)], input=input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return " ".join(result.output.split())

    run("new", "Cup", "--rounds", "any,any", "--title", "Crusade")
    run("add", "--from", "-", input="Anna\nBoris")
    return run


def first_table(organiser):
    cup = every_item(organiser, "/v1/tournaments")[0]["id"]
    return organiser.get(f"/v1/tournaments/{cup}/rounds/1").json()["tables"][0]


def test_a_round_takes_a_title_and_a_size_of_table(run):
    run("add", "--from", "-", input="Vera\nGleb")
    assert "Round 1, Crusade" in run("pair")
    assert "(violet)" in run("publish", "--title", "Melee", "--table-size", 4)
    assert "place 4" in run("result", 1, 4, 3, 2, 1)
    assert "Round 1, Melee" in run("tables")
    assert "go with --rounds" in run("set", "--title", "Other", status=2)


def test_a_slip_that_differs_is_shown_beside_the_game_and_marked(run, organiser):
    run("publish")
    end_game(organiser, first_table(organiser), 2, 1)
    assert "differs" not in run("result", 1, 2, 1)
    printed = run("result", 1, "0,5", 1, "--lang", "ru")
    assert "2, место 1 0.5, место 2" in printed
    assert "Карточка расходится с записью партии." in printed
    assert "differs from the game" in run("tables")
    run("result", 1, "--undo")
    assert "2 : 1" in run("tables")


@pytest.mark.parametrize(
    ("lang", "said"), [("en", "scores: must be at most 1000000"), ("ru", "scores: нужно число не больше 1000000")]
)
def test_a_huge_score_is_refused_in_words(run, lang, said):
    run("publish")
    printed = run("result", 1, 99999999, 1, "--lang", lang, status=1)
    assert said in printed
    assert "`" not in printed


def test_cancelling_names_the_tables_in_play(run, organiser):
    run("publish")
    assert "Play has begun" not in run("cancel", 1)
    run("publish")
    report = {"type": "report_score", "seat": "red", "score": {"red": 1}}
    play(organiser, f"/v1/games/{first_table(organiser)['game']}", [report])
    assert "will be lost, at these tables: 1." in run("cancel", 1)


def test_the_standings_tell_of_a_verdict_after_the_finish(run, organiser):
    run("publish")
    run("result", 1, 2, 1)
    run("finish")
    assert "Changed since" not in run("standings")
    path = dispute(organiser, first_table(organiser), "blue")
    overturn(organiser, path, {"type": "adjust_score", "seat": "blue", "points": 1})
    assert "Changed since the tournament was finished" in run("standings")


def test_erasing_shows_the_texts_that_name_a_player_and_asks_first(run):
    run("publish")
    run("penalty", "Boris", 1, "Rude to Anna")
    assert "Rude to Anna These texts will stay." in run("erase", "Anna", input="n\n", status=1)
    assert "Rude to Anna" in run("mentions", "Anna")
    run("erase", "Anna", "--mentions", "--yes")
    assert "Anna" not in run("why", "Boris")
