from types import SimpleNamespace

import pytest

from tests.support.api import answer, every_item, example, play_example, problem, signed_in

CASE = example("football-disputed")["disputes"][0]
PASS = 47
UPHELD = {"finding": "upheld", "reason": "The receiver was in plain sight."}


def disputed(server, **setup):
    """The example's dispute, just opened, in a game of a new organiser with two judges."""
    organiser = signed_in(server, "organiser")
    path, game = play_example(organiser, "football-disputed", **setup)
    red, blue = (server.client(game["tokens"][seat]) for seat in ("red", "blue"))
    opened = answer(blue.post(f"{path}/disputes", json=CASE["dispute"]), 201)
    judge, second = (signed_in(server, "judge", organiser) for _ in range(2))
    dispute = f"{path}/disputes/{opened['id']}"
    return SimpleNamespace(**locals())


@pytest.fixture
def case(server):
    return disputed(server)


def queue(client):
    return [
        (item["id"], item["status"]) for item in every_item(client, "/v1/disputes", status="open,appealed", mine=True)
    ]


def summary(client, case):
    return next(game for game in every_item(client, "/v1/games", limit=1000) if game["id"] == case.game["id"])


def test_voiding_the_scoring_pass_turns_two_one_into_one_one_everywhere(case):
    assert queue(case.judge) == [(case.opened["id"], "open")]
    assert summary(case.judge, case)["provisional"]
    answer(case.red.post(f"{case.dispute}/statements", json=CASE["statements"][0]), 201)
    answer(case.judge.post(f"{case.dispute}/statements", json=CASE["statements"][1]), 201)

    preview = answer(case.judge.post(f"{case.dispute}/verdict/preview", json=CASE["verdict"]), 200)
    assert (preview["before"]["score"], preview["after"]["score"]) == ({"red": 2, "blue": 1}, {"red": 1, "blue": 1})
    assert [change["effect"] for change in preview["changes"]] == ["voided", "unchanged", "changed"]
    assert answer(case.red.get(case.path), 200)["score"] == {"red": 2, "blue": 1}

    given = answer(case.judge.post(f"{case.dispute}/verdict", json=CASE["verdict"]), 201)
    assert [said["seat"] for said in given["dispute"]["statements"]] == ["blue", "red", None]
    assert given["receipt"]["seq"] == given["seq"]
    for game in (answer(case.red.get(case.path), 200), summary(case.judge, case), given):
        assert (game["score"], game["outcome"]["winner"], game["provisional"]) == ({"red": 1, "blue": 1}, None, False)
    assert queue(case.judge) == []


def test_both_histories_replay(case):
    answer(case.judge.post(f"{case.dispute}/verdict", json=CASE["verdict"]), 201)

    def red_score(**moment):
        return answer(case.red.get(case.path, params=moment), 200)["score"]["red"]

    assert [red_score(at=at) for at in (PASS - 1, PASS, PASS + 2)] == [1, 2, 2]
    assert [red_score(at=at, **{"as": "ruled"}) for at in (PASS - 1, PASS, PASS + 2)] == [1, 1, 1]
    assert (red_score(**{"as": "played"}), red_score()) == (2, 1)


def test_the_case_file_holds_the_evidence_and_the_verdicts_that_this_judge_may_see(server, case):
    stranger = disputed(server)
    answer(stranger.judge.post(f"{stranger.dispute}/verdict", json=UPHELD), 201)
    answer(case.judge.post(f"{case.dispute}/verdict", json=UPHELD), 201)
    again = answer(case.red.post(f"{case.path}/disputes", json=CASE["dispute"] | {"seat": "red"}), 201)

    file = answer(case.judge.get(f"{case.path}/disputes/{again['id']}/case-file"), 200)
    assert (file["ruling"]["clause"], file["ruling"]["origin"], file["seq"]) == ("F43", "attested", PASS)
    assert "видим" in file["clause"]["ru"]["title"].lower() + file["clause"]["ru"]["text"].lower()
    assert (file["action"]["type"], file["entry"]["actor"], file["entry"]["submitter"]["role"]) == (
        "pass",
        "red",
        "organiser",
    )
    assert [file[moment]["game"]["score"]["red"] for moment in ("before", "after")] == [1, 2]
    private = [each for each in file["precedents"] if each["game"] in (case.game["id"], stranger.game["id"])]
    assert [(each["game"], each["reason"]) for each in private] == [(case.game["id"], UPHELD["reason"])]


def test_the_case_file_gives_each_measurement_its_margin(case):
    """The receiver is 7.6 inches away, in a control zone of 8 with a tolerance of 0.05."""
    zone = next(each for each in every_item(case.red, f"{case.path}/rulings", clause="F44") if each["seq"] == PASS)
    opened = answer(case.blue.post(f"{case.path}/disputes", json=CASE["dispute"] | {"ruling": zone["id"]}), 201)
    weighed = answer(case.judge.get(f"{case.path}/disputes/{opened['id']}/case-file"), 200)["measurements"][0]
    assert (weighed["margin"], weighed["measurement"]["origin"]) == (0.45, "measured")


def test_each_point_leads_back_to_its_action(case):
    def story(**moment):
        points = answer(case.red.get(f"{case.path}/score", params=moment), 200)["points"]
        return [(each["seat"], each["rulings"][0]["clause"], each["actions"][0]["action"]["type"]) for each in points]

    played = [("blue", "F18", "move"), ("red", "F18", "move"), ("red", "F54", "pass")]
    assert story() == played
    remedies = [*CASE["verdict"]["remedies"], {"type": "adjust_score", "seat": "blue", "points": 1}]
    answer(case.judge.post(f"{case.dispute}/verdict", json=CASE["verdict"] | {"remedies": remedies}), 201)
    assert story() == [*played[:2], ("blue", "G12", "adjust_score")]
    assert story(**{"as": "played"}) == played
    assert story(at=PASS, **{"as": "ruled"}) == played[:2]


def test_a_verdict_in_conflict_writes_nothing(case):
    verdict = CASE["verdict"] | {"remedies": [{"type": "void", "seq": PASS - 1}]}
    refused = problem(case.judge.post(f"{case.dispute}/verdict", json=verdict), 422, "remedies-in-conflict")
    assert [(each["seq"], each["now"][0]["clause"]) for each in refused["conflicts"]] == [(PASS, "F40")]
    assert answer(case.red.get(case.path), 200)["seq"] == case.opened["seq"]


def test_an_appeal_goes_to_another_judge_and_supersedes_the_verdict(case):
    appeal = {"seat": "red", "claim": "Here is a photograph."}
    problem(case.red.post(f"{case.dispute}/appeal", json=appeal), 409, "conflict")
    answer(case.judge.post(f"{case.dispute}/verdict", json=CASE["verdict"]), 201)
    answer(case.red.post(f"{case.dispute}/appeal", json=appeal), 201)
    assert queue(case.second) == [(case.opened["id"], "appealed")]
    problem(case.judge.post(f"{case.dispute}/verdict", json=UPHELD), 409, "conflict")
    assert answer(case.second.post(f"{case.dispute}/verdict/preview", json=UPHELD), 200)["after"]["score"]["red"] == 2

    given = answer(case.second.post(f"{case.dispute}/verdict", json=UPHELD), 201)
    assert given["score"] == {"red": 2, "blue": 1}
    assert [each["superseded"] for each in given["dispute"]["verdicts"]] == [True, False]
    problem(case.red.post(f"{case.dispute}/appeal", json=appeal), 409, "conflict")
    assert answer(case.red.get(f"{case.path}/audit"), 200)["ok"]


def test_a_withdrawn_dispute_leaves_the_queue(case):
    problem(case.red.post(f"{case.dispute}/withdraw", json={"seat": "red"}), 409, "conflict")
    assert not answer(case.blue.post(f"{case.dispute}/withdraw", json={"seat": "blue"}), 201)["provisional"]
    assert queue(case.judge) == []
    assert [each["status"] for each in every_item(case.red, f"{case.path}/disputes")] == ["withdrawn"]


def test_nobody_acts_beyond_their_part_in_a_dispute(server, case):
    scorekeeper, outsider = server.client(case.game["scorekeeper_token"]), signed_in(server, "organiser")
    for client in (case.red, scorekeeper, signed_in(server, "app", case.organiser)):
        for path in (f"{case.dispute}/verdict", f"{case.dispute}/verdict/preview"):
            problem(client.post(path, json=CASE["verdict"]), 403, "forbidden")
        problem(client.post(f"{case.path}/corrections", json={"reason": "No.", "remedies": []}), 403, "forbidden")
    for client in (case.red, case.judge):
        problem(client.post(f"{case.path}/disputes", json=CASE["dispute"]), 403, "forbidden")
        problem(client.post(f"{case.dispute}/withdraw", json={"seat": "blue"}), 403, "forbidden")
    for path in (case.dispute, f"{case.dispute}/case-file", f"{case.path}/score", f"{case.path}/export"):
        problem(outsider.get(path), 404, "not-found")
    problem(outsider.post(f"{case.dispute}/verdict", json=UPHELD), 404, "not-found")
    problem(outsider.post(f"{case.path}/forks"), 404, "not-found")
    for client in (outsider, server.client()):
        assert case.game["id"] not in [item["game"] for item in every_item(client, "/v1/disputes")]


def test_what_a_dispute_cannot_point_at_is_named(case):
    for ruling in ("999.1", "47.999", "47", "0.1"):
        body = problem(
            case.blue.post(f"{case.path}/disputes", json=CASE["dispute"] | {"ruling": ruling}), 400, "malformed"
        )
        assert "ruling" in body["detail"]
    problem(case.blue.post(f"{case.path}/disputes", json=CASE["dispute"]), 409, "conflict")
    problem(case.judge.post(f"{case.path}/disputes/2/verdict", json=UPHELD), 404, "not-found")


def test_a_retried_verdict_is_given_once_and_a_stale_one_not_at_all(case):
    def give(**headers):
        return case.judge.post(f"{case.dispute}/verdict", json=CASE["verdict"], headers=headers)

    problem(give(**{"If-Match": '"3.3"'}), 412, "stale")
    headers = {"Idempotency-Key": "once", "If-Match": f'"{case.opened["revision"]}"'}
    assert answer(give(**headers), 201) == answer(give(**headers), 201)


def test_a_judge_corrects_a_game_with_no_dispute(case):
    body = {"reason": "Slow play.", "remedies": [{"type": "warn", "seat": "red"}, {"type": "rewind", "to": PASS - 1}]}
    assert answer(case.judge.post(f"{case.path}/corrections/preview", json=body), 200)["after"]["outcome"] is None
    assert answer(case.judge.post(f"{case.path}/corrections", json=body), 201)["game_status"] == "playing"
    assert [warning["seat"] for warning in answer(case.red.get(case.path), 200)["warnings"]] == ["red"]
