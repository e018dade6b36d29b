"""The names of squares as strokes, so that they need no font."""

# Each is drawn from its top left corner, and is 5 wide and 8 high.
_STROKES = {
    "0": "m2.5 0c-3.3 0-3.3 8 0 8s3.3-8 0-8",
    "1": "m1 1.5l2-1.5v8",
    "2": "m.2 1.8c.4-2.6 4.6-2.4 4.5.4c0 2-4.5 3.6-4.6 5.8h4.8",
    "3": "m.3 1.3c1-2 4.3-1.6 4.2.7q0 1.7-2.4 1.8q2.7 0 2.7 2.1c0 2.5-4 2.8-4.7.7",
    "4": "m3.8 8v-8l-3.9 5.7h5.2",
    "5": "m4.5 0h-3.6l-.5 3.7c2-1.4 4.5-.5 4.4 1.8c0 2.9-3.9 3.2-4.7 1.2",
    "6": "m4.4 .8c-2-1.8-4.3-.5-4.2 4c0 4.3 4.6 4 4.6.7c0-3-4-3-4.6-.4",
    "7": "m.1 0h4.8l-3.1 8",
    "8": "m2.5 3.7c-2.8 0-2.8-3.7 0-3.7s2.8 3.7 0 3.7c-3.2 0-3.2 4.3 0 4.3s3.2-4.3 0-4.3",
    "9": "m.6 7.2c2 1.8 4.3.5 4.2-4c0-4.3-4.6-4-4.6-.7c0 3 4 3 4.6.4",
    "a": "m.7 3c1-1 3.7-1 3.7 1v4m0-3.2c-5.5-.3-5.5 5 0 2.2",
    "b": "m.4 0v8m0-4.3c5.8-4.4 5.8 7.4 0 3",
    "c": "m4.4 3.2c-5.5-3.4-5.5 7.4 0 4",
    "d": "m4.5 0v8m0-4.3c-5.8-4.4-5.8 7.4 0 3",
    "e": "m.3 5.1h4.3c0-3.7-4.3-3.7-4.3.1c0 3 2.8 3.3 4.1 2.1",
    "f": "m4.3 0q-2.3-.3-2.3 1.8v6.2m-1.5-5.3h3.5",
    "g": "m4.5 2.4v5.6c0 2.4-2.8 2.4-3.9 1.5m3.9-5.9c-5.8-4 -5.8 6.6 0 2.7",
    "h": "m.4 0v8m0-4c1.3-2.2 4.1-2.2 4.1.2v3.8",
}
_ADVANCE = 7


def strokes(name: str, x: float, y: float) -> str:
    """The `d` of a path that spells the name, with its top left corner at the point."""
    return "".join(
        f"M{x + _ADVANCE * place:g} {y:g}{_STROKES[letter]}" for place, letter in enumerate(name)
    )
