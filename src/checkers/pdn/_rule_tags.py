"""What the tags RuleSet, GameType and Variant say of a game's rules, and how to write them."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from checkers import VARIANTS, Color, Rules
from checkers._errors import check_format, quoted
from checkers.pdn._tags import RULE_SET, UNKNOWN

UNIFIED_POOL = VARIANTS["pool"].replace(first_mover=Color.WHITE, algebraic=True)

_RULE_SET_FORMAT = 1
_GAME_TYPES = {
    "20,W,10,10,N2,0": VARIANTS["international"],
    "21,B,8,8,N1,0": VARIANTS["american"],
    "22,W,8,8,N2,1": VARIANTS["italian"],
    "23,B,8,8,N1,0": VARIANTS["pool"],
    "23,W,8,8,A0,0": UNIFIED_POOL,
    "24,W,8,8,N1,1": VARIANTS["spanish"],
    "25,W,8,8,A0,0": VARIANTS["russian"],
    "26,W,8,8,A0,0": VARIANTS["brazilian"],
    "27,W,12,12,N2,0": VARIANTS["canadian"],
    "28,W,8,8,N1,1": VARIANTS["portuguese"],
    "29,W,8,8,A0,0": VARIANTS["czech"],
    "30,W,8,8,A0,0": VARIANTS["turkish"],
    "31,B,8,8,N2,0": VARIANTS["thai"],
    "40,W,10,10,N2,0": VARIANTS["frisian"],
    # These are lidraughts' numbers.
    "96": VARIANTS["breakthrough"],
    "97": VARIANTS["frysk"],
    "98": VARIANTS["antidraughts"],
    "99": VARIANTS["international"],
}
_BY_NUMBER = {text[:2]: rules for text, rules in reversed(_GAME_TYPES.items())}
_KNOWN_TYPES = _GAME_TYPES | _BY_NUMBER
_BY_RULES = {rules: text for text, rules in reversed(_GAME_TYPES.items())}
_DETAILS = re.compile(r"([WB]),([1-9][0-9]{0,2}),([1-9][0-9]{0,2})(?:,([ANS])([0-3])(?:,([01]))?)?")

# The values of the Variant tag that are not our own names, as `_variant_name` spells them.
_SAYS_NOTHING = ("", "standard", "normal", "from-position")
_ALIASES = {
    "standard-international": "international",
    "polish": "international",
    "american-pool": "pool",
    "brkthru": "breakthrough",
    "anti": "antidraughts",
    "suicide": "giveaway",
    "losing": "giveaway",
}
# The variants that programs write under the GameType of another.
_PARENTS = {
    "antidraughts": "international",
    "breakthrough": "international",
    "frysk": "frisian",
    "giveaway": "american",
    "casual": "american",
    "american-10x10": "american",
    "american-12x12": "american",
}
_PY_DRAUGHTS_AMERICAN = VARIANTS["american"].replace(first_mover=Color.WHITE, must_capture=False)


class Reading(NamedTuple):
    """Rules that the tags may mean, and the warning that is due if they are taken."""

    rules: Rules
    warning: str | None = None


class Declaration(NamedTuple):
    """The readings, with the likeliest first. There are none if the tags name no rules."""

    readings: tuple[Reading, ...] = ()
    warning: str | None = None  # whichever is taken


def declared_rules(tags: Mapping[str, str]) -> Declaration:
    """Raises ValueError for rules that cannot be played."""
    return _declaration(tags.get(RULE_SET), tags.get("GameType", ""), tags.get("Variant", ""))


@lru_cache(maxsize=64)
def _declaration(rule_set: str | None, game_type: str, variant: str) -> Declaration:
    if rule_set is not None:
        return _by_rule_set(rule_set, game_type)
    readings = () if game_type.strip() in UNKNOWN else _read_game_type(game_type)
    name = _variant_name(variant)
    if name in _SAYS_NOTHING:
        return Declaration(readings)
    if name not in VARIANTS:
        return Declaration(readings, f"the Variant {quoted(variant)} is unknown, and is ignored")
    if not readings:
        return Declaration((Reading(VARIANTS[name]),))
    narrowed = [(_narrowed(rules, name), warning) for rules, warning in readings]
    if agreed := tuple(Reading(rules, warning) for rules, warning in narrowed if rules):
        return Declaration(agreed)
    conflict = f"the GameType is {readings[0].rules}, but the Variant is {quoted(variant)}"
    meanings = [*(reading.rules for reading in readings), VARIANTS[name]]
    if (game_type, variant) == ("23", "American checkers"):
        meanings.insert(0, _PY_DRAUGHTS_AMERICAN)
    return Declaration(tuple(Reading(rules, f"{conflict}: read as {rules}") for rules in meanings))


def _by_rule_set(text: str, game_type: str) -> Declaration:
    rules = _read_rule_set(text)
    if game_type.strip() not in UNKNOWN and _KNOWN_TYPES.get(game_type) != rules:
        warning = f"the GameType {quoted(game_type)} gives way to the {RULE_SET}, {rules}"
        return Declaration((Reading(rules, warning),))
    return Declaration((Reading(rules),))


def _read_rule_set(text: str) -> Rules:
    version, _, rules = text.partition(" ")
    if not re.fullmatch("v[0-9]{1,9}", version):
        raise ValueError(f"the {RULE_SET} {quoted(text)} must start with its format, v1")
    check_format(f"{RULE_SET} tag", int(version[1:]), _RULE_SET_FORMAT)
    return Rules.parse(rules)


def _variant_name(text: str) -> str:
    words = re.findall(r"[^\W_]+", text.lower().partition("/")[0])
    name = "-".join(word for word in words if word not in ("draughts", "checkers", "dama"))
    return _ALIASES.get(name, name)


def _narrowed(rules: Rules, name: str) -> Rules | None:
    """What a GameType's rules become under a Variant. None if the two conflict."""
    named, nearest = VARIANTS[name], str(rules).split()[0]
    if VARIANTS[nearest] == named or (nearest in _PARENTS and VARIANTS[_PARENTS[nearest]] == named):
        return rules
    if name in _PARENTS and rules == VARIANTS[_PARENTS[name]]:
        return named
    if named.giveaway and rules == VARIANTS["international"]:
        return VARIANTS["antidraughts"]
    if named.giveaway or named.breakthrough:  # these goals suit any game
        with suppress(ValueError):
            return rules.replace(**{"giveaway" if named.giveaway else "breakthrough": True})
    return None


def _read_game_type(text: str) -> tuple[Reading, ...]:
    number, _, details = "".join(text.upper().split()).partition(",")
    rules = _BY_NUMBER.get(number) or VARIANTS.get(text.strip().lower())
    if rules is None:
        raise ValueError(f"GameType {quoted(text)} is not a game that fast-checkers plays")
    if not details:
        return (Reading(rules),)
    if (parts := _DETAILS.match(details)) is None:
        return (Reading(rules, f"GameType {quoted(text)} is malformed, and is read as {rules}"),)
    color, width, height, notation, corner, invert = parts.groups("")
    if width != height or int(width) not in (8, 10, 12):
        raise ValueError(f"GameType {quoted(text)} has a board that fast-checkers does not play on")
    if int(width) != rules.size:
        rows = int(width) // 2 - 1 if rules.flying_kings else rules.rows
        rules = rules.replace(size=int(width), rows=rows, algebraic=False)
    if color != rules.first_mover.name[0]:
        first = rules.first_mover.opponent
        algebraic = notation == "A" and rules.size == 8
        low = Color.BLACK if algebraic else _low_side(first, notation + corner)
        rules = rules.replace(first_mover=first, low_side=low, algebraic=algebraic)
    stated = _with_corner(rules, notation, corner, invert)
    # The corner is often misstated, so the moves must show that it is meant.
    return (Reading(rules),) if stated == rules else (Reading(rules), Reading(stated))


def _low_side(first_mover: Color, notation: str) -> Color:
    return first_mover if notation in ("N0", "N1") else first_mover.opponent


def _with_corner(rules: Rules, notation: str, corner: str, invert: str) -> Rules:
    """The rules with square 1 where a GameType puts it, or on the mirror image of that board."""
    if notation != "N":
        return rules
    low = _low_side(rules.first_mover, notation + corner)
    inverted = (invert == "1") != (corner in "03") if invert else rules.inverted
    if (low, inverted) != (rules.low_side, rules.inverted):
        with suppress(ValueError):
            return rules.replace(low_side=low, inverted=inverted, algebraic=False)
    return rules


@lru_cache(maxsize=32)
def rules_tag(rules: Rules) -> tuple[str, str]:
    return ("GameType", _BY_RULES[rules]) if rules in _BY_RULES else (RULE_SET, _rule_set(rules))


def _rule_set(rules: Rules) -> str:
    return f"v{_RULE_SET_FORMAT} {rules}"


def describe_rules(tags: dict[str, str], tag: tuple[str, str]) -> None:
    """Puts in a `rules_tag`, so that the tags read back as those rules and no others."""
    name, value = tag
    if name == RULE_SET:
        tags.pop("GameType", None)
        tags[RULE_SET] = value
        return
    tags["GameType"], rule_set = _game_type(value, tags.get("GameType"), tags.get("Variant", ""))
    if rule_set is None:
        tags.pop(RULE_SET, None)
    else:
        tags[RULE_SET] = rule_set


@lru_cache(maxsize=64)
def _game_type(usual: str, present: str | None, variant: str) -> tuple[str, str | None]:
    """The GameType, and a RuleSet if one must overrule the Variant. A right GameType stays."""
    rules = _GAME_TYPES[usual]
    value = present if present and _KNOWN_TYPES.get(present) == rules else usual
    is_clear = _declaration(None, value, variant).readings == (Reading(rules),)
    return value, None if is_clear else _rule_set(rules)
