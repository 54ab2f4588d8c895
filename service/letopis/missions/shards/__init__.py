"""Shards of the Armageddon Artifact, a mission for three players of Warhammer 40,000."""
