"""A game with all that a saved page must carry, and `letopis verify` on such a page."""

from click.testing import CliRunner

from letopis.cli import main
from tests.support.api import answer, example, play_example
from tests.support.photos import picture

NAME = "</script><!--<script>Анна &lt;"
CLAIM = '</script><img src=x onerror="alert(1)"> <!-- letopis page 1 -->\n</html>\n'
REASON = "Measured again. <!-- --> ]]> \u2028 &amp;"


def disputed_game(client):
    """The worked game of football, 2:1 for red, whose last goal is disputed with a photo and voided."""
    red, blue = example("football")["game"]["seats"]
    path, game = play_example(client, "football", seats=[red | {"player": NAME}, blue])
    dispute = answer(client.post(f"{path}/disputes", json={"seat": "blue", "ruling": "57.1", "claim": CLAIM}), 201)
    case = f"{path}/disputes/{dispute['id']}"
    answer(client.post(f"{case}/photos", params={"seat": "blue"}, content=picture()), 201)
    verdict = {"finding": "overturned", "reason": REASON, "remedies": [{"type": "void", "seq": 57}]}
    return path, game, answer(client.post(f"{case}/verdict", json=verdict), 201)


def verify(file, key, *options):
    return CliRunner().invoke(main, ["verify", *map(str, [file, "--key", key, *options])], catch_exceptions=False)
