"""`python -m letopis`, for when the `letopis` script is not on PATH."""

from letopis.cli import main

if __name__ == "__main__":
    main(prog_name="letopis")
