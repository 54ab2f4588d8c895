"""The four basic moves, and being moved by anything else."""

import math

from letopis.engine.events import PiecesMoved
from letopis.engine.geometry import Interval, along, rounded
from letopis.engine.referee import Length, judge
from letopis.engine.rulings import Clause
from letopis.engine.values import Point
from letopis.missions.anima import bounds, clauses
from letopis.missions.anima.actions import FRIENDLY_CAUSES, Displace, Move
from letopis.missions.anima.activation import act_with
from letopis.missions.anima.command import befriended, commanded, in_play, listed, obeying
from letopis.missions.anima.contact import enemies, foes_in_contact, lose_track, note_melee, touching
from letopis.missions.anima.events import BasicMoveMade
from letopis.missions.anima.ground import barriers, check_ground, models_crossed
from letopis.missions.anima.hiding import unhide
from letopis.missions.anima.ledger import pay, pay_for
from letopis.missions.anima.play import AnimaReferee, Character
from letopis.missions.anima.setup import AnimaNumbers, MoveKind


def allowance(numbers: AnimaNumbers, model: Character, kind: MoveKind) -> float:
    return numbers.free_move if kind == "free" else model.card.walk if kind == "walk" else model.card.run


def move(referee: AnimaReferee, action: Move, limit: Clause = clauses.MOVE_IS_WITHIN_ALLOWANCE) -> list[Point] | None:
    """Make a basic move, whose length is ruled on under `limit`. Returns the path, if all of it is known."""
    model, numbers = commanded(referee, action.seat, action.model), referee.setup.base_game
    piece, engaged = referee.state.board[model.id], foes_in_contact(referee.state, model)
    act_with(referee, model)
    referee.expect(clauses.ONE_MOVE_A_TURN, model.id not in referee.play.moved, model.id)
    via, to = tuple(map(rounded, action.via)), check_ground(referee, piece, action.to)
    known = [point for point in (piece.at, *via, to) if point is not None]
    path = None if piece.at is None or to is None else known
    travelled = _check_length(referee, limit, action, known)
    _check_path(referee, model, via, known)
    pay(referee, clauses.AP_ARE_PAID, model.id, getattr(numbers.costs, action.kind))
    start = bounds.last_known(referee.state, model.id)
    lose_track(referee, model.id)
    referee.emit(BasicMoveMade(model.id, action.kind), PiecesMoved({model.id: to}, via={model.id: via} if via else {}))
    if to is None:
        bounds.note(referee, model.id, bounds.across(start, Interval(0.0, travelled.most)))
    foes = foes_in_contact(referee.state, model)
    if engaged and (left := tuple(foe for foe in engaged if touching(referee.state, model.id, foe) is False)):
        referee.report(clauses.MODEL_LEAVES_MELEE, model.id, enemies=left)
    if action.kind == "charge":
        _complete_charge(referee, model, via, foes)
    elif foes and (met := tuple(foe for foe in foes if foe not in engaged)):
        referee.rule(clauses.MODEL_ENTERS_MELEE, model.id, enemies=met)
    return path


def displace(referee: AnimaReferee, action: Displace) -> None:
    """Either seat may report an enemy or a neutral effect, but a friendly one is for the model's own side to use."""
    model = in_play(referee, action.model)
    friendly = action.cause in FRIENDLY_CAUSES
    if action.cause == "own_special":
        act_with(referee, obeying(referee, action.seat, model))
    elif friendly:
        befriended(referee, action.seat, model)
    if action.by is not None:
        source = listed(referee, action.by)
        fits = source.id == model.id if action.cause == "own_special" else (source.commander == model.seat) == friendly
        fits = fits and action.cause != "neutral"
        referee.expect(clauses.CAUSE_FITS_ITS_SOURCE, fits, model.id, source.id, cause=action.cause)
    pay_for(referee, action)
    to = check_ground(referee, referee.state.board[model.id], action.to)
    referee.report(clauses.MODEL_IS_DISPLACED, model.id, cause=action.cause)
    lose_track(referee, model.id)
    referee.emit(PiecesMoved({model.id: to}))


def _check_length(referee: AnimaReferee, limit: Clause, action: Move, known: list[Point]) -> Interval:
    """Rule on a move by the `known` points of its path, and return what the action tells of its length."""
    state, model = referee.state, referee.play.models[action.model]
    if action.bonus:
        referee.report(clauses.SPEED_BONUS, model.id, bonus=action.bonus)
    span = along(known) if known else None
    most = allowance(state.setup.base_game, model, action.kind) + action.bonus
    length: Length = span
    is_whole = state.board[model.id].at is not None and action.to is not None
    if not is_whole and judge(span, "at_most", most, referee.tolerance) is not False:
        # A part of a path can show that the move is too long, but not that it is short enough.
        least = 0.0
        if span is not None:
            first = bounds.exactly(math.dist(span.start, state.setup.table.centre))
            least = bounds.across(bounds.last_known(state, model.id), first).least + span.length
        length = bounds.or_bounded(referee, None, Interval(least))
    holds = bounds.require(referee, limit, length, "at_most", most, model.id, stated=action.distance, kind=action.kind)
    return bounds.told(referee, holds, "at_most", most, action.distance)


def _check_path(referee: AnimaReferee, model: Character, via: tuple[Point, ...], known: list[Point]) -> None:
    table, piece = referee.setup.table, referee.state.board[model.id]
    if any(round(table.overhang(piece.shape_at(corner)), 3) > referee.tolerance for corner in via):
        referee.breach(clauses.BASE_IS_ON_THE_TABLE, model.id)
    if crossed := barriers(referee, model, known, piece.radius):
        referee.breach(clauses.PATH_IS_CLEAR_OF_TERRAIN, model.id, terrain=crossed)
    if crossed := models_crossed(referee, model, known, piece.radius):
        referee.breach(clauses.PATH_IS_CLEAR_OF_MODELS, model.id, models=crossed)


def _complete_charge(referee: AnimaReferee, model: Character, via: tuple[Point, ...], foes: list[str]) -> None:
    referee.expect(clauses.CHARGE_IS_STRAIGHT, not via, model.id)
    targets = foes or enemies(referee.state, model)
    if referee.expect(clauses.CHARGE_REACHES_AN_ENEMY, bool(targets), model.id):
        gap = bounds.gap(referee, model.id, targets)
        if referee.require_contact(clauses.CHARGE_REACHES_AN_ENEMY, gap, model.id, *foes[:1], models=True) and not foes:
            reached = [foe for foe in targets if referee.in_contact(model.id, foe, models=True)]
            note_melee(referee, model.id, *reached[:1])
    unhide(referee, clauses.MODEL_IS_REVEALED, model.id)
