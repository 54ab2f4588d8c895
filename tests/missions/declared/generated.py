"""Random mission files that use every key of the format, most of which are sound."""

import json

from letopis.missions.declared.format.counts import SOURCES
from letopis.missions.declared.format.definition import OF_REPORTS, OF_THE_CLOCK

PERIODS = ["game", "round", "turn", "now", "last round", "last turn", "my last turn"]
STANDINGS = ["alive", "on the table", "damaged", "at half strength"]
AWAY = ["at the start", "in reserve", "left the table", "destroyed"]
PLACES = ["wells", "zones", "relics", "A", "Z", "my zones", "enemy wells", "neutral wells", "prize", "aim", "enemy aim"]
KNOWN = ["score", "lead", "round", "turn", "order", "active", "players", "size", "night", "glory", "doom", "lord"]


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {toml(each)}" for key, each in value.items()) + "}"
    return "[\n" + ",\n".join(map(toml, value)) + "]" if isinstance(value, list) else json.dumps(value)


def written(document):
    return "\n".join(f"{json.dumps(key)} = {toml(value)}" for key, value in document.items()).encode()


class Author:
    def __init__(self, rng):
        self.rng, self.any = rng, lambda *among: rng.choice(among)
        self.names = [*KNOWN, "plan.a", "bet.b", "orders", "orders.c"]
        self.of_places = []

    def some(self, chance, **makers):
        """Each key with that chance. A trailing underscore is dropped."""
        return {key.rstrip("_"): make() for key, make in makers.items() if self.rng.random() < chance}

    def amount(self, names=None):
        def term():
            whose = self.any("", "", "", "rival ", "weakest ", "total ", "lord ")
            return self.any("", "", "3 x ") + whose + self.any(*names or self.names)

        return self.any(self.rng.randint(-2, 5), term(), term(), f"{term()} {self.any('+', '-')} {term()}", 1_000_000)

    def conditions(self, names=None):
        compared = f"{self.amount(names)} {self.any('>', '>=', '>=', '=', '!=', '<=', '<=', '<')} {self.amount(names)}"
        return [self.any(compared, compared, f"not {self.any(*names or self.names)}")]

    def tags(self):
        tag = lambda: self.any("hero", "down")  # noqa: E731
        return self.some(0.15, with_=tag, with_any=tag, without=tag)

    def measure(self):
        return self.any("models", "units", "cost", "wounds")

    def group(self, **spots):
        held_by, flag = self.any("most", "alone", "last claim"), lambda: self.any(True, False)
        group = spots | self.tags() | {"held_by": held_by}
        group |= self.some(0.3, adding_up=self.measure, wholly=flag, one_place_each=flag, kept=flag, in_play=flag)
        group |= self.some(
            0.3,
            base=lambda: 40,
            within=lambda: self.any(0, 9, "size"),
            checked=lambda: self.any("kill", "end of round"),
        )
        if held_by == "last claim":
            group["claim"] = self.terms() | self.any({}, {"roll": "2D6", "at_least": self.amount(["size", "bet.a"])})
        return group

    def terms(self):
        return self.tags() | self.some(0.3, if_=lambda: self.conditions(KNOWN), within=lambda: 60)

    def count(self, name):
        source, place = self.any(*SOURCES), lambda: self.any(*PLACES, "this")
        values = {"ask": "Well?", "value": self.amount(), "models": self.any(*STANDINGS), "units": self.any(*STANDINGS)}
        is_of_places = source in ("held", "present", "carried", "places")
        count = {source: place() if is_of_places else values.get(source, self.any(*PERIODS))}
        narrowing = {"for_rounds": self.amount, "at": place, "adding_up": self.measure, "up_to": lambda: 4}
        narrowing |= {"shared": lambda: True, "of": lambda: "R0" if source == "scored" else "rite"}
        narrowing |= {"against": lambda: self.conditions(KNOWN), "off_table": lambda: self.any(True, False)}
        count |= self.some(0.4, **{key: make for key, make in narrowing.items() if key in SOURCES[source]})
        count |= self.tags() if "without" in SOURCES[source] else {}
        if "at" in count or source == "present":
            count |= self.some(0.3, within=lambda: 12, wholly=lambda: True, except_=place)
        elif source in ("models", "units"):
            count[source] = self.any(*STANDINGS, *AWAY)
        count |= self.some(0.1, if_=self.conditions, times=self.amount, at_least=self.amount, at_most=self.amount)
        count |= self.any(
            {}, {}, {}, {"steps": [1, self.amount()]}, {"divided_by": self.amount(), "rounded": "nearest"}
        )
        self.names.append(name)
        self.of_places += [name, f"rival {name}"] * is_of_places
        return count

    def pick(self, *among):
        by = self.any("order", "choice", "dice")
        pick = {"from": self.any(*among or (*PLACES, *self.of_places)), "by": by}
        return (
            pick
            | self.some(0.4, how_many=self.amount)
            | (self.some(0.5, optional=lambda: True) if by == "choice" else {})
        )

    def effects(self, may_decide):
        tally, mark = lambda: self.any("glory", "doom"), lambda: {self.any("prize", "aim"): self.pick()}
        effects = {"points": self.amount()} | self.some(
            0.2, for_each=self.amount, to=lambda: self.any("rivals", "everyone")
        )
        effects |= self.some(0.07, remove=self.pick, put=self.pick, release=self.pick, take=self.pick, reset=tally)
        effects |= self.some(0.07, mark=mark, unmark=mark, single_out=mark, give=lambda: self.pick("relics", "prize"))
        effects |= self.some(0.1, set=lambda: {tally(): self.amount()}, add=lambda: {tally(): self.amount()})
        effects |= self.some(
            0.08, draw=lambda: {"orders": self.any(1, "2 - orders")}, discard=lambda: self.pick("orders", "orders.c")
        )
        effects |= self.some(0.05, shuffle_back=lambda: self.pick("orders", "orders.c"))
        effects |= self.some(
            0.06, choose=lambda: self.any("plan", "bet"), reveal=lambda: "bet", say=lambda: "Go.", arrive=lambda: True
        )
        return effects | self.some(
            0.02, **dict.fromkeys(("end", self.any("win", "lose"))[: 1 + may_decide], lambda: True)
        )

    def rule(self, number, moments):
        when = self.rng.sample(moments, self.any(1, 1, 2))
        whom = self.any(
            "player", "player", "everyone", "table", "lord", *["rivals"] * (not set(when) & set(OF_THE_CLOCK))
        )
        rule = {"clause": f"R{number}", "text": "A rule.", "when": when, "for": whom} | self.effects(whom != "table")
        rule |= self.some(
            0.3, if_=self.conditions, at_most=lambda: {self.any("each_time", "turn", "game"): self.amount()}
        )
        rule |= self.some(0.1, once=lambda: self.any("game", "round", "turn"))
        rule |= self.some(
            0.2, tiers=lambda: [{"if": self.conditions()} | self.effects(whom != "table") for _ in range(2)]
        )
        if self.rng.random() < 0.2:
            rule |= {"roll": "D6", "results": [{"on": "4+"} | self.effects(whom != "table") | {"points": "roll"}]}
            rule |= self.some(0.4, reroll_if=self.conditions)
        return rule

    def mission(self):
        play, phases = self.any("turns", "activations"), self.any([], ["move", "fight"])
        moments = [
            *OF_THE_CLOCK,
            *OF_THE_CLOCK,
            *OF_REPORTS,
            "rite",
            "raid",
            *(f"{edge} of {each}" for edge in ("start", "end") for each in (*phases, *["turn"] * (play == "turns"))),
        ]
        flag = self.any(True, False)
        return {
            "format": 1,
            "id": "generated",
            "title": "Generated",
            "players": self.any(2, 2, [2, 3], 4, 6),
            "rounds": self.any(1, 2, 3),
            "play": play,
            "phases": phases,
            "roles": ["lord", "raider"],
            "roles_given": self.any("by seat", "at the table"),
            "turn_order": self.any("fixed", "roll once", "roll every round", "ask once", "ask every round"),
            "numbers": {"size": 4},
            "options": ["night"],
            "roster": {"tags": "hero", "statuses": "down", "numbers": {"cost": {}, "wounds": {"each_model": flag}}}
            | self.some(0.5, health=lambda: "wounds"),
            "places": {
                "wells": self.group(markers={"A": [12, 24], "B": {"at": [24, 24], "owner": 2}, "C": {}}),
                "zones": self.group(
                    areas={
                        "Y": {"box": [0, 0, 48, 24], "owner": "lord"},
                        "Z": {"corners": [[0, 20], [48, 20], [24, 48]]},
                    }
                ),
                "relics": self.group(
                    markers={"K": [5, 5], "L": {}}, carry=self.terms() | self.some(0.4, at_most=lambda: 1)
                ),
            },
            **self.some(0.3, exit=lambda: self.terms() | self.some(0.5, at=lambda: self.any(*PLACES))),
            "marks": {"prize": {}, "aim": {"shared": False}},
            "tallies": {"glory": 0, "doom": {"start": 3, "shared": True}},
            "reports": {"rite": {"up_to": 3, "if": self.conditions(KNOWN)}, "raid": {"at": self.any(*PLACES)}},
            "choices": {
                "plan": {"options": ["a", "b"]},
                "bet": {"options": ["a", "b", "c"], "take": self.any(1, 2), "secret": True},
            },
            "decks": {"orders": {"cards": ["a", "b", "c", "d"], "shared": flag, "reshuffle": self.any(True, False)}},
            "counts": {f"n{number}": self.count(f"n{number}") for number in range(10)},
            "rule": [self.rule(number, moments) for number in range(self.any(3, 6, 9))],
            "cap": self.any([], [{"at_most": {"round": self.amount()}}], [{"of": "R0", "at_most": {"game": 5}}]),
            "victory": {"order": [self.any("score", self.amount()), self.amount()], "margin": self.amount()}
            | self.some(0.5, graded_by=self.amount, grades=lambda: {"fine": {"from": self.amount(), "label": "Fine"}}),
        }
