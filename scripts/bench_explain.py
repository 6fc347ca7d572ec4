#!/usr/bin/env python3
"""Times `solve --explain` against a plain solve, over a suite of wins on one board.

    scripts/bench_explain.py suites/renju-15x15-wins.tsv --game renju

Each position is solved by a new process, and the times are those that it reports.
"""

import json
import statistics
import subprocess
from collections import Counter
from typing import Any

from engines import GOMOCUP_RULES, Position, argument_parser, existing_file, read_suite


def solve(command: list[str], position: Position) -> Any:
    size = f"--size={position.width}x{position.height}"
    return json.loads(subprocess.check_output([*command, size, *position.moves]))


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("suite", type=existing_file)
    parser.add_argument("--game", choices=GOMOCUP_RULES, default="gomoku")
    parser.add_argument("--timelimit", type=float, default=1.0, help="seconds each (default: 1)")
    arguments = parser.parse_args()
    options = [f"--{key}={vars(arguments)[key]}" for key in ("game", "timelimit")]
    command = [str(arguments.engine), "solve", "--json", "--threads=1", *options]

    ratios, times, lengths = [], [], Counter[str]()
    for case in read_suite(arguments.suite):
        plain = solve(command, case.position)
        if plain["winner"] != "unknown":
            explained = solve([*command, "--explain"], case.position)
            ratios.append(explained["seconds"] / plain["seconds"])
            times.append(explained["seconds"])
            lengths[explained.get("length") or "unsolved"] += 1
    print(
        f"{len(ratios)} wins: solving and explaining take {statistics.median(times):.3f} s, "
        f"{statistics.median(ratios):.1f} times the solve, at the median"
    )
    print("lengths:", ", ".join(f"{count} {name}" for name, count in lengths.most_common()))


if __name__ == "__main__":
    main()
