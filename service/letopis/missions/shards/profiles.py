"""The one place where the shards change what a model is, and the saves that it takes."""

from letopis.engine.rulings import Clause
from letopis.missions.shards.layout import CENTRAL
from letopis.missions.shards.play import ShardsPlay, ShardsReferee
from letopis.missions.wh40k.battle import FieldedUnit
from letopis.missions.wh40k.profile import Wh40kProfile, profile
from letopis.missions.wh40k.wounds import failed_saves

OWN_INVULNERABLE_SAVE_IS_DENIED = Clause("S59", "denied")
GREAT_GIFT_SAVES = Clause("S60")

BEST_GRANTED_SAVE = 3
GREAT_GIFT_SAVE = 5
CURSED_ARMOUR = 10
SUBJUGATED_LEADERSHIP = 7

_CLAUSE_OF_GIFT = {"aura": "S46", "haste": "S47", "reroll": "S55"}


@profile.override(ShardsPlay)
def _changed_profile(play: ShardsPlay, model: str) -> Wh40kProfile:
    """A living model's present profile and special rules, with the clause behind each change."""
    now, unit = profile.usual(play, model), play.unit_of(model)
    held = play.held(unit)
    if "infiltrate" in now.rules:
        now = now.gaining("S11", "scout")
    for gift in dict.fromkeys(play.gifts_of(unit)):
        clause = _CLAUSE_OF_GIFT.get(gift, "S58")
        now = now.raised(clause, gift) if gift == "bs" else now.gaining(clause, gift)
    if held:
        now = now.gaining("S41", "unburdened").gaining("S43", "stands_fast").fixed("S59", "invulnerable", None)
    if CENTRAL in held:
        for boon in play.holdings[CENTRAL].boons:
            now = _better_save(now, "S97") if boon == "save" else now.raised("S95", boon)
        now = now.fixed("S98", "invulnerable", GREAT_GIFT_SAVE).gaining("S99", "perilous")
    if len(held) > 1:
        now = _better_save(now, "S107").gaining("S108", "moves_3d6")
        if reward := play.rewards.get(unit.id):
            now = now.gaining("S106", reward) if reward == "fleet" else now.raised("S106", reward)
    match play.thralls.get(unit.id):
        case "leadership_7":
            now = now.fixed("S64", "ld", SUBJUGATED_LEADERSHIP).gaining("S65", "unmodified_leadership")
        case "frenzy":
            now = now.gaining("S66", "fleet", "furious_charge", "rage").raised("S66", "a")
        case "broken_will":
            now = now.gaining("S69", "broken_will")
    if model in play.broken:
        now = now.gaining("S70", "attacks_itself")
    if play.aboard(unit):
        now = now.fixed("S80", "front", CURSED_ARMOUR).fixed("S80", "side", CURSED_ARMOUR)
        now = now.fixed("S80", "rear", CURSED_ARMOUR).fixed("S81", "invulnerable", None).gaining("S81", "no_saves")
        now = now.gaining("S42", "unburdened")
    return now


def _better_save(now: Wh40kProfile, clause: str) -> Wh40kProfile:
    save = now.save or 7
    return now.fixed(clause, "save", save - 1) if save > BEST_GRANTED_SAVE else now


@failed_saves.override(ShardsPlay)
def _carriers_saves(referee: ShardsReferee, unit: FieldedUnit, wounds: int, save: int | None, model: str) -> int:
    play = referee.play
    if wounds and CENTRAL in play.held(unit) and save == GREAT_GIFT_SAVE:
        referee.rule(GREAT_GIFT_SAVES, unit.id)
    elif wounds and play.held(unit) and (play.models[model].card.invulnerable or 7) < (save or 7):
        referee.rule(OWN_INVULNERABLE_SAVE_IS_DENIED, unit.id)
    return failed_saves.usual(referee, unit, wounds, save, model)
