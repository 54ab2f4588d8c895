"""A tournament in its first round, at which any operation of the document can be tried with its own example."""

from functools import cached_property

from tests.contract.document import ROUTES
from tests.support.api import answer
from tests.support.photos import picture
from tests.support.receiver import eventually

# The operations that must have been done before one can be.
AFTER = {
    "get_dispute": ["open_dispute"],
    "list_disputes": ["open_dispute"],
    "list_game_disputes": ["open_dispute"],
    "get_case_file": ["give_verdict"],
    "make_statement": ["open_dispute"],
    "preview_verdict": ["open_dispute"],
    "give_verdict": ["open_dispute"],
    "appeal_verdict": ["give_verdict"],
    "withdraw_dispute": ["open_dispute"],
    "add_dispute_photo": ["open_dispute"],
    "get_dispute_photo": ["add_dispute_photo"],
    "erase_dispute_photo": ["add_dispute_photo"],
    "list_photos": ["add_photo"],
    "get_photo": ["add_photo"],
    "erase_photo": ["add_photo"],
    "get_proposal": ["propose_correction"],
    "answer_proposal": ["propose_correction"],
    "publish_round": ["enter_result"],
    "add_table": ["enter_player"],
    "withdraw_result": ["enter_result"],
    "finish_tournament": ["enter_result"],
    "reopen_tournament": ["finish_tournament"],
    "get_results": ["enter_result"],
    "list_penalties": ["give_penalty"],
    "lift_penalty": ["give_penalty"],
    "return_player": ["drop_player"],
    "dismiss_judge": ["appoint_judge"],
    "close_sign_up": ["open_sign_up"],
    "sign_up": ["open_sign_up"],
    "list_sign_ups": ["sign_up"],
    "admit_sign_ups": ["sign_up"],
    "decline_sign_ups": ["sign_up"],
    "drop_absent_players": ["check_in_players"],
    "get_player_lists": ["hand_in_list"],
    "list_army_lists": ["hand_in_list"],
    "withdraw_lists": ["hand_in_list", "cancel_round"],
    "reveal_lists": ["seal_lists"],
    "get_clock": ["set_clock"],
    "dismiss_spectators": ["invite_spectators"],
    "revoke_token": ["create_token"],
    "explain_season_standing": ["enter_result"],
    "part_namesakes": ["join_people"],
    "undo_identity_decision": ["join_people"],
}
# The path parameter that an operation's answer gives as its `id`.
MAKES = {
    "open_dispute": "dispute_id",
    "add_photo": "photo_id",
    "add_dispute_photo": "photo_id",
    "propose_correction": "proposal_id",
    "give_penalty": "penalty_id",
    "appoint_judge": "judge_id",
    "create_token": "token_id",
    "join_people": "decision_id",
}


class Scene:
    """Anna (`p1`, red) plays Boris (`p2`, blue) at table 1, and Clara (`p3`) has the bye. It has its own organiser.

    A webhook's address is always the test's own receiver, whatever the example says.
    """

    def __init__(self, server, client, receiver, public):
        self.receiver = receiver
        self._client = client
        self._tokens = {"admin": server.admin_token, "nobody": None}
        self._ids = {"mission_id": "football", "player_id": "p1", "round": 1, "table": 1, "ruling_id": "1.1"}
        self._public = public

    def ask(self, who, method, path, endless=False, **options):
        """Of an `endless` answer that succeeds, only the head is read."""
        token = self.token(who)
        headers = options.pop("headers", {}) | ({"authorization": f"Bearer {token}"} if token else {})
        with self._client.stream(method, path, headers=headers, **options) as response:
            if not (endless and response.is_success):
                response.read()
        return response

    def attempt(self, who, name):
        """Sends an operation's example."""
        route = ROUTES[name]
        path = route.path.format_map(self.parameters(name))
        return self.ask(who, route.method, path, route.endless, **self.example(name))

    def example(self, name):
        """An operation's query and body, as arguments of an httpx request."""
        if name in ("add_photo", "add_dispute_photo"):
            return {"params": {"seat": "red"}, "content": picture()}
        body = {"content": self._export} if name == "import_game" else ROUTES[name].example
        if "json" in body:
            body = {"json": self.pinned(body["json"])}
        return {"params": ROUTES[name].query_example, **body}

    def ready_for(self, name):
        for earlier in AFTER.get(name, ()):
            done = self.ready_for(earlier).attempt("organiser", earlier)
            assert done.status_code == ROUTES[earlier].success, done.text
            if earlier in MAKES:
                self._ids[MAKES[earlier]] = done.json()["id"]
        return self

    def pinned(self, body):
        """The body with this scene's own address and people in place of the example's."""
        if not isinstance(body, dict):
            return body
        real = {
            "url": lambda: self.receiver.url,
            "other": lambda: f"{self.tournament_id}.p3",
            "appearances": lambda: [f"{self.tournament_id}.p3"],
        }
        return body | {name: value() for name, value in real.items() if name in body}

    def parameters(self, name):
        if name in ("get_mission_file", "list_mission_versions"):
            return {"mission_id": self._kept_mission}
        return {each: self._ids.get(each) or getattr(self, each) for each in ROUTES[name].parameters}

    def token(self, who):
        if who not in self._tokens:
            self._tokens[who] = self._issue(who)
        return self._tokens[who]

    @cached_property
    def tournament_id(self):
        extras = [{"id": "painting", "name": "Painting", "entered_by": "players"}]
        tournament = self._post("/v1/tournaments", name="Cup", public=self._public, extras=extras)["id"]
        path = f"/v1/tournaments/{tournament}"
        answer(self.ask("organiser", "POST", f"{path}/players/import", content="Anna\nBoris\nClara"), 201)
        [table] = self._post(f"{path}/rounds", mission="football", tables=[["p1", "p2"]])["tables"]
        self._ids["game_id"] = table["game"]
        return tournament

    @property
    def game_id(self):
        return self.tournament_id and self._ids["game_id"]

    @property
    def person_id(self):
        return f"{self.tournament_id}.p1"

    @cached_property
    def season_id(self):
        return self._post("/v1/seasons", name="Year", tournaments=[self.tournament_id], public=self._public)["id"]

    @cached_property
    def webhook_id(self):
        return self._post("/v1/webhooks", url=self.receiver.url, game=self.game_id)["id"]

    @cached_property
    def delivery_id(self):
        path = f"/v1/webhooks/{self.webhook_id}/deliveries"
        answer(self.attempt("organiser", "post_action"), 201)
        return eventually(lambda: answer(self.ask("organiser", "GET", path), 200)["items"])[0]["id"]

    @cached_property
    def _kept_mission(self):
        """One id has one public mission, so each scene has its own."""
        file = ROUTES["add_mission"].example["content"].replace("one-well", self.tournament_id)
        added = self.ask("organiser", "POST", "/v1/missions", content=file, params={"public": self._public})
        return answer(added, 201)["id"]

    @cached_property
    def _export(self):
        return self.attempt("organiser", "export_game").content

    def _issue(self, who):
        issuer, scope = "organiser", {}
        match who:
            case "organiser" | "rival organiser":
                issuer = "admin"
            case "rival judge" | "rival app":
                issuer = "rival organiser"
            case "judge" | "app":
                scope = {"tournament": self.tournament_id}
            case "scorekeeper":
                scope = {"game": self.game_id}
            case "red seat" | "blue seat":
                scope = {"game": self.game_id, "seat": who.split()[0]}
            case "red player" | "idle player":
                scope = {"tournament": self.tournament_id, "player": "p1" if who == "red player" else "p3"}
            case "neighbouring scorekeeper":
                scope = {"game": self._post("/v1/games", mission="football")["id"]}
        return answer(self.ask(issuer, "POST", "/v1/tokens", json={"role": who.split()[-1], **scope}), 201)["token"]

    def _post(self, path, **body):
        return answer(self.ask("organiser", "POST", path, json=body), 201)
