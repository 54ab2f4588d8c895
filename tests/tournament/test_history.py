from random import Random
from uuid import UUID

import pytest

from letopis.record.entries import Broken
from letopis.tournament import events
from letopis.tournament.events import Bye, PairedTable, Relaxation, RoundPublished
from letopis.tournament.history import replay
from letopis.tournament.registration import PlayerChange, change_player, drop_player
from letopis.tournament.results import ranked_result
from letopis.tournament.scorekeeping import NewPenalty, give_penalty
from tests.support.club import Club

GAME = UUID(int=7)


def test_replay_gives_the_live_state_and_the_chain_holds_no_name():
    club = Club(7, clubs=["Bastion"] * 7)
    club.play_drawn(2, Random(1))
    club.do(change_player, "p1", PlayerChange(name="Annabel"))
    club.do(give_penalty, NewPenalty("p1", 1, "Slow play"))
    club.apply(drop_player(club.state, "p2"))
    club.play_drawn(3, Random(1))
    assert replay(club.lines, club.texts) == club.state
    assert not any(text in line for line in club.lines for text in (b"Annabel", b"Bastion", b"Slow play"))


def test_an_erasure_leaves_the_state_that_a_replay_without_the_texts_gives():
    club = Club(2, clubs=["Bastion", None])
    club.do(give_penalty, NewPenalty("p1", 1, "Slow play"))
    club.apply(events.PersonErased("p1"))
    kept = {digest: text for digest, text in club.texts.items() if text in ("Cup", "B")}
    assert replay(club.lines, kept) == club.state


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        (RoundPublished(3, None, (), ()), "not the next one"),
        (RoundPublished(2, None, (PairedTable(1, ("p1", "p2")),), (Bye("p1"),)), "twice"),
        (RoundPublished(2, None, (PairedTable(1, ("p1", "p2"), "football", ("red",), GAME),), ()), "a seat for each"),
        (RoundPublished(2, None, (), (), (Relaxation("no_rematch", ("p1", "p9")),)), "not in it"),
        (events.RoundCancelled(2), "not the latest"),
        (events.ResultsEntered(1, (events.EnteredResult(1, ranked_result({"p1": 1, "p3": 0})),)), "not of the players"),
        (events.GamesCited((events.Citation(GAME, 1, "0" * 64, None, True),)), "at no table"),
        (events.PenaltyLifted("1"), "no penalty"),
    ],
)
def test_an_entry_that_does_not_fit_those_before_it_is_named(event, cause):
    club = Club(3)
    club.seat([("p1", "p2")], ["p3"])
    with pytest.raises(Broken, match=cause) as broken:
        club.apply(event)
    assert broken.value.seq == 4
