"""The day of docs/tutorial.md, from sign-up to awards. A step goes through the pages, and its repeats by API.

With TUTORIAL_PICTURES naming a folder, the tutorial's pictures are saved there: `make pictures`.
"""

import os
import re
from pathlib import Path
from random import Random

from playwright.sync_api import expect

from tests.support.api import answer, play
from tests.support.browser import drawn
from tests.support.reckoning import Reckoning
from tests.web.test_event_packs import unfold
from tests.web.test_judging import add_remedy
from tests.web.test_organising import submit
from tests.web.test_results import fill_in, press
from tests.web.test_the_day import shown_link

NAMES = [
    *("Anna", "Boris", "Vera", "Gleb", "Daria", "Egor", "Zhanna", "Ilya", "Kira", "Lev", "Maria", "Nikita"),
    *("Olga", "Pyotr", "Raisa", "Semyon", "Taisia", "Ulyana", "Fyodor", "Yulia", "Timur", "Sofia", "Roman", "Zoya"),
]
SMALL_PHONE = {"width": 360, "height": 640}
LAPTOP = {"width": 1280, "height": 720}


def picture(subject, name):
    if folder := os.environ.get("TUTORIAL_PICTURES"):
        subject.screenshot(path=Path(folder, f"{name}.png"))


def seed_the_lots(route):
    """The form has no field for a seed, and some draws end in a tie that the paper does not break."""
    route.continue_(post_data=route.request.post_data_json | {"seed": "autumn"})


def test_an_event_of_an_unknown_game_runs_from_sign_up_to_awards(visit, server):
    day = Day(visit, server)
    day.create_the_event()
    day.sign_up_and_admit()
    day.hand_in_sealed_lists()
    day.check_in_and_reveal()

    day.pair(1)
    day.start_the_clock()
    day.keep_annas_score_on_her_phone()
    day.finish_the_round()

    day.pair(2)
    day.type_a_slip_that_differs_from_its_game()
    day.finish_the_round()

    day.pair(3)
    day.dispute_annas_slip()
    day.overturn_it()
    day.finish_the_round()

    day.pair(4)
    day.finish_the_round()
    day.mark_the_painting()

    day.play_the_cut()
    day.finish_and_give_the_awards()
    day.read_the_history()


class Day:
    """The organiser's laptop, Anna's phone and the projector, with the scores kept on paper beside them."""

    def __init__(self, visit, server):
        self.visit, self.server = visit, server
        self.paper, self.dice = Reckoning(NAMES), Random(20)

    def get(self, path):
        return answer(self.server.admin.get(f"/v1{self.path}{path}"), 200)

    def post(self, path, **body):
        return self.server.admin.post(f"/v1{self.path}{path}", json=body).raise_for_status().json()

    def standings(self):
        return [(row["player"]["name"], row["points"]) for row in self.get("/standings")["items"]]

    def create_the_event(self):
        desk = self.desk = self.visit("/tournaments/new", token=self.server.admin_token, size=LAPTOP)
        desk.get_by_label("Name", exact=True).fill("Autumn Open")
        desk.get_by_label("Round 1").select_option(label="Any game")
        desk.get_by_label("What is played").first.fill("Iron Marches")
        press(desk, "As the first in every round")
        press(desk, "Add a round")
        desk.get_by_label("Scoring").select_option(label="20–0, by the margin of victory")
        unfold(desk, "Extra scores")
        press(desk, "Add an extra score")
        for label, value in {"Title": "Painting", "At most": "10", "Points for each": "1"}.items():
            desk.get_by_role("group", name="Extra score 1").get_by_label(label).fill(value)
        unfold(desk, "Awards")
        awards = {"Best general": "Points from games alone", "Best painted": "Painting"}
        for number, (title, measure) in enumerate(awards.items(), 1):
            press(desk, "Add an award")
            award = desk.get_by_role("group", name=f"Award {number}")
            award.get_by_label("Title").fill(title)
            award.get_by_role("combobox", name="Counts").select_option(label=measure)
        unfold(desk, "The cut")
        desk.get_by_label("Who goes through").select_option(label="Top 4")
        desk.get_by_label("Play for third place").check()
        unfold(desk, "Date, place and army lists")
        desk.get_by_label("Date", exact=True).fill("2027-10-16")
        desk.get_by_label("Place", exact=True).fill("Bastion club")
        desk.get_by_label("Points limit").fill("1000")
        desk.get_by_label("Keep army lists sealed").check()
        desk.route("**/v1/tournaments", seed_the_lots, times=1)
        press(desk, "Create and add players")
        desk.wait_for_url("**/desk")
        self.path = desk.url.removeprefix(self.server.url).removesuffix("/desk")

    def sign_up_and_admit(self):
        press(self.desk, "Open sign-up")
        self.phone = self.visit(shown_link(self.desk, self.server), size=SMALL_PHONE)
        self.phone.get_by_label("Your name").fill("Anna")
        press(self.phone, "Sign up")
        expect(self.desk.get_by_text("Waiting to be admitted: 1")).to_be_visible()
        stranger = self.server.client()
        for name in NAMES[1:]:
            answer(stranger.post(f"/v1{self.path}/sign-ups", json={"name": name}), 201)
        expect(self.desk.get_by_text("Waiting to be admitted: 24")).to_be_visible()
        press(self.desk, "Admit all")
        expect(self.phone.get_by_role("heading", name="Anna")).to_be_visible()
        self.ids = {player["name"]: player["id"] for player in self.get("/players")["items"]}

    def hand_in_sealed_lists(self):
        press(self.phone, "Hand in your list")
        self.phone.get_by_role("dialog").get_by_role("textbox").first.fill("Anna’s wardens (990 pts)")
        self.phone.locator("[type=submit]").click()
        expect(self.phone.get_by_role("dialog")).to_contain_text("990 points")
        self.phone.keyboard.press("Escape")
        for name in NAMES[1:]:
            lists = f"/v1{self.path}/players/{self.ids[name]}/lists"
            answer(self.server.admin.post(lists, content=f"{name}’s wardens (1000 pts)"), 201)
        assert "wardens" not in self.server.client().get(f"/v1{self.path}/export").raise_for_status().text

    def check_in_and_reveal(self):
        self.post("/check-ins", players=[self.ids[name] for name in NAMES[1:]])
        expect(self.desk.get_by_text("Not checked in: 1 of 24")).to_be_visible()
        self.desk.get_by_label("Checked in: Anna").click()
        expect(self.desk.get_by_text("Not checked in")).to_have_count(0)
        press(self.desk, "Reveal the lists")
        submit(self.desk, "Reveal the lists")
        assert "Zoya’s wardens" in self.server.client().get(f"/v1{self.path}/export").text

    def pair(self, round):
        """Publishes a round. Anna's table is the one that is followed on the pages."""
        press(self.desk, f"Pair round {round}")
        submit(self.desk, "Preview")
        press(self.desk, "Publish the round")
        expect(self.desk.get_by_text(re.compile(r"Unfinished tables: (\d+) of \1"))).to_be_visible()
        self.tables = self.get(f"/rounds/{round}")["tables"]
        if round <= 4:
            [self.table] = (table for table in self.tables if "Anna" in names_at(table))
            [self.rival] = set(names_at(self.table)) - {"Anna"}
            self.seat = dict(zip(names_at(self.table), self.table["seats"], strict=True))
            self.game = f"/games/{self.table['game']}"
            self.row = self.desk.locator(f"[data-table='{self.table['number']}']")

    def settled(self, anna, rival):
        self.paper.record({"Anna": anna, self.rival: rival})
        self.tables.remove(self.table)

    def hand_in_slip(self, table, score):
        scores = {self.ids[name]: points for name, points in score.items()}
        self.post("/results", table=table["number"], scores=scores)

    def finish_the_round(self):
        for table in self.tables:
            score = {name: self.dice.randint(20, 100) for name in names_at(table)}
            self.hand_in_slip(table, score)
            self.paper.record(score)
        expect(self.desk.get_by_text("All results are in.")).to_be_visible()
        assert dict(self.standings()) == {name: self.paper.points(name) for name in NAMES}

    def start_the_clock(self):
        self.screen = self.visit(f"{self.path}/screen", size=LAPTOP)
        press(self.desk, "Start the clock")
        self.desk.get_by_label("Minutes in the round").fill("150")
        submit(self.desk, "Start")
        for page in (self.desk, self.screen, drawn(self.reopened_card())):
            expect(page.get_by_role("timer")).to_contain_text(re.compile(r"2:[23]\d:\d\d"))
        expect(self.phone.locator(".own .card").first).to_contain_text(
            re.compile(f"Iron Marches.*Table {self.table['number']}.*{self.rival}")
        )
        expect(self.phone.locator(".own-place")).to_have_count(0)
        picture(self.phone, "card")
        press(self.phone, "Their list")
        expect(self.phone.get_by_role("dialog")).to_contain_text(f"{self.rival}’s wardens")
        self.phone.keyboard.press("Escape")

    def reopened_card(self):
        self.phone.goto(self.path)
        return self.phone

    def keep_annas_score_on_her_phone(self):
        phone = self.phone
        phone.locator(f"a[href='{self.game}/table']").first.click()
        for round, (anna, rival) in enumerate([(30, 25), (42, 26)], 1):
            press(phone, f"Score round {round}")
            fill_in(phone, **{"Anna": str(anna), self.rival: str(rival)})
            press(phone, "Write it down")
        expect(self.screen.locator(".outing.running", has_text="72")).to_be_visible()
        picture(phone, "score")
        picture(self.screen, "projector")
        press(phone, "Final score")
        press(phone, "End the game")
        phone.locator(".dock button.primary.big").click()
        expect(phone.locator(".dock button.primary.big")).to_have_count(0)
        play(self.server.admin, f"/v1{self.game}", [{"type": "confirm", "seat": self.seat[self.rival]}])
        assert answer(self.server.admin.get(f"/v1{self.game}"), 200)["status"] == "confirmed"
        self.settled(72, 51)

    def type_slip(self, anna, rival):
        self.row.get_by_role("button", name="Result").click()
        fill_in(self.desk, **{"Anna": str(anna), self.rival: str(rival)})
        press(self.desk, "Enter the result")

    def type_a_slip_that_differs_from_its_game(self):
        score = {self.seat["Anna"]: 60, self.seat[self.rival]: 55}
        play(self.server.admin, f"/v1{self.game}", [{"type": "report_result", "seat": "red", "score": score}])
        expect(self.row).to_contain_text("60")
        self.type_slip(66, 55)
        annas = self.desk.locator(".comparison tbody tr", has_text=re.compile("^Anna"))
        expect(annas).to_have_text("Anna60 (place 1)66 (place 1)")
        picture(self.desk.get_by_role("dialog"), "slip")
        submit(self.desk, "Enter the result")
        expect(self.row).to_contain_text("differs")
        self.settled(66, 55)

    def dispute_annas_slip(self):
        self.type_slip(48, 58)
        expect(self.row).to_contain_text("58")
        self.reopened_card().locator(f"a[href='{self.game}/table']").first.click()
        press(self.phone, "Call a judge")
        self.phone.get_by_label("What is wrong").fill("The slip says 78, not 48.")
        press(self.phone, "Call")
        expect(self.row).to_contain_text(re.compile("disput", re.IGNORECASE))
        assert self.get("/standings")["provisional"]

    def overturn_it(self):
        judge = self.visit("/judge", token=self.post("/judges", name="Pavel")["token"], size=SMALL_PHONE)
        judge.locator(f"a[href^='{self.game}/disputes/']").first.click()
        judge.get_by_label("Overturn the ruling").check()
        add_remedy(judge, "adjust_score", {"Player": self.seat["Anna"]}, {"Points to add": "30"})
        expect(judge.locator(".tally").last).to_contain_text("78")
        judge.get_by_label("Reason").fill("The 7 was read as a 4.")
        press(judge, "Give the verdict")
        expect(judge.get_by_text("Your verdict is on the record.")).to_be_visible()
        expect(self.reopened_card().get_by_text("Ruling overturned")).to_be_visible()
        self.settled(78, 58)

    def mark_the_painting(self):
        self.paper.painting = {name: self.dice.randint(0, 9) for name in NAMES} | {"Vera": 10}
        press(self.desk, "Enter extra scores")
        for name, mark in self.paper.painting.items():
            self.desk.get_by_role("dialog").get_by_label(name, exact=True).fill(str(mark))
        submit(self.desk, "Save")
        assert self.standings() == [(name, self.paper.points(name)) for name in self.paper.order()]

    def play_the_cut(self):
        """The fourth seed upsets the first, and a draw goes to the higher seed."""
        first, second, third, fourth, *rest = self.paper.order()
        rounds = {
            5: [{first: 61, fourth: 70}, {second: 66, third: 66}],
            6: [{fourth: 80, second: 74}, {first: 50, third: 52}],
        }
        for round, scores in rounds.items():
            self.pair(round)
            seated = {frozenset(names_at(table)): table for table in self.tables}
            assert set(seated) == set(map(frozenset, scores))
            for score in scores:
                self.hand_in_slip(seated[frozenset(score)], score)
            expect(self.desk.get_by_text("All results are in.")).to_be_visible()
        self.places = [fourth, second, third, first, *rest]

    def finish_and_give_the_awards(self):
        self.desk.locator("section.card button.primary", has_text="Finish").click()
        submit(self.desk, "Finish")
        assert self.standings() == [(name, self.paper.points(name)) for name in self.places]
        expect(self.screen.locator(".podium bdi")).to_have_text(self.places[:3])
        place = self.places.index("Anna") + 1
        expect(self.reopened_card().get_by_text(f"Place {place} of 24")).to_be_in_viewport()

        hall = self.hall = self.visit(self.path, size=LAPTOP)
        expect(hall.locator(".standings tbody tr bdi")).to_have_text(self.places)
        general = max(self.places, key=self.paper.game_points)
        expect(hall.locator(".award-winner")).to_have_text([f"{general}{self.paper.game_points(general)}", "Vera10"])
        picture(hall, "awards")

    def read_the_history(self):
        self.hall.get_by_role("link", name="History").click()
        self.hall.get_by_label("Find a name or a word").fill("changed from")
        verdict = self.hall.locator(".passage", has_text="Decided by: Judge Pavel")
        expect(verdict).to_contain_text(re.compile("from .*Anna 48.* to .*Anna 78"))


def names_at(table):
    return [player["name"] for player in table["players"]]
