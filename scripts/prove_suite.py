#!/usr/bin/env python3
"""Writes and verifies a proof of every verdict of some suites.

    scripts/prove_suite.py suites/*.tsv

A suite is of the game that its file's name begins with, or else of freestyle Gomoku.
A position that the suite leaves open counts only if it is solved within --open-timelimit.
Exits with 1 if a verdict gets no proof, or a proof contradicts the suite.
"""

import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from engines import GOMOCUP_RULES, Case, argument_parser, existing_file, read_suite


@dataclass
class Totals:
    verified: int = 0
    unsolved: int = 0
    failed: int = 0
    writing: float = 0.0
    checking: float = 0.0
    largest: int = 0

    def __str__(self) -> str:
        return (
            f"{self.verified} verified, {self.failed} failed, {self.unsolved} without a verdict; "
            f"solving and writing {self.writing:.1f} s, verifying {self.checking:.1f} s, "
            f"largest file {self.largest} bytes"
        )


def timed(*command: object) -> tuple[str, str, float]:
    """The first word of a command's output, its errors, and the seconds that it took."""
    start = time.perf_counter()
    ended = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    return (ended.stdout.split() or [""])[0], ended.stderr.strip(), time.perf_counter() - start


def prove(engine: Path, options: list[str], case: Case, totals: Totals) -> None:
    position = case.position
    with tempfile.TemporaryDirectory() as folder:
        proof = Path(folder, "proof.gz")
        size = f"--size={position.width}x{position.height}"
        verdict, errors, seconds = timed(
            engine, "solve", size, *options, "--proof", proof, *position.moves
        )
        if verdict == "unknown" and case.winner == "?":
            totals.unsolved += 1
            return
        totals.writing += seconds
        if not errors:
            proved, errors, seconds = timed(engine, "verify", proof)
            totals.checking += seconds
            totals.largest = max(totals.largest, proof.stat().st_size)
            if proved == verdict and case.winner in ("?", proved):
                totals.verified += 1
                return
    totals.failed += 1
    print(f"FAILED: {errors or f'{verdict}, not {case.winner}'}: {position}", flush=True)


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("suites", nargs="+", type=existing_file, help=".tsv files from suites/")
    parser.add_argument("--timelimit", type=float, default=60, help="seconds each (default: 60)")
    parser.add_argument("--open-timelimit", type=float, default=1, help="(default: 1)")
    parser.add_argument("--threads", type=int, default=1, help="(default: 1)")
    arguments = parser.parse_args()
    failed = 0
    for suite in arguments.suites:
        totals = Totals()
        game = next((it for it in GOMOCUP_RULES if suite.name.startswith(it)), "gomoku")
        for case in read_suite(suite):
            seconds = arguments.open_timelimit if case.winner == "?" else arguments.timelimit
            options = [f"--game={game}", f"--timelimit={seconds}", f"--threads={arguments.threads}"]
            prove(arguments.engine, options, case, totals)
        print(f"{suite.name}: {totals}", flush=True)
        failed += totals.failed
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
