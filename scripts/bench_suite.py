#!/usr/bin/env python3
"""Solves a suite of k-in-a-row positions, beside a peer if one is given.

    scripts/bench_suite.py suites/gomoku-endgames.tsv --oracle PATH
    scripts/bench_suite.py suites/gomoku-15x15-wins.tsv --rapfi PATH
    scripts/bench_suite.py --size 7 --repeat 5 --timelimit 60 --oracle PATH

Exits with 1 if stoneproof contradicts the suite or the oracle.
"""

import argparse
import queue
import statistics
import sys
import time
from pathlib import Path

from engines import (
    GOMOCUP_RULES,
    Answer,
    Case,
    Position,
    Process,
    Rapfi,
    Stoneproof,
    argument_parser,
    existing_file,
    read_suite,
)


class Oracle:
    """A freestyle solver that answers `WIDTH HEIGHT K MOVE...` with `WINNER NODES SECONDS`."""

    MOST_EMPTY_POINTS = 64

    def __init__(self, program: Path, connect: int, timelimit: float) -> None:
        self.program, self.connect, self.timelimit = program, connect, timelimit

    def solve(self, position: Position) -> Answer:
        if position.width * position.height - len(position.moves) > self.MOST_EMPTY_POINTS:
            return Answer("unknown", None, 0.0)
        process = Process(self.program, "--value")
        start = time.perf_counter()
        process.send(
            f"{position.width} {position.height} {self.connect} {' '.join(position.moves)}"
        )
        try:
            winner, _, seconds = process.receive(self.timelimit).split()
        except queue.Empty:
            return Answer("unknown", None, time.perf_counter() - start)
        finally:
            process.kill()
        return Answer(winner, None, float(seconds))


def fault(case: Case, answer: Answer) -> str | None:
    """How an answer contradicts what is known, if it does."""
    if answer.winner == "unknown":
        return None
    if case.winner not in ("?", "unknown", answer.winner):
        return f"{answer.winner}, not {case.winner}"
    if case.best and answer.move not in case.best:
        return f"{answer.move}, not one of {' '.join(sorted(case.best))}"
    return None


def summary(name: str, verb: str, answers: list[Answer]) -> str:
    solved = sum(answer.winner != "unknown" for answer in answers)
    times = [answer.seconds for answer in answers]
    return (
        f"{name:<10} {verb} {solved} of {len(answers)}, total {sum(times):.3f} s, "
        f"median {statistics.median(times):.4f} s, slowest {max(times):.3f} s"
    )


def speed_ratio(ours: list[Answer], theirs: list[Answer]) -> str:
    both = [(a, b) for a, b in zip(ours, theirs) if "unknown" not in (a.winner, b.winner)]
    if not both:
        return "no position was solved by both"
    ratio = sum(b.seconds for _, b in both) / sum(a.seconds for a, _ in both)
    return f"stoneproof is {ratio:.2f} times as fast on the {len(both)} that both solved"


def parse_arguments() -> argparse.Namespace:
    parser = argument_parser(__doc__)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("suite", nargs="?", type=existing_file, help="a .tsv file from suites/")
    source.add_argument("--size", help="solve one position, on a board of N or WxH")
    parser.add_argument("--moves", default="", help="that position's moves, Black first")
    parser.add_argument("--game", choices=GOMOCUP_RULES, default="gomoku")
    parser.add_argument("--connect", type=int, default=5)
    parser.add_argument("--timelimit", type=float, default=1.0, help="seconds each (default: 1)")
    parser.add_argument("--threads", type=int, default=1, help="(default: 1)")
    parser.add_argument("--repeat", type=int, default=1, help="solve each position N times")
    parser.add_argument("--every", type=int, default=1, help="take only every Nth position")
    parser.add_argument("--verbose", action="store_true", help="print every answer")
    peer = parser.add_mutually_exclusive_group()
    peer.add_argument("--oracle", type=existing_file, help="a reference solver to run as well")
    peer.add_argument("--rapfi", type=existing_file, help="Rapfi, to count the wins it claims")
    arguments = parser.parse_args()
    if min(arguments.repeat, arguments.every) < 1:
        parser.error("--repeat and --every must be at least 1")
    if arguments.oracle and arguments.game != "gomoku":
        parser.error("the oracle knows only --game gomoku")
    if arguments.rapfi and arguments.connect != 5:
        parser.error("Rapfi knows only --connect 5")
    return arguments


def start_peer(arguments: argparse.Namespace) -> Oracle | Rapfi | None:
    if arguments.oracle:
        return Oracle(arguments.oracle, arguments.connect, arguments.timelimit)
    if arguments.rapfi:
        return Rapfi(
            arguments.rapfi,
            arguments.game,
            timeout_turn=round(1000 * arguments.timelimit),
            thread_num=arguments.threads,
            max_memory=256 << 20,
            caution_factor=5,
        )
    return None


def main() -> int:
    arguments = parse_arguments()
    if arguments.suite:
        cases = read_suite(arguments.suite)[:: arguments.every]
    else:
        cases = [Case(Position.parse(arguments.size, arguments.moves))]
    if not cases:
        sys.exit(f"{arguments.suite} holds no position")
    options = {key: vars(arguments)[key] for key in ("game", "connect", "timelimit", "threads")}
    engine, peer = Stoneproof(arguments.engine, **options), start_peer(arguments)

    ours: list[Answer] = []
    theirs: list[Answer] = []
    wrong = 0
    for case in cases * arguments.repeat:
        ours.append(answer := engine.solve(case.position))
        problem = fault(case, answer)
        report = f"{answer.winner} {answer.move or '-'} {answer.seconds:.4f}"
        if peer:
            theirs.append(second := peer.solve(case.position))
            report += f"\tpeer {second.winner} {second.seconds:.4f}"
            if isinstance(peer, Oracle):
                problem = problem or fault(Case(case.position, second.winner), answer)
        if arguments.verbose:
            print(f"{report}\t{case.position}", flush=True)
        if problem:
            wrong += 1
            print(f"WRONG: {problem}: {case.position}", flush=True)

    print(f"{summary('stoneproof', 'proved', ours)}, {wrong} wrong")
    if peer:
        print(summary(type(peer).__name__, "claimed" if arguments.rapfi else "proved", theirs))
        print(speed_ratio(ours, theirs))
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
