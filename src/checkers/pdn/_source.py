"""From a path or an open file to pieces of text, whatever the compression and the encoding."""

import codecs
import io
import re
import zlib
from collections.abc import Callable, Iterator
from itertools import chain
from typing import IO, TYPE_CHECKING, Any

from checkers.pdn._faults import PdnError

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

_PIECE = 1 << 16
_HEAD = 64
_SPELLED_RETURN = "\\r"  # a backslash and an r: text that was once JSON has them at each line's end
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16's, with which it starts
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_ARCHIVES = {b"PK\x03\x04": "zip", b"7z\xbc\xaf": "7z", b"Rar!\x1a": "rar", b"\xfd7zXZ": "xz"}
_HIGH_BYTES = bytes(range(128, 256))
# Both code pages have their letters in C0-FF. Cyrillic words consist of them; Western words mix
# them with ASCII letters.
_CYRILLIC_WORD = re.compile(rb"(?<![A-Za-z])[\xc0-\xff\xa8\xb8]{3,}+(?![A-Za-z])")
_WESTERN_WORD = re.compile(rb"[A-Za-z][\xc0-\xff]|[\xc0-\xff][A-Za-z](?![1-8])")


def text_pieces(file: IO[Any], encoding: str | None) -> Iterator[str]:
    """The file's text, with every line ending in a line feed."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    head = file.read(_HEAD)
    if isinstance(head, str):
        pieces: Iterator[str] = chain([head], iter(lambda: file.read(_PIECE), ""))
    else:
        pieces = _decoded(_unpacked(head, file), encoding)
    held = ""
    for piece in pieces:
        text = held + newlines.decode(piece)
        if "\\" in text:
            text = text.replace(f"{_SPELLED_RETURN}\n", "\n")
        held = next((end for end in (_SPELLED_RETURN, "\\") if text.endswith(end)), "")
        yield text.removesuffix(held)
    yield held.removesuffix(_SPELLED_RETURN) + newlines.decode("", final=True)


class _Rejoined(io.RawIOBase):
    """Puts back the bytes that were read to see what a file is: a pipe cannot seek."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head, self._rest = head, rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        data, self._head = self._head[: len(view)], self._head[len(view) :]
        data = data or self._rest.read(len(view))
        view[: len(data)] = data
        return len(data)


def _unpacked(head: bytes, file: IO[bytes]) -> Iterator[bytes]:
    for magic, kind in _ARCHIVES.items():
        if head.startswith(magic):
            raise PdnError(f"this is a {kind} archive, not PDN: unpack it first")
    whole = io.BufferedReader(_Rejoined(head, file))
    if head.startswith(b"\x1f\x8b"):
        import gzip

        return _inflated(gzip.GzipFile(fileobj=whole).read)
    if re.match(rb"BZh[1-9]", head):
        import bz2

        return _inflated(bz2.BZ2File(whole).read)
    return iter(lambda: whole.read(_PIECE), b"")


def _inflated(read: Callable[[int], bytes]) -> Iterator[bytes]:
    try:
        while piece := read(_PIECE):
            yield piece
    except (EOFError, OSError, zlib.error) as error:
        raise PdnError(f"the compressed data is damaged or cut short: {error}") from None


def _decoded(pieces: Iterator[bytes], encoding: str | None) -> Iterator[str]:
    first = next(pieces, b"")
    pieces = chain([first], pieces)
    encoding = encoding or _wide_encoding(first[:_HEAD])
    if encoding is None:
        yield from _decoded_by_line(pieces)
        return
    try:
        yield from codecs.iterdecode(pieces, encoding)
    except UnicodeError as error:
        cause = getattr(error, "reason", error)
        raise PdnError(f"the text is not {encoding} ({cause}): name its encoding") from None


def _wide_encoding(head: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 8 and not min(even, odd):
        return "utf-16-be" if even else "utf-16-le"
    return None


def _decoded_by_line(pieces: Iterator[bytes]) -> Iterator[str]:
    """Collections are pasted together from many files, so the encoding can change on the way."""
    usual = "cp1252"
    for piece in _whole_lines(pieces):
        try:
            yield piece.decode()
        except UnicodeDecodeError:
            usual = _code_page(piece) or usual
            yield "".join(_decoded_line(line, usual) for line in piece.splitlines(keepends=True))


def _whole_lines(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """Cuts at the end of a line, or in a very long line at the end of a character."""
    rest = b""
    for piece in pieces:
        piece = rest + piece
        end = max(piece.rfind(b"\n"), piece.rfind(b"\r")) + 1 or len(piece.rstrip(_HIGH_BYTES))
        end = end or codecs.utf_8_decode(piece, "ignore", False)[1]
        rest = piece[end:]
        yield piece[:end]
    yield rest


def _code_page(text: bytes) -> str | None:
    lead = len(_CYRILLIC_WORD.findall(text)) - len(_WESTERN_WORD.findall(text))
    return None if not lead else "cp1251" if lead > 0 else "cp1252"


def _decoded_line(line: bytes, usual: str) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        code_page = _code_page(line) or usual
    try:
        return line.decode(code_page)
    except UnicodeDecodeError:
        return line.decode("latin-1")  # it has a character for every byte
