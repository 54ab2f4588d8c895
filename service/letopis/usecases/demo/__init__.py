"""The data of `letopis serve --demo`."""
