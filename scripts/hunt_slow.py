#!/usr/bin/env python3
"""Solves seeded random 7x7 positions of 1 to 12 stones, and lists the slowest."""

import os
import random
import statistics

from engines import Position, Stoneproof, argument_parser

SIDE = 7
MOST_STONES = 12


def random_position(engine: Stoneproof, rng: random.Random) -> Position:
    """Random moves, which stop early if they end the game."""
    position = Position(SIDE, SIDE, ())
    engine.set_up(position)
    for _ in range(rng.randint(1, MOST_STONES)):
        if legal := engine.ask("gogui-rules_legal_moves").split():
            engine.ask(f"play {position.to_move} {(move := rng.choice(legal))}")
            position = position.after(move)
    return position


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--positions", type=int, default=20_000, help="(default: 20000)")
    parser.add_argument("--threads", type=int, default=os.cpu_count(), help="(default: all)")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    engine = Stoneproof(arguments.engine, threads=arguments.threads, timelimit=100)
    rng = random.Random(arguments.seed)
    positions = (random_position(engine, rng) for _ in range(max(arguments.positions, 1)))
    solved = [(engine.solve(position), position) for position in positions]
    solved.sort(key=lambda pair: pair[0].seconds)
    for answer, position in solved[-10:]:
        print(f"{answer.seconds:.3f} s\t{answer.winner}\t{position}")
    times = [answer.seconds for answer, _ in solved]
    print(
        f"{len(times)} positions, total {sum(times):.1f} s, "
        f"median {statistics.median(times):.4f} s, {sum(time > 1 for time in times)} over 1 s"
    )


if __name__ == "__main__":
    main()
