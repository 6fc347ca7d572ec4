#!/usr/bin/env python3
"""Compares the win rates of `solve --estimate` with the results of self-play.

    scripts/check_estimates.py --game renju --size 15

Each game starts with a few random stones near the centre, and goes on by the best estimated move.
Proved positions are left out. Exits with 1 if, in some fifth of the range, the share of the points
that were won is more than 10 points from the mean win rate.
"""

import json
import random
import statistics
import sys
from collections.abc import Iterator
from itertools import islice

from engines import COLUMNS, Process, Stoneproof, argument_parser, color_at

TOLERANCE = 0.1
# The positions of one game share its result, so few of them are taken.
SAMPLES_PER_GAME = 3


def opening(referee: Stoneproof, side: int, rng: random.Random) -> list[str]:
    reach = range(max(0, side // 2 - 4), min(side, side // 2 + 5))
    points = [f"{COLUMNS[column]}{row + 1}" for column in reach for row in reach]
    moves: list[str] = []
    referee.ask("clear_board")
    for move in rng.sample(points, rng.randint(2, 7)):
        if referee.ask(f"is_legal {color_at(len(moves))} {move}") == "1":
            referee.ask(f"play {color_at(len(moves))} {move}")
            moves.append(move)
    return moves


def samples(
    solver: Process, referee: Stoneproof, side: int, seed: int
) -> Iterator[tuple[float, float]]:
    """Win rates, each with the points that the side to move went on to get."""
    rng = random.Random(seed)
    while True:
        moves, rates = opening(referee, side, rng), []
        while True:
            solver.send(json.dumps({"moves": moves}))
            answer = json.loads(solver.receive())
            if (winner := answer["winner"]) != "unknown":
                break
            best = answer["estimate"][0]
            if not best["proved"]:
                rates.append((best["win_rate"], color_at(len(moves))))
            moves.append(best["move"])
        for rate, mover in rng.sample(rates, min(len(rates), SAMPLES_PER_GAME)):
            yield rate, 0.5 if winner == "draw" else float(winner == mover)


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--game", default="gomoku", help="(default: gomoku)")
    parser.add_argument("--size", type=int, default=15, help="(default: 15)")
    parser.add_argument("--positions", type=int, default=1000, help="(default: 1000)")
    parser.add_argument("--nodes", type=int, default=10_000, help="each (default: 10000)")
    parser.add_argument("--seed", type=int, default=2)
    arguments = parser.parse_args()
    rules = {"game": arguments.game, "size": arguments.size}
    options = rules | {"nodes": arguments.nodes, "threads": 1, "memory": 32, "batch": "-"}
    flags = [f"--{name}={value}" for name, value in options.items()]
    solver = Process(arguments.engine, "solve", "--estimate", "--json", *flags)

    fifths: list[list[tuple[float, float]]] = [[] for _ in range(5)]
    found = samples(solver, Stoneproof(arguments.engine, **rules), arguments.size, arguments.seed)
    for rate, points in islice(found, arguments.positions):
        fifths[min(int(5 * rate), 4)].append((rate, points))
    worst = 0.0
    for fifth in filter(None, fifths):
        rate, points = map(statistics.mean, zip(*fifth))
        worst = max(worst, abs(rate - points))
        print(f"{len(fifth):4} positions: estimated {rate:.1%}, won {points:.1%}")
    return 0 if worst <= TOLERANCE else 1


if __name__ == "__main__":
    sys.exit(main())
