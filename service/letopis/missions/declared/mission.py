"""The mission whose rules come from a file, put together for the engine."""

from collections.abc import Callable
from typing import Any

from letopis.engine.actions import Action
from letopis.engine.controls import ActionControl, FieldRoles
from letopis.engine.mission import Mission
from letopis.missions.declared import actions, clock, forces, handling, moments, reports, victory, view
from letopis.missions.declared.events import PeriodBegan, TableSeen
from letopis.missions.declared.offers import offers
from letopis.missions.declared.play import DeclaredPlay, DeclaredReferee, new_play
from letopis.missions.declared.setup import SEATS, DeclaredSetup, prepare
from letopis.missions.declared.wording import reword

_RULES: dict[type[Action], Callable[[DeclaredReferee, Any], None]] = {
    actions.FinishPhase: clock.finish,
    actions.FinishTurn: clock.finish,
    actions.FinishRound: clock.finish,
    actions.FinishActivation: clock.finish_activation,
    actions.ReportKill: reports.report_kill,
    actions.ReportLoss: reports.report_loss,
    actions.ReportHarm: reports.report_harm,
    actions.LeaveTable: reports.leave_table,
    actions.BringOn: reports.bring_on,
    actions.SetStatus: reports.set_status,
    actions.ReportEvent: reports.report_event,
    actions.ClaimPlace: handling.claim_place,
    actions.TakeMarker: handling.take_marker,
    actions.DropMarker: handling.drop_marker,
    actions.NameHolders: reports.unasked,
    actions.CommitChoice: reports.unasked,
    actions.RevealChoice: reports.unasked,
}


def _move_on(referee: DeclaredReferee, action: Action) -> None:
    """Every action begins a new `now`, since the table may have changed before it. Then its own rule is run."""
    referee.emit(PeriodBegan("now", action.seat))
    _RULES[type(action)](referee, action)


def review(referee: DeclaredReferee) -> None:
    """New positions outdate what was measured."""
    if any(each.origin == "measured" for each in referee.play.seen.values()):
        referee.emit(TableSeen())


DECLARED: Mission[DeclaredSetup, DeclaredPlay] = Mission(
    revision=2,
    packages=("letopis.missions.declared",),
    setup=DeclaredSetup,
    prepare=prepare,
    play=new_play,
    begin=clock.begin,
    rules=dict.fromkeys(_RULES, _move_on),
    offers=offers,
    view=view.view,
    summary=view.summary,
    zones=view.zones,
    display=view.display,
    controls=(
        ActionControl("claim_place", "play"),
        ActionControl("take_marker", "play", usual=("unit",)),
        ActionControl("drop_marker", "play"),
        ActionControl("report_event", "play", prominent=True, usual=("place", "number")),
        ActionControl("report_kill", "play", usual=("unit", "owner", "tags", "numbers", "models")),
        ActionControl("report_loss", usual=("unit", "tags", "numbers", "models")),
        ActionControl("report_harm", "play", usual=("unit", "owner", "tags", "damage")),
        ActionControl("leave_table", "play", usual=("unit", "tags", "numbers")),
        ActionControl("bring_on", "play"),
        ActionControl("set_status", "play"),
        ActionControl("finish_activation", "play"),
        ActionControl("finish_phase", "play", ends="phase"),
        ActionControl("finish_turn", "play", ends="turn"),
        ActionControl("finish_round", "play", ends="turn"),
        ActionControl("commit_choice", usual=("options",)),
    ),
    field_roles=FieldRoles(
        heading=("unit", "event", "status", "place"), secret=("options",), derived=("commitment", "salt")
    ),
    going=clock.going,
    seats=SEATS,
    review=review,
    conclude=moments.conclude,
    overtime=moments.score_after_time,
    placing=victory.placing,
    withdraw=forces.withdraw,
    reword=reword,
    tallies=lambda state: state.play.tallies,
)
