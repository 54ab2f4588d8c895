"""Football: carry or pass the artifact to the enemy altar."""
