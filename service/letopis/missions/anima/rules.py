"""The actions that a mission can take over from the base game as they are."""

from collections.abc import Callable
from typing import Any

from letopis.engine.actions import Action
from letopis.missions.anima import actions, activation, counters, hiding, hypnosis, ledger, life
from letopis.missions.anima.play import AnimaReferee

BASE_RULES: dict[type[Action], Callable[[AnimaReferee, Any], object]] = {
    actions.Activate: activation.activate,
    actions.PlaceCounter: counters.lay_counter,
    actions.RemoveCounter: counters.remove_counter,
    actions.SpendAp: ledger.spend_ap,
    actions.GainAp: ledger.gain_ap,
    actions.GainLp: life.gain_lp,
    actions.Revive: life.revive,
    actions.Summon: life.summon,
    actions.Hide: hiding.hide,
    actions.Reveal: hiding.reveal,
    actions.Hypnotise: hypnosis.hypnotise,
    actions.Release: hypnosis.release,
}
