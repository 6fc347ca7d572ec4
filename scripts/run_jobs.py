#!/usr/bin/env python3
"""Solves a folder of jobs on a Dask cluster, and merges the proof.

    stoneproof jobs split 8x7 --size 8x7
    scripts/run_jobs.py 8x7 --proof 8x7.gz
    scripts/run_jobs.py 8x7 --proof 8x7.gz --scheduler tcp://HOST:8786

Each result is stored as it arrives, and the same command resumes. See docs/jobs.md.
"""

# Much of Dask has no type annotations.
# mypy: allow-untyped-calls

import argparse
import contextlib
import fcntl
import os
import secrets
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from distributed import Client, Future, KilledWorker, as_completed, get_worker

from engines import argument_parser

RETRIES = 2
SECONDS_BETWEEN_LOOKS = 1.0
SECONDS_BETWEEN_REMINDERS = 600.0
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
FINDINGS = ("proved", "refuted", "big")


@dataclass(frozen=True)
class Result:
    """What the engine found, and the file that says so if it has yet to be stored."""

    finding: str
    seconds: str
    content: bytes | None = None


def call(*command: object) -> str:
    ended = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    if ended.returncode:
        raise RuntimeError(ended.stderr.strip() or f"the engine ended with {ended.returncode}")
    return ended.stdout


def solve_in_place(command: list[str], job: Path) -> Result:
    """Runs on a worker that sees the folder. The engine stores the result, or finds it there."""
    finding, seconds, _ = call(*command, job).split(" ", 2)
    return Result(finding, seconds)


def solve_copy(command: list[str], text: bytes) -> Result:
    """Runs on a worker that has only the engine. Dask clears up after a worker that is killed."""
    with tempfile.TemporaryDirectory(dir=get_worker().local_directory) as folder:
        job = Path(folder, "the.job")
        job.write_bytes(text)
        result = solve_in_place(command, job)
        return replace(result, content=job.with_suffix(f".{result.finding}").read_bytes())


def has_result(job: Path) -> bool:
    return any(job.with_suffix(f".{finding}").exists() for finding in FINDINGS)


def store(path: Path, content: bytes) -> None:
    """The file appears whole or not at all. After a crash, the engine removes the unlocked rest."""
    unfinished = path.with_name(f".stoneproof-{socket.gethostname()}-{secrets.token_hex(4)}.tmp")
    with unfinished.open("xb") as file:
        # Where there are no locks, the engine removes nothing.
        with contextlib.suppress(OSError):
            fcntl.flock(file, fcntl.LOCK_EX)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
        unfinished.replace(path)


def report_missing_workers(client: Client, is_done: threading.Event) -> None:
    """Says when the cluster has no workers. It needs a thread: Dask may block the driver then."""
    next_reminder: float | None = None
    while not is_done.wait(SECONDS_BETWEEN_LOOKS):
        try:
            workers = len(client.nthreads())
        except OSError:
            return  # The scheduler has gone, which the driver learns from its jobs.
        if workers:
            if next_reminder is not None:
                print(f"going on; workers: {workers}", file=sys.stderr)
            next_reminder = None
        elif next_reminder is None or time.monotonic() >= next_reminder:
            print("no workers; the open jobs are waiting for one", file=sys.stderr)
            next_reminder = time.monotonic() + SECONDS_BETWEEN_REMINDERS


class Driver:
    """Keeps the cluster supplied with the folder's open jobs."""

    def __init__(self, client: Client, arguments: argparse.Namespace) -> None:
        self.client, self.engine, self.folder = client, arguments.engine, arguments.folder
        self.is_shared = arguments.shared_folder or not arguments.scheduler
        self.command = [arguments.worker_engine or str(self.engine), "jobs", "solve"]
        for name in ("timelimit", "proof-timelimit", "memory", "threads"):
            if value := vars(arguments)[name.replace("-", "_")]:
                self.command.append(f"--{name}={value}")
        self.jobs: dict[Future[Result], Path] = {}
        self.arrivals = as_completed(loop=client.loop)

    def run(self) -> None:
        """Ends when no job is open. A signal ends it between two steps, never inside Dask."""
        stops: list[int] = []
        for number in STOP_SIGNALS:
            signal.signal(number, lambda number, _: stops.append(number))
        is_done = threading.Event()
        watch = partial(report_missing_workers, self.client, is_done)
        threading.Thread(target=watch, daemon=True).start()
        try:
            self.plan()
            while self.jobs and not stops:
                self.step()
        finally:
            is_done.set()
            for future in [future for future in self.jobs if future.status == "finished"]:
                self.take(future)
            stop_at_once_on_signals()
            if stops:
                raise KeyboardInterrupt

    def step(self) -> None:
        batch = [future for future in self.arrivals.next_batch(block=False) if future in self.jobs]
        findings = {self.take(future) for future in batch}
        if not self.jobs or findings - {"proved"}:
            self.plan()
        elif not batch:
            time.sleep(0.02)

    def take(self, future: Future[Result]) -> str:
        job = self.jobs[future]
        try:
            result = future.result()
        except (RuntimeError, OSError, KilledWorker) as error:
            raise RuntimeError(f"{job.name} failed: {error}") from error
        if result.content is not None:
            store(job.with_suffix(f".{result.finding}"), result.content)
        del self.jobs[future]
        future.release()
        print(result.finding, result.seconds, job, flush=True)
        return result.finding

    def plan(self) -> None:
        """Submits the new jobs, and withdraws those that a refutation has made needless."""
        listed = [Path(job) for job in call(self.engine, "jobs", "list", self.folder).splitlines()]
        wanted, submitted = set(listed), set(self.jobs.values())
        for future, job in list(self.jobs.items()):
            if job not in wanted and future.status != "finished" and not has_result(job):
                del self.jobs[future]
                future.cancel()
        for job in listed:
            if job not in submitted:
                future = self.submit(job)
                self.jobs[future] = job
                self.arrivals.add(future)

    def submit(self, job: Path) -> Future[Result]:
        submit = partial(self.client.submit, pure=False, retries=RETRIES)
        if self.is_shared:
            return submit(solve_in_place, self.command, job.resolve())
        return submit(solve_copy, self.command, job.read_bytes())


def connect(arguments: argparse.Namespace) -> Client:
    if arguments.scheduler:
        return Client(arguments.scheduler)
    return Client(
        n_workers=arguments.workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )


def stop_at_once_on_signals() -> None:
    for number in STOP_SIGNALS:
        signal.signal(number, signal.default_int_handler)


def parse_arguments() -> argparse.Namespace:
    parser = argument_parser(__doc__)
    parser.add_argument("folder", type=Path, help="a folder that `stoneproof jobs split` has made")
    parser.add_argument("--proof", type=Path, help="merge the results into this file at the end")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--workers", type=int, help="local workers (default: one to a core)")
    where.add_argument("--scheduler", metavar="ADDRESS", help="use a running cluster instead")
    parser.add_argument("--shared-folder", action="store_true", help="its workers see the folder")
    parser.add_argument("--worker-engine", help="the program on the workers (default: --engine)")
    parser.add_argument("--timelimit", help="seconds after which a job is too big (default: 60)")
    parser.add_argument("--proof-timelimit", help="seconds for a job's proof, as for the engine")
    parser.add_argument("--memory", default="256", help="MiB for a job's tables (default: 256)")
    parser.add_argument("--threads", default="1", help="for each job (default: 1)")
    arguments = parser.parse_args()
    if arguments.workers is not None and arguments.workers < 1:
        parser.error("--workers must be at least 1")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    engine, folder = arguments.engine, arguments.folder
    stop_at_once_on_signals()
    try:
        if call(engine, "jobs", "list", folder):
            with connect(arguments) as client:
                Driver(client, arguments).run()
        if arguments.proof:
            memory = f"--memory={arguments.memory}"
            print(call(engine, "jobs", "merge", memory, folder, arguments.proof), end="")
    except KeyboardInterrupt:
        sys.exit("stopped; the same command resumes")
    except (RuntimeError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
