"""Who takes part: entering, correcting, dropping and returning players, and appointing judges."""

from collections.abc import Callable, Iterable, Sequence
from uuid import UUID

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from letopis.engine.phrases import Phrase
from letopis.engine.values import ExternalId, Invalid, Name, Value, given_fields
from letopis.missions.catalogue import BUILT_IN, Catalogue
from letopis.record.texts import Redactor
from letopis.tournament import events
from letopis.tournament.events import Registration, Rosters
from letopis.tournament.plans import check_rosters
from letopis.tournament.refusals import Full, WrongStage, require_open
from letopis.tournament.settings import MAX_PLAYERS, FixedTable, PlayerId
from letopis.tournament.state import Tournament, name_key


class NewPlayer(Value, frozen=True):
    """A player to enter. `army` is a label to show. Whoever has no roster for a mission plays it with the stock one."""

    name: Name
    """The person's name."""
    club: Name | None = None
    """The player's club."""
    army: Name | None = None
    """A label for the player's army."""
    rosters: Rosters = {}
    external_id: ExternalId | UnsetType = UNSET


class PlayerChange(Value, frozen=True):
    """What to correct about a player. Whatever is left out stays; games already created keep the old values."""

    name: Name | UnsetType = UNSET
    """The person's name."""
    club: Name | UnsetType | None = UNSET
    """The player's club."""
    army: Name | UnsetType | None = UNSET
    """A label for the player's army."""
    rosters: Rosters | UnsetType = UNSET
    table: FixedTable | UnsetType | None = UNSET
    external_id: ExternalId | UnsetType | None = UNSET


class NewJudge(Value, frozen=True):
    """A judge to appoint. One who also plays gives their `player` id, and cannot judge their own games."""

    name: Name
    """The person's name."""
    player: PlayerId | None = None


def enter_players(
    tournament: Tournament, players: Sequence[NewPlayer], redactor: Redactor, offered: Catalogue = BUILT_IN
) -> events.PlayersEntered:
    """Enters players, at any time before the end. A late one is paired from the next round."""
    require_open(tournament)
    if len(tournament.players) + len(players) > MAX_PLAYERS:
        raise Full(Phrase("player.too_many", limit=MAX_PLAYERS))
    _require_new_names(tournament, (player.name for player in players))
    _require_unsealed(tournament, [mission for player in players for mission in player.rosters])
    catalogue = tournament.catalogue(offered)
    for player in players:
        check_rosters(player.rosters, catalogue)
    return events.PlayersEntered(register(players, len(tournament.players), redactor))


def register(players: Sequence[NewPlayer], entered: int, redactor: Redactor) -> tuple[Registration, ...]:
    """Gives ids to players who come after `entered` others."""
    return tuple(_registration(f"p{number}", player, redactor) for number, player in enumerate(players, entered + 1))


def change_player(
    tournament: Tournament, id: str, change: PlayerChange, redactor: Redactor, offered: Catalogue = BUILT_IN
) -> events.PlayerChanged:
    old = tournament.player(id)
    given = given_fields(change)
    new = replace(old, **given)
    changed = NewPlayer(given.get("name", old.label), new.club, new.army, new.rosters, new.external_id or UNSET)
    if name_key(changed.name) != name_key(old.label):
        _require_new_names(tournament, [changed.name])
    for other in tournament.players.values():
        if new.table and other.table == new.table and other is not old:
            raise WrongStage(Phrase("round.table_is_fixed", table=new.table, player=other.label))
    missions = [mission for mission, roster in changed.rosters.items() if roster != old.rosters.get(mission)]
    _require_unsealed(tournament, missions)
    check_rosters({mission: changed.rosters[mission] for mission in missions}, tournament.catalogue(offered))
    for mission in missions:
        if any(mission in handed.entry.missions for handed in tournament.day.lists.get(id, ())):
            raise WrongStage(Phrase("lists.roster_handed_in", name=old.label, mission=mission))
    return events.PlayerChanged(replace(_registration(id, changed, redactor), table=new.table))


def drop_player(tournament: Tournament, id: str) -> events.PlayersDropped:
    """A table that the player already sits at still needs its result, which may be a forfeit."""
    require_open(tournament)
    if tournament.player(id).dropped:
        raise WrongStage(Phrase("player.dropped", name=tournament.player(id).label))
    return events.PlayersDropped((id,))


def return_player(tournament: Tournament, id: str) -> events.PlayerReturned:
    require_open(tournament)
    if not tournament.player(id).dropped:
        raise WrongStage(Phrase("player.not_dropped", name=tournament.player(id).label))
    return events.PlayerReturned(id)


def appoint_judge(
    tournament: Tournament, judge: NewJudge, token_id_of: Callable[[str], UUID], redactor: Redactor
) -> events.JudgeAppointed:
    if judge.player and judge.player not in tournament.players:
        raise Invalid("player", Phrase("player.unknown", id=judge.player))
    id = f"j{len(tournament.judges) + 1}"
    return events.JudgeAppointed(id, redactor.redact(judge.name, id), judge.player, token_id_of(id))


def dismiss_judge(tournament: Tournament, id: str) -> events.JudgeDismissed:
    if tournament.judge(id).dismissed:
        raise WrongStage(Phrase("tournament.judge_dismissed", id=id))
    return events.JudgeDismissed(id)


def _registration(id: str, player: NewPlayer, redactor: Redactor) -> Registration:
    if not player.name.strip():
        raise Invalid("name", Phrase("player.needs_name"))
    club, army = (redactor.redact_if_any(text, id) for text in (player.club, player.army))
    name = redactor.redact(player.name.strip(), id)
    external_id = redactor.redact(player.external_id, id) if player.external_id else None
    return Registration(id, name, club, army, player.rosters, external_id=external_id)


def _require_unsealed(tournament: Tournament, missions: Sequence[str]) -> None:
    """A roster that comes with a registration stands in the log for every reader to see."""
    if missions and tournament.day.sealing == "sealed":
        raise WrongStage(Phrase("lists.roster_in_the_open"))


def _require_new_names(tournament: Tournament, names: Iterable[str]) -> None:
    taken = {name_key(player.name) for player in tournament.players.values() if player.name}
    for name in names:
        if name_key(name) in taken:
            raise WrongStage(Phrase("player.namesake", name=name))
        taken.add(name_key(name))
