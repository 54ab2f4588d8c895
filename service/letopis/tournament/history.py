"""From a tournament's entries to its state. No rules live here: events carry what was decided."""

from collections.abc import Iterable, Mapping, Sequence
from typing import assert_never

import msgspec
from msgspec.structs import asdict, replace

from letopis.engine.phrases import Phrase
from letopis.missions.catalogue import REVISIONS, playable
from letopis.record.entries import Broken, Head, Stamp, follow, read_entry, write_entry
from letopis.record.texts import Erasable, Texts
from letopis.tournament import events
from letopis.tournament.corrections import note_corrections
from letopis.tournament.day.events import DayEvent
from letopis.tournament.day.history import evolve_day
from letopis.tournament.events import TournamentEntry, TournamentEvent
from letopis.tournament.pack_history import check_cut, with_extras, with_table
from letopis.tournament.plans import retitled, with_titles
from letopis.tournament.results import TableResult
from letopis.tournament.state import Judge, NotInTournament, Penalty, Player, Round, TableState, Tournament

_ENTRY = msgspec.json.Decoder(TournamentEntry)


def read_tournament_entry(line: bytes, seq: int) -> TournamentEntry:
    return read_entry(_ENTRY, line, seq)


def replay(lines: Iterable[bytes], texts: Texts, tournament: Tournament | None = None) -> Tournament:
    """Folds `lines` onto `tournament`, or from the start. Raises `Broken` at an entry that does not fit."""
    for line in lines:
        seq = tournament.head.seq + 1 if tournament else 1
        entry = read_tournament_entry(line, seq)
        head = follow(tournament.head if tournament else Head(entry.stream), entry, line)
        try:
            after = _follow(tournament, entry, texts) if tournament else _open(entry, head, texts)
        except NotInTournament as fault:
            raise Broken(seq, Phrase("audit.tournament.misfit", fault=fault.args[0])) from None
        tournament = replace(after, head=head)
    if tournament is None:
        raise Broken(1, Phrase("audit.tournament.empty"))
    return tournament


def write(
    before: Tournament | Head, happened: Iterable[TournamentEvent], stamp: Stamp, texts: Sequence[Erasable]
) -> tuple[Tournament, list[bytes]]:
    """The lines that log `happened`, and the tournament after them. A new tournament starts from its empty head."""
    tournament, head = (None, before) if isinstance(before, Head) else (before, before.head)
    lines = []
    for event in happened:
        lines.append(write_entry(head, stamp, None, event))
        head = head.after(lines[-1])
    return replay(lines, {text.digest: text.text for text in texts}, tournament), lines


def _open(entry: TournamentEntry, head: Head, texts: Texts) -> Tournament:
    opened = entry.body
    if not isinstance(opened, events.TournamentOpened):
        raise NotInTournament(Phrase("audit.tournament.not_opened"))
    settings = with_titles(opened.settings, texts.get)
    name, external_id = texts.get(opened.name, ""), texts.get(opened.external_id or "")
    return Tournament(head, entry.time, name, opened.public, opened.seed, settings, external_id=external_id)


def _follow(tournament: Tournament, entry: TournamentEntry, texts: Texts) -> Tournament:
    return evolve_day(note_corrections(tournament, _evolve(tournament, entry.body, texts)), entry, texts)


def _evolve(tournament: Tournament, event: TournamentEvent, texts: Texts) -> Tournament:
    if isinstance(event, DayEvent):
        return tournament
    match event:
        case events.TournamentOpened():
            raise NotInTournament(Phrase("audit.tournament.opened_twice"))
        case events.SettingsChanged(name, settings, external_id):
            if external_id is not msgspec.UNSET:
                tournament = replace(tournament, external_id=texts.get(external_id or ""))
            renamed = texts.get(name, "") if name else tournament.name
            return replace(tournament, name=renamed, settings=with_titles(settings, texts.get))
        case events.PlayersEntered(players):
            return _with_players(tournament, (_player(each, len(tournament.rounds) + 1, texts) for each in players))
        case events.PlayerChanged(changed):
            old = tournament.player(changed.id)
            new = replace(_player(changed, old.first_round, texts), dropped=old.dropped, checked_in=old.checked_in)
            return _with_players(tournament, [new])
        case events.PlayersDropped(dropped):
            return _with_players(tournament, (replace(tournament.player(id), dropped=True) for id in dropped))
        case events.PlayerReturned(player):
            return _with_players(tournament, [replace(tournament.player(player), dropped=False)])
        case events.PersonErased(person):
            return _without_texts_of(tournament, person)
        case events.JudgeAppointed(id, name, plays_as, token_id):
            return replace(tournament, judges={**tournament.judges, id: Judge(id, texts.get(name), plays_as, token_id)})
        case events.JudgeDismissed(id):
            return replace(tournament, judges={**tournament.judges, id: replace(tournament.judge(id), dismissed=True)})
        case events.RoundPublished():
            return replace(tournament, rounds=(*tournament.rounds, _round(tournament, event, texts)))
        case events.TableAdded():
            return with_table(tournament, event)
        case events.ExtrasEntered():
            return with_extras(_revised(tournament, (mark.player for mark in event.scores)), event)
        case events.RoundCancelled(number):
            return _without_round(tournament, number)
        case events.ResultsEntered(number, results, note, judge):
            round = tournament.round(number)
            said = texts.get(note or "")
            entered = (
                replace(_with_slip(round.table(each.table), each.result, each.cites), note=said, judge=judge)
                for each in results
            )
            return _with_tables(tournament, round, entered)
        case events.ResultWithdrawn(number, table, cites):
            round = tournament.round(number)
            withdrawn = replace(_with_slip(round.table(table), None, cites), note=None, judge=None)
            return _with_tables(tournament, round, [withdrawn])
        case events.GamesCited(citations):
            return _with_citations(tournament, citations)
        case events.PenaltyGiven(id, player, number, points, reason):
            penalty = Penalty(id, tournament.player(player).id, number, points, texts.get(reason))
            return replace(_revised(tournament, [player]), penalties={**tournament.penalties, id: penalty})
        case events.PenaltyLifted(id):
            lifted = replace(tournament.penalty(id), lifted=True)
            return replace(_revised(tournament, [lifted.player]), penalties={**tournament.penalties, id: lifted})
        case events.TournamentFinished():
            return replace(tournament, finished=True)
        case events.TournamentReopened():
            return replace(tournament, finished=False, revised=())
        case _:
            assert_never(event)


def _player(registered: events.Registration, first_round: int, texts: Texts) -> Player:
    club, army = texts.get(registered.club or ""), texts.get(registered.army or "")
    player = Player(registered.id, texts.get(registered.name), club, army, registered.rosters, first_round)
    return replace(player, table=registered.table, external_id=texts.get(registered.external_id or ""))


def _with_players(tournament: Tournament, players: Iterable[Player]) -> Tournament:
    return replace(tournament, players={**tournament.players, **{player.id: player for player in players}})


def _without_texts_of(tournament: Tournament, person: str) -> Tournament:
    if person in tournament.judges:
        for round in tournament.rounds:
            unnoted = (replace(table, note=None) for table in round.tables.values() if table.judge == person)
            tournament = _with_tables(tournament, round, unnoted)
        return replace(tournament, judges={**tournament.judges, person: replace(tournament.judge(person), name=None)})
    penalties = {
        id: replace(penalty, reason=None) if penalty.player == person else penalty
        for id, penalty in tournament.penalties.items()
    }
    nameless = replace(tournament.player(person), name=None, club=None, army=None, external_id=None)
    return _with_players(replace(tournament, penalties=penalties), [nameless])


def _round(tournament: Tournament, event: events.RoundPublished, texts: Texts) -> Round:
    if event.round != len(tournament.rounds) + 1:
        raise NotInTournament(Phrase("audit.tournament.not_next", round=event.round))
    seated = [*(player for table in event.tables for player in table.players), *(bye.player for bye in event.byes)]
    tables = {each.number: TableState(**asdict(each), revision=tournament.head.seq + 1) for each in event.tables}
    if len({tournament.player(id).id for id in seated}) < len(seated) or len(tables) < len(event.tables):
        raise NotInTournament(Phrase("audit.tournament.twice", round=event.round))
    if any(len(table.seats) != (len(table.players) if table.game else 0) for table in event.tables):
        raise NotInTournament(Phrase("audit.tournament.seats", round=event.round))
    games = [table.game for _, table in tournament.tables() if table.game]
    games += [table.game for table in event.tables if table.game]
    if len(set(games)) < len(games):
        raise NotInTournament(Phrase("audit.tournament.second_table", round=event.round))
    if not {id for relaxation in event.relaxed for id in relaxation.players} <= set(seated):
        raise NotInTournament(Phrase("audit.tournament.relaxed", round=event.round))
    check_cut(tournament, event)
    override = texts.get(event.override.reason, "") if event.override else None
    plan = event.plan and retitled(event.plan, texts.get)
    files = {file.definition.id: playable(file) for file in event.files or ()}
    if taken := files.keys() & {*REVISIONS, *tournament.files}:
        raise NotInTournament(Phrase("audit.tournament.mission_id", round=event.round, id=min(taken)))
    round = Round(event.round, plan, tables, event.byes, event.relaxed, event.by_hand, override, event.cut or None)
    return replace(round, files=files)


def _without_round(tournament: Tournament, number: int) -> Tournament:
    if number != len(tournament.rounds):
        raise NotInTournament(Phrase("audit.tournament.not_latest", round=number))
    in_time = (replace(each, first_round=number) for each in tournament.players.values() if each.first_round > number)
    cancelled = (*tournament.cancelled, tournament.rounds[-1])
    return replace(_with_players(tournament, in_time), rounds=tournament.rounds[:-1], cancelled=cancelled)


def _with_citations(tournament: Tournament, citations: Iterable[events.Citation]) -> Tournament:
    by_game = {citation.game: citation for citation in citations}
    for round in tournament.rounds:
        tables = round.tables.values()
        cited = [replace(table, cited=by_game.pop(table.game)) for table in tables if table.game in by_game]
        if cited:
            tournament = _with_tables(tournament, round, cited)
    if by_game:
        raise NotInTournament(Phrase("audit.tournament.no_table", id=next(iter(by_game))))
    return tournament


def _with_slip(table: TableState, result: TableResult | None, cites: events.Citation | msgspec.UnsetType) -> TableState:
    if not cites:
        return replace(table, entered=result)
    if cites.game != table.game:
        raise NotInTournament(Phrase("audit.tournament.other_table", id=cites.game, table=table.number))
    return replace(table, entered=None, cited=cites)


def _revised(tournament: Tournament, players: Iterable[str]) -> Tournament:
    revised = tuple(dict.fromkeys((*tournament.revised, *players)))
    return replace(tournament, revised=revised) if tournament.finished else tournament


def _with_tables(tournament: Tournament, round: Round, tables: Iterable[TableState]) -> Tournament:
    changed: Mapping[int, TableState] = {
        table.number: replace(table, revision=tournament.head.seq + 1) for table in tables
    }
    for table in changed.values():
        if not (_fits(table, table.entered) and _fits(table, table.cited.result if table.cited else None)):
            raise NotInTournament(Phrase("audit.tournament.other_players", table=table.number))
        if table.number in round.tables and table.result != round.tables[table.number].result:
            tournament = _revised(tournament, table.players)
    rounds = list(tournament.rounds)
    rounds[round.number - 1] = replace(round, tables={**round.tables, **changed})
    return replace(tournament, rounds=tuple(rounds))


def _fits(table: TableState, result: TableResult | None) -> bool:
    return result is None or tuple(finish.player for finish in result.finishes) == table.players
