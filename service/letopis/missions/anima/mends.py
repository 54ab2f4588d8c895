"""Changes to the rules that both Anima Tactics missions rest on."""

from letopis.engine.revisions import Mend

DISTANCES_ARE_FOLLOWED = Mend("distances_are_followed", 2, ("A18",), adds=("A18",))
MELEE_IS_REMEMBERED = Mend("melee_is_remembered", 2, ("A10",))
MODELS_ARE_IN_THE_WAY = Mend("models_are_in_the_way", 2, ("A07", "A15"))
