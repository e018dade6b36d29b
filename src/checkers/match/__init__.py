"""Matches between two players: the parts of `checkers match`."""
