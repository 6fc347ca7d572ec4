#!/usr/bin/env python3
"""Prints a suite of proved wins and losses from the strong player's games against itself.

Each game starts from a random opening. Going back from its end, the last two positions that
`solve` still proves go into the suite.
"""

import random
from collections.abc import Iterator

from engines import COLUMNS, GOMOCUP_RULES, Case, Position, Stoneproof, argument_parser

SIDE = 15
OPENING_STONES = 4
SHORTEST_WIN = 9


def play_game(player: Stoneproof, rng: random.Random) -> Position:
    middle = range(SIDE // 2 - 3, SIDE // 2 + 4)
    points = [f"{COLUMNS[column]}{row + 1}" for column in middle for row in middle]
    position = Position(SIDE, SIDE, tuple(rng.sample(points, OPENING_STONES)))
    player.set_up(position)
    while player.ask("gogui-rules_final_result") == "unknown":
        position = position.after(player.ask(f"genmove {position.to_move}"))
    return position


def proved_cases(solver: Stoneproof, game: Position) -> Iterator[Case]:
    for plies in range(len(game.moves) - SHORTEST_WIN, OPENING_STONES, -1):
        position = Position(SIDE, SIDE, game.moves[:plies])
        winner = solver.solve(position).winner
        if winner not in ("b", "w"):
            return
        yield Case(position, winner)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--game", choices=GOMOCUP_RULES, default="renju")
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--move-time", type=float, default=0.03, help="seconds for each move")
    parser.add_argument("--timelimit", type=float, default=0.5, help="seconds for each proof")
    args = parser.parse_args()
    common = {"game": args.game, "threads": 1}
    player = Stoneproof(args.engine, player="strong", timelimit=args.move_time, **common)
    solver = Stoneproof(args.engine, timelimit=args.timelimit, **common)
    rng = random.Random(args.seed)
    print("size", "winner", "best", "moves", sep="\t")
    for _ in range(args.games):
        for case in list(proved_cases(solver, play_game(player, rng)))[-2:]:
            best = "*" if case.winner == case.position.to_move else ""
            print(SIDE, case.winner, best, " ".join(case.position.moves), sep="\t", flush=True)


if __name__ == "__main__":
    main()
