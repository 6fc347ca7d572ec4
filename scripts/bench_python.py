#!/usr/bin/env python3
"""Labels seeded random 7x7 positions with the Python package, and with `solve --batch`."""

import random
import subprocess
import time

from stoneproof import Game, solve_many

from engines import argument_parser

TRIVIAL = {
    "a five to make": "A1 A2 B1 B2 C1 C2 D1 D2",
    "an open four to make": "C4 A1 D4 A7 E4 G1",
}
REPEATS = 20_000


def random_game(rng: random.Random, stones: int) -> Game:
    game = Game("gomoku", size=7)
    for _ in range(stones):
        if game.winner is None:
            game.play(rng.choice(game.legal_moves()))
    return game


def compare(name: str, games: list[Game], engine: str) -> None:
    """Prints the microseconds for a position, each way. The winners must agree."""
    lines = "".join(" ".join(game.moves) + "\n" for game in games)
    started = time.perf_counter()
    command = [engine, "solve", "--timelimit", "100", "--batch", "-"]
    batch = subprocess.run(command, input=lines, capture_output=True, text=True, check=True)
    batch_ended = time.perf_counter()
    many = [solution.winner for solution in solve_many(games, 100)]
    many_ended = time.perf_counter()
    single = [game.solve(100).winner for game in games]
    seconds = [batch_ended - started, many_ended - batch_ended, time.perf_counter() - many_ended]
    if not many == single == [line.split()[0] for line in batch.stdout.splitlines()]:
        raise SystemExit(f"{name}: the winners differ")
    batch_us, many_us, single_us = (1e6 * it / len(games) for it in seconds)
    print(
        f"{name}: --batch {batch_us:.1f} µs, solve_many {many_us:.1f} µs, solve {single_us:.1f} µs"
    )


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--positions", type=int, default=100_000, help="(default: 100000)")
    parser.add_argument("--stones", type=int, nargs=2, default=[10, 30], help="(default: 10 30)")
    arguments = parser.parse_args()
    for name, moves in TRIVIAL.items():
        compare(name, [Game(moves=moves)] * REPEATS, str(arguments.engine))
    rng = random.Random(1)
    games = [random_game(rng, rng.randint(*arguments.stones)) for _ in range(arguments.positions)]
    compare(f"{len(games)} random positions", games, str(arguments.engine))


if __name__ == "__main__":
    main()
