"""List the variants, each with the rules in which it differs from American checkers."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from checkers import VARIANTS, Color, Rules
from checkers.cli._display import terminal_width, wrapped
from checkers.cli._options import add_json_option, print_json

_WIDEST = 100


def add_arguments(parser: ArgumentParser) -> None:
    add_json_option(parser)


def run(options: Namespace) -> int:
    if options.json:
        print_json({name: _fields(rules) for name, rules in VARIANTS.items()})
        return 0
    defaults, width = _fields(Rules()), min(terminal_width(), _WIDEST)
    for name, rules in VARIANTS.items():
        settings = [
            f"{field}={str(value).lower()}"
            for field, value in _fields(rules).items()
            if value != defaults[field] or rules == Rules()
        ]
        about = " ".join(settings) if rules.name == name else f"the same as {rules}"
        print(name, wrapped(f"  {about}", width), sep="\n")
    print(f"\n{wrapped('Change any rule with --rule NAME=VALUE.', width)}")
    return 0


def _fields(rules: Rules) -> dict[str, object]:
    return {
        field: value.name.lower() if isinstance(value, Color) else value
        for field, value in asdict(rules).items()
    }
