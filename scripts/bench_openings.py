#!/usr/bin/env python3
"""Times the proofs of quiet openings, beside another build of stoneproof.

    scripts/bench_openings.py --other PATH

The openings are 2 to 4 seeded stones near the centre of boards from 12x12 to 20x20. Each build has
one thread. Only those that take the other build from 1 second to the time limit are counted.
"""

import random
import statistics
import sys
from collections.abc import Iterator

from engines import COLUMNS, Position, Stoneproof, argument_parser, existing_file


def openings(rng: random.Random) -> Iterator[Position]:
    while True:
        side = rng.randint(12, 20)
        reach = range(side // 2 - 3, side // 2 + 4)
        points = [f"{COLUMNS[column]}{row + 1}" for column in reach for row in reach]
        yield Position(side, side, tuple(rng.sample(points, rng.randint(2, 4))))


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--other", type=existing_file, required=True)
    parser.add_argument("--count", type=int, default=20, help="(default: 20)")
    parser.add_argument("--timelimit", type=float, default=30, help="seconds each (default: 30)")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    options = {"threads": 1, "timelimit": arguments.timelimit}
    ours, other = (Stoneproof(path, **options) for path in (arguments.engine, arguments.other))

    ratios: list[float] = []
    for position in openings(random.Random(arguments.seed)):
        theirs = other.solve(position)
        if theirs.winner == "unknown" or theirs.seconds < 1:
            continue
        answer = ours.solve(position)
        print(f"{position}: {answer.winner}, {answer.seconds:.2f} s against {theirs.seconds:.2f} s")
        if answer.winner not in ("unknown", theirs.winner):
            sys.exit("the two builds disagree")
        ratios.append(theirs.seconds / answer.seconds)
        if len(ratios) == arguments.count:
            break
    print(f"{statistics.geometric_mean(ratios):.1f} times as fast, in the geometric mean")
    return 0


if __name__ == "__main__":
    sys.exit(main())
