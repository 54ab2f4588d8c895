"""The service's rules about the record itself. Their words are with the engine's, in `engine/texts/record.*.toml`."""

from letopis.engine.rulings import Clause

SLIP_WITHDRAWN = Clause("G11", "withdrawn")
GAME_HAS_A_SLIP = Clause("G11", "no_slip")
PLAY_UNDONE = Clause("G16")
UNDO_AWAITS_CONSENT = Clause("G16", "awaited")
UNDO_DECLINED = Clause("G16", "declined")
SOMETHING_TO_UNDO = Clause("G16", "nothing")
UNDO_SPARES_OFFICIALS = Clause("G16", "official")
UNDO_SPARES_A_CONFIRMED_RESULT = Clause("G16", "confirmed")
CONSENT_WAS_ASKED = Clause("G16", "unasked")
CONSENT_IS_TO_THIS_UNDO = Clause("G16", "changed")
RESULT_CONFIRMED = Clause("G17")
GAME_HAS_A_RESULT = Clause("G17", "playing")
SEAT_CONFIRMS_ONCE = Clause("G17", "again")
NO_ROLL_IS_INVENTED = Clause("G18")
