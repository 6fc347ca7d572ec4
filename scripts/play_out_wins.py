#!/usr/bin/env python3
"""Plays out wins that stoneproof has proved on 15x15, to see that every one ends in a five.

    scripts/play_out_wins.py --rapfi PATH

The positions are seeded clusters of stones, after those of a suite if one is given. Each win is
played against a random defender, and against Rapfi if it is given. Exits with 1 if one is not won.
"""

import argparse
import itertools
import random
import statistics
import sys
from collections.abc import Callable, Iterator

from engines import (
    COLUMNS,
    GOMOCUP_RULES,
    Position,
    Rapfi,
    Stoneproof,
    argument_parser,
    coordinates,
    existing_file,
    read_suite,
)

SIDE = 15

Defender = Callable[[Position], str | None]


def clusters(engine: Stoneproof, rng: random.Random) -> Iterator[Position]:
    """Unfinished games of random moves within a small square."""
    while True:
        span = rng.randint(6, 10)
        left, bottom = rng.randint(0, SIDE - span), rng.randint(0, SIDE - span)
        square = [f"{COLUMNS[left + x]}{bottom + y + 1}" for x in range(span) for y in range(span)]
        position = Position(SIDE, SIDE, ())
        engine.set_up(position)
        for move in rng.sample(square, rng.randint(6, 22)):
            if engine.ask(f"is_legal {position.to_move} {move}") == "1":
                engine.ask(f"play {position.to_move} {move}")
                position = position.after(move)
        if result(engine, position) == "unknown":
            yield position


def result(engine: Stoneproof, position: Position) -> str:
    """The winner of a finished game (b, w or draw), or else unknown."""
    engine.set_up(position)
    return engine.result() or "unknown"


def random_defender(engine: Stoneproof, rng: random.Random) -> Defender:
    """Makes or stops a five if it can, and otherwise plays near the attacker's last stone."""

    def defend(position: Position) -> str:
        engine.set_up(position)
        legal = engine.ask(f"legal_moves {position.to_move}").split()
        for stones in (position.moves[-2::-2], position.moves[::-2]):
            points = set(map(coordinates, stones))
            if urgent := [move for move in legal if makes_five(points, *coordinates(move))]:
                return urgent[0]
        last = complex(*coordinates(position.moves[-1]))
        odds = [abs(complex(*coordinates(move)) - last) ** -2 for move in legal]
        return rng.choices(legal, odds)[0]

    return defend


def makes_five(stones: set[tuple[int, int]], x: int, y: int) -> bool:
    def run(dx: int, dy: int) -> int:
        return next(
            n for n in itertools.count() if (x + (n + 1) * dx, y + (n + 1) * dy) not in stones
        )

    return any(run(dx, dy) + run(-dx, -dy) >= 4 for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1)))


def play_out(engine: Stoneproof, position: Position, defend: Defender) -> tuple[str, Position]:
    """The winner, or the verdict with which the attacker gave up, and the last position."""
    attacker = position.to_move
    while (winner := result(engine, position)) == "unknown":
        if position.to_move == attacker:
            answer = engine.solve(position)
            if answer.winner != attacker:
                return answer.winner, position
            move = answer.move
        else:
            move = defend(position)
        position = position.after(str(move))
    return winner, position


def parse_arguments() -> argparse.Namespace:
    parser = argument_parser(__doc__)
    parser.add_argument("--rapfi", type=existing_file)
    parser.add_argument(
        "--nodes", type=int, default=10_000, help="Rapfi's, a move (default: 10000)"
    )
    parser.add_argument("--suite", type=existing_file, help="positions to try first")
    parser.add_argument("--game", choices=GOMOCUP_RULES, default="gomoku")
    parser.add_argument("--wins", type=int, default=1000, help="(default: 1000)")
    parser.add_argument("--timelimit", type=float, default=0.05, help="to find one (default: 0.05)")
    parser.add_argument("--seed", type=int, default=1)
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    game, rng = arguments.game, random.Random(arguments.seed)
    finder = Stoneproof(arguments.engine, game=game, threads=1, timelimit=arguments.timelimit)
    attacker = Stoneproof(arguments.engine, game=game, threads=1, timelimit=30)
    defenders = {"a random defender": random_defender(finder, random.Random(arguments.seed))}
    if arguments.rapfi:
        rapfi = Rapfi(arguments.rapfi, game, max_node=arguments.nodes, hash_size=1024)
        defenders["Rapfi"] = lambda position: rapfi.solve(position).move

    listed = [case.position for case in read_suite(arguments.suite)] if arguments.suite else []
    positions = itertools.chain(listed, clusters(finder, rng))
    wins = (position for position in positions if finder.solve(position).winner == position.to_move)
    lengths: dict[str, list[int]] = {name: [] for name in defenders}
    for position in itertools.islice(wins, arguments.wins):
        for name, defend in defenders.items():
            winner, end = play_out(attacker, position, defend)
            if winner == position.to_move:
                lengths[name].append(len(end.moves) - len(position.moves))
            else:
                print(f"NOT WON against {name}: {position} became {winner}: {end}", flush=True)

    for name, plies in lengths.items():
        print(
            f"won {len(plies)} of {arguments.wins} against {name}, "
            f"in {statistics.mean(plies or [0]):.1f} plies on average and {max(plies or [0])} at most"
        )
    return 0 if all(len(plies) == arguments.wins for plies in lengths.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
