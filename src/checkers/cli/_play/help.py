"""The commands that a player can type."""

HOW_TO_MOVE = (
    "To move, type the square of a piece and the square it goes to. For several jumps, "
    "type the first and the last square, or one jump at a time."
)
COMMANDS = {
    "moves": "list the legal moves (or type one square)",
    "hint": "suggest a move",
    "undo": "take back your last move, or a half-made one",
    "stop": "end a chain of jumps early, if the rules allow",
    "rules": "the rules of this game",
    "board": "show the board again",
    "flip": "turn the board round",
    "history": "the moves so far",
    "review": "find the mistakes in the game so far",
    "level": "`level 3` changes the engine's strength",
    "save": "`save` or `save FILE`, as PDN",
    "draw": "offer a draw",
    "accept": "accept the other player's offer of a draw",
    "resign": "give up this game",
    "new": "start another game",
    "web": "go on with this game in the browser",
    "quit": "leave; an unfinished game is saved",
    "help": "this list",
}
SYNONYMS = {"?": "help", "h": "help", "q": "quit", "exit": "quit", "u": "undo", "list": "moves"}
SYNONYMS |= {"cancel": "undo", "done": "stop"}
