"""A breadth-first count in C through the calls on arrays, beside a peer's command."""

from pathlib import Path

from native_perft import main

if __name__ == "__main__":
    main(Path(__file__).with_suffix(".c"), "arrays in C", __doc__)
