"""Keeping any text inside a tag or a comment.

PDN escapes the quote in a tag and nothing else. What it cannot hold is written as a character
reference, such as `&#125;` for a closing brace, which other programs show as it stands.
"""

import re
import sys

_REFERENCE = re.compile(r"&#([0-9]{1,7});")
_BACKSLASHED = re.compile(r'\\(["\\])')
_NEVER_BARE = r"&(?=#[0-9]{1,7};)|[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]"
# By the standard's grammar, even a doubled backslash would escape the closing quote.
_UNSAFE_IN_TAG = re.compile(rf"{_NEVER_BARE}|\n|\\\Z")
_UNSAFE_IN_COMMENT = re.compile(rf"{_NEVER_BARE}|[{{}}]|\\(?=r\n)|\A\s|\s\Z|\[(?=[^%\n\[\"]*+\")")


def write_value(value: str) -> str:
    return _UNSAFE_IN_TAG.sub(_reference, value).replace("\\", "\\\\").replace('"', '\\"')


def read_value(text: str) -> str:
    if "\\" in text:
        text = _BACKSLASHED.sub(r"\1", text)
    return _REFERENCE.sub(_character, text) if "&" in text else text


def write_comment(comment: str) -> str:
    return "{" + _UNSAFE_IN_COMMENT.sub(_reference, comment) + "}"


def read_comment(text: str) -> str:
    return _REFERENCE.sub(_character, text.strip())


def _reference(match: re.Match[str]) -> str:
    return f"&#{ord(match[0])};"


def _character(match: re.Match[str]) -> str:
    return chr(int(match[1])) if int(match[1]) <= sys.maxunicode else match[0]
