"""The actions that Football adds to the base game."""

from letopis.engine.actions import Action
from letopis.engine.values import Id, Inches, Point


class PlaceAltar(Action, frozen=True, tag="place_altar"):
    """Put down the seat's altar. Without `at`, its distances from the centre and the other altar may be stated."""

    at: Point | None = None
    from_centre: Inches | None = None
    """Without `at`: inches from the centre of the table."""
    from_altar: Inches | None = None
    """Without `at`: inches from the other altar."""


class PickUp(Action, frozen=True, tag="pick_up"):
    """A model that touches the artifact takes it, for 1 AP."""

    model: Id


class Pass(Action, frozen=True, tag="pass"):
    """The carrier passes to a friend, for 1 AP from each. Without positions, the gap may be stated as `distance`."""

    model: Id
    """The carrier's id."""
    receiver: Id
    """The id of the model that it is passed to."""
    line_of_sight: bool = True
    """The player's word that the carrier sees the receiver."""
    distance: Inches | None = None
    """Without positions: inches between the two."""


class Intercept(Action, frozen=True, tag="intercept"):
    """Step into a pass, for 1 AP. Without positions, the `distance` to its line may be stated."""

    model: Id
    distance: Inches | None = None
    """Without positions: inches from the model to the line of the pass."""


class PlaceArtifact(Action, frozen=True, tag="place_artifact"):
    """Lay the artifact against the base of the model that drops it."""

    at: Point | None = None
