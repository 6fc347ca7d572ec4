#!/usr/bin/env python3
"""Solves an empty NoGo board on one thread, beside SBHSolver.

    scripts/bench_nogo.py --size 4 --sbh PATH

SBHSolver's board is fixed when it is compiled, and must be of this size.
Exits with 1 if the two disagree.
"""

import statistics
import sys
import time

from engines import Position, Process, Stoneproof, argument_parser, existing_file


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--size", required=True, help="N or WxH")
    parser.add_argument("--sbh", type=existing_file, required=True)
    parser.add_argument("--repeat", type=int, default=5, help="our runs (default: 5)")
    arguments = parser.parse_args()

    engine = Stoneproof(arguments.engine, game="nogo", threads=1, timelimit=3600)
    board = Position.parse(arguments.size, "")
    answers = [engine.solve(board) for _ in range(max(arguments.repeat, 1))]
    winner, seconds = answers[0].winner, statistics.median(answer.seconds for answer in answers)
    print(f"stoneproof {winner} in {seconds:.4f} s (median)")

    peer = Process(arguments.sbh)

    def ask(command: str) -> str:
        peer.send(command)
        return next(line for line in iter(peer.receive, None) if line.startswith("="))[1:].strip()

    # The first reply shows that its table is ready, which is not counted.
    ask("name")
    start = time.perf_counter()
    peer_winner = "b" if ask("solve") == "1" else "w"
    peer_seconds = time.perf_counter() - start
    peer.kill()
    print(f"SBHSolver  {peer_winner} in {peer_seconds:.4f} s")
    print(f"stoneproof is {peer_seconds / seconds:.0f} times as fast")
    return 0 if winner == peer_winner else 1


if __name__ == "__main__":
    sys.exit(main())
