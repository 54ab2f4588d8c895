"""One game's history: entries, the hash chain, corrections, disputes, receipts and the offline audit."""
