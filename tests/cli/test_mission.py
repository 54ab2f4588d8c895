import json

import pytest
from click.testing import CliRunner

from letopis.cli import main
from tests.support.file_missions import EXAMPLES

HEAD = 'format = 1\nid = "m"\ntitle = "M"\n'


def run(*arguments, text=None):
    return CliRunner().invoke(main, ["mission", *map(str, arguments)], input=text)


def test_a_sound_file_passes():
    result = run("check", EXAMPLES / "dig-it-up.toml")
    assert (result.exit_code, result.output) == (0, "No mistakes: “Dig it up and keep it” (dig-it-up), with 2 rules.\n")


@pytest.mark.parametrize("command", ["check", "try"])
@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("en", "line 6, rule[1].when: there is no moment “end of rond”; did you mean “end of round”?"),
        ("ru", "строка 6, rule[1].when: нет момента «end of rond»; может быть, «end of round»?"),
    ],
)
def test_each_mistake_is_named_with_its_line_and_key(command, language, said):
    text = HEAD + 'rounds = 1\n[[rule]]\nwhen = "end of rond"\npoints = "scor"\ntext = "x"\n'
    result = run(command, "-", "--lang", language, text=text)
    assert result.exit_code == 1
    assert said in result.stdout and "7, rule[1].points" in result.stdout


def test_a_tryout_finds_a_dead_rule_and_a_game_that_cannot_end():
    text = HEAD + '[[rule]]\nwhen = "end of round"\nif = "score >= 1"\nend = true\ntext = "Never."\n'
    result = run("try", "-", text=text)
    assert "Warning: rule 1 (M1, Never) never fired." in result.output
    assert "Warning: 3 games never ended" in result.output


def test_a_tryout_gives_the_spread_of_scores_and_is_the_same_for_a_seed():
    text = HEAD + 'rounds = 1\n[[rule]]\nwhen = "end of game"\nroll = "D6"\npoints = "roll"\ntext = "Luck."\n'
    first, again, other = (run("try", "-", "--seed", seed, text=text).output for seed in ("a", "a", "b"))
    assert "red: scores 1 to 6" in first and "Every rule fired, and every game ended." in first
    assert first == again != other


def test_the_schema_is_printed():
    assert "rule" in json.loads(run("schema").output)["required"]
