from typing import final

__all__ = ["PlainReader"]

@final
class PlainReader:
    def game(
        self, text: str, start: int, stop: int
    ) -> tuple[str, int, int, dict[str, str], dict[str, int], list[str], int, str] | None: ...
