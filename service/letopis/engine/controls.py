"""How a mission's actions are best entered. These are hints: an action with none is entered from its schema."""

from typing import Literal

from letopis.engine.values import Value

Names = tuple[str, ...]


class Shortcut(Value, frozen=True):
    """An action, and a yes to the question that it leads to. The game's `display` fills in its fields."""

    type: str
    """The type of the action."""
    affirms: str
    """The clause of the question."""


class ActionControl(Value, frozen=True, omit_defaults=True):
    """How one action or shortcut is entered.

    The mission's `terms` may hold `NAME.button`, `NAME.advice`, and a label for a field as `NAME.FIELD`.
    """

    name: str
    """The action's type, or the shortcut's name."""
    button: Literal["setup", "play"] | None = None
    """Whether it has a button of its own while it is on offer: before turn 1, or at any time."""
    prominent: bool = False
    """Whether its button stands out. If it can be done in only a few ways, each gets a button."""
    seldom: bool = False
    """Whether it loses its button while the offers are unknown."""
    usual: Names = ()
    """The optional fields that are shown unasked."""
    needs: Names = ()
    """Optional fields of which one must be filled in, or it would say nothing."""
    takes: int | None = None
    """How many items its list must hold."""
    implies: dict[str, dict[str, str]] = {}
    """By field, the values that others take when it is filled in, unless the player gives them."""
    after: str | None = None
    """The type of an action that often comes just before it, for the same subject. One tap may enter both."""
    ends: Literal["phase", "turn"] | None = None
    """What it ends for its seat. A deployment counts as a turn."""
    together: bool = False
    """Whether a shared phone usually enters it for every seat."""
    places: str | None = None
    """The id of the marker that it puts down."""
    touch: Names = ()
    """Two fields whose pieces must be in contact."""
    shortcut: Shortcut | None = None


class FieldRoles(Value, frozen=True):
    """What the fields of a mission's actions are for, by their names."""

    subjects: Names = ("unit", "model")
    """Whom an action is about."""
    heading: Names = ("model", "unit")
    """Said in an entry's heading, in order."""
    targets: Names = ("target",)
    """Said in the heading after an arrow."""
    members: Names = ("model",)
    """Those that wait for the action's `unit` to be chosen."""
    lengths: Names = ("distance",)
    """Numbers that are inches."""
    tallies: Names = ()
    """Lists in which a value may stand several times."""
    sparse: Names = ()
    """Lists whose items may be null."""
    contacts: Names = ()
    """What a move ends touching, where it cannot be measured."""
    excuses: Names = ()
    """Asked for only while a duty is owed."""
    own: Names = ()
    """Those that hold only the acting seat's figures."""
    rivals: Names = ()
    """Those that usually name an enemy of the action's subject."""
    secret: Names = ()
    """Never repeated on the screen."""
    derived: Names = ()
    """Filled in by the service, and never asked for."""
