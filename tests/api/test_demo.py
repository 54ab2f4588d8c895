from tests.support.api import every_item


def test_the_demo_is_public_and_is_loaded_once(start_server):
    server = start_server("--demo")
    games = every_item(server.client(), "/v1/games")
    results = [(game["mission"], game["score"]) for game in games if game["outcome"]]
    assert ("football", {"red": 2, "blue": 1}) in results
    assert ("leaders", {"red": 3, "blue": 0}) in results
    assert "shards" in dict(results)
    [day] = (each for each in every_item(server.client(), "/v1/tournaments") if each["name"] == "Autumn Open")
    assert (day["status"], day["player_count"], day["round"]) == ("finished", 24, 6)
    server.stop()
    assert every_item(server.start().client(), "/v1/games") == games
