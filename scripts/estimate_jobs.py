#!/usr/bin/env python3
"""Estimates the core-hours that the jobs of an empty board would take, from random samples.

    scripts/estimate_jobs.py --size 9x8 --seconds 240

A walk solves a random sample of the open jobs, then a sample of the jobs that those lead to, and
so on. Each counts for all that it was drawn from. docs/jobs.md says what the result is worth.
"""

import argparse
import random
import resource
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from engines import argument_parser


@dataclass
class Walk:
    hours: float = 0.0
    jobs: float = 0.0
    levels: int = 0
    tried: int = 0
    refuted: int = 0
    # Whether jobs were left at the last level, so that the figures are too low.
    is_censored: bool = False


def engine_seconds() -> float:
    """The processor time of all engines so far, which a busy machine does not inflate."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def walk(arguments: argparse.Namespace, folder: Path, rng: random.Random) -> Walk:
    def jobs(*words: object) -> list[str]:
        command = [arguments.engine, "jobs", "--threads=1", *map(str, words)]
        return subprocess.check_output(command, text=True).splitlines()

    pool = jobs("split", folder, "--size", arguments.size)
    seen, weight, result = set(pool), 1.0, Walk()
    while pool and result.levels < arguments.levels:
        sample = rng.sample(sorted(pool), min(arguments.sample, len(pool)))
        weight *= len(pool) / len(sample)
        before = engine_seconds()
        lines = jobs("solve", "--timelimit", arguments.timelimit, *sample)
        result.hours += weight * (engine_seconds() - before) / 3600
        result.jobs += weight * len(sample)
        result.tried += len(sample)
        result.refuted += sum(line.startswith("refuted") for line in lines)
        result.levels += 1
        pool = [job for job in jobs("list", folder) if job not in seen]
        seen.update(pool)
    result.is_censored = bool(pool)
    return result


def summary(walks: list[Walk], rng: random.Random) -> str:
    hours = [walk.hours for walk in walks]
    means = [statistics.fmean(rng.choices(hours, k=len(hours))) for _ in range(2000)]
    low, *_, high = statistics.quantiles(means, n=20)
    return (
        f"{statistics.fmean(hours):.3g} core-hours (90% bootstrap interval {low:.3g} to {high:.3g}, "
        f"median walk {statistics.median(hours):.3g}) in "
        f"{statistics.fmean(walk.jobs for walk in walks):.3g} jobs; {len(walks)} walks, "
        f"{sum(walk.is_censored for walk in walks)} censored; "
        f"{sum(walk.tried for walk in walks)} jobs tried, "
        f"{sum(walk.refuted for walk in walks)} refuted"
    )


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--size", required=True, help="N or WxH")
    parser.add_argument("--seconds", type=float, default=240, help="start walks for so long")
    parser.add_argument("--timelimit", default="0.25", help="seconds for each job (default: 0.25)")
    parser.add_argument("--sample", type=int, default=12, help="jobs on each level (default: 12)")
    parser.add_argument("--levels", type=int, default=12, help="the deepest walk (default: 12)")
    parser.add_argument("--seed", type=int, default=1, help="(default: 1)")
    arguments = parser.parse_args()
    if min(arguments.sample, arguments.levels) < 1:
        parser.error("--sample and --levels must be at least 1")
    rng, end = random.Random(arguments.seed), time.monotonic() + arguments.seconds
    walks: list[Walk] = []
    while not walks or time.monotonic() < end:
        with tempfile.TemporaryDirectory() as folder:
            walks.append(walk(arguments, Path(folder), rng))
        print(walks[-1], flush=True)
    print(summary(walks, rng))


if __name__ == "__main__":
    main()
