"""A chat bot that plays many people at once, and keeps each game as a JSON file.

    python chat_bot.py games/

Type lines such as `ann: new russian`, `ann: c3-d4` and `bob: help`. To join a real chat service,
call `await bot.reply(chat, text)` from its handler of messages.
"""

import argparse
import asyncio
import hashlib
import json
import sys
from collections import defaultdict
from pathlib import Path

from checkers import Board
from checkers.engine import Engine

HELP = """\
new [VARIANT]   start a game, in which you move first
11-15           play a move
11              ask where a piece can go; 11 18 asks how that jump goes on
board, hint, undo"""


class Bot:
    def __init__(self, folder: Path, seconds: float = 0.5, searches: int = 2) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.seconds = folder, seconds
        self.locks: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        # An engine runs one search at a time, so the chats share a few.
        self.engines: asyncio.Queue[Engine] = asyncio.Queue()
        for _ in range(searches):
            self.engines.put_nowait(Engine())

    async def reply(self, chat: str, text: str) -> str:
        """The messages of one chat are answered in order. Other chats go on meanwhile."""
        async with self.locks[chat]:
            try:
                return await self.answer(chat, text.strip().lower())
            except ValueError as error:  # an illegal move, an unknown variant and the like
                return f"Sorry: {error}"

    async def answer(self, chat: str, text: str) -> str:
        command, _, variant = text.partition(" ")
        if command in ("help", ""):
            return HELP
        if command == "new":
            return self.save(chat, Board(variant=variant or "american"))
        board = self.load(chat)
        if command == "board":
            return show(board)
        if command == "undo":
            # Your moves are the first, the third and so on. One that ended the game had no reply.
            for _ in range(min(len(board.move_stack), 2 - len(board.move_stack) % 2)):
                board.pop()
            return self.save(chat, board)
        if board.is_game_over():
            return "The game is over. Say new or undo."
        if command == "hint":
            return f"Try {board.format_move(await self.think(board))}."
        return await self.play(chat, board, text)

    async def play(self, chat: str, board: Board, text: str) -> str:
        if set(text) & set("-x:"):
            board.push(text)
        else:
            entered = board.partial([board.rules.parse_square(name) for name in text.split()])
            if entered.move is None:
                names = map(board.rules.square_name, entered.next_squares)
                return f"From there you can go to {' or '.join(names)}."
            board.push(entered.move)
        if board.is_game_over():
            return self.save(chat, board)
        move = await self.think(board)
        said = f"I play {board.format_move(move)}."
        board.push(move)
        return f"{said}\n{self.save(chat, board)}"

    async def think(self, board: Board):
        engine = await self.engines.get()
        try:
            return (await engine.search_async(board, time=self.seconds)).move
        finally:
            self.engines.put_nowait(engine)

    def path(self, chat: str) -> Path:
        """A chat's name comes from outside, so it is never part of a path."""
        return self.folder / f"{hashlib.sha256(chat.encode()).hexdigest()[:32]}.json"

    def load(self, chat: str) -> Board:
        path = self.path(chat)
        return Board.from_dict(json.loads(path.read_text())) if path.exists() else Board()

    def save(self, chat: str, board: Board) -> str:
        """Returns the diagram. The file changes in one step, so a crash leaves a whole game."""
        draft = self.path(chat).with_suffix(".draft")
        draft.write_text(json.dumps(board.to_dict()))
        draft.replace(self.path(chat))
        return show(board)


def show(board: Board) -> str:
    outcome = board.outcome()
    if outcome is None:
        return f"{board}\nYour moves: {', '.join(map(board.format_move, board.legal_moves))}"
    return f"{board}\n{f'{outcome.winner} wins.' if outcome.winner else 'It is a draw.'}"


async def serve_terminal(bot: Bot) -> None:
    async def handle(chat: str, text: str) -> None:
        print(f"@{chat}\n{await bot.reply(chat, text)}\n", flush=True)

    async with asyncio.TaskGroup() as tasks:
        while line := await asyncio.to_thread(sys.stdin.readline):
            chat, colon, text = line.partition(": ")
            tasks.create_task(handle(chat, text) if colon else handle("you", line))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="where the games are kept")
    parser.add_argument("--seconds", type=float, default=0.5, help="to think about a move")
    options = parser.parse_args()
    asyncio.run(serve_terminal(Bot(options.folder, options.seconds)))
