"""What later revisions changed in the base game."""

from letopis.engine.revisions import Mend

UNITS_KEEP_COHERENCY = Mend("units_keep_coherency", 2, ("W04",))
MODELS_BLOCK_THE_WAY = Mend("models_block_the_way", 2, ("W04",))
