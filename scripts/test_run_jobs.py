#!/usr/bin/env python3
"""Tests run_jobs.py with two local workers: one is killed, and the driver stopped and restarted.

    scripts/test_run_jobs.py
    scripts/test_run_jobs.py --size 8x7

The restart uses a scheduler's address on loopback, so that jobs and results travel through Dask.
The empty board of that size must be a draw.
"""

# Much of Dask has no type annotations.
# mypy: allow-untyped-calls

import argparse
import contextlib
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from distributed import LocalCluster

from engines import argument_parser

DRIVER = Path(__file__).with_name("run_jobs.py")


def results(folder: Path) -> dict[str, tuple[int, int]]:
    """Each result, with what would change if it were written again."""
    paths = [path for path in folder.iterdir() if path.suffix in (".proved", ".refuted", ".big")]
    return {path.stem: (path.stat().st_ino, path.stat().st_mtime_ns) for path in paths}


def slowed(engine: Path, folder: Path) -> Path:
    """The engine, after a pause. Small jobs would otherwise all be done before a stop arrives."""
    script = folder / "slowed-engine"
    script.write_text(f'#!/bin/sh\nsleep 0.2\nexec {shlex.quote(str(engine))} "$@"\n')
    script.chmod(0o755)
    return script


def busy_worker(driver: psutil.Process, engine: Path) -> psutil.Process | None:
    """One of the driver's own workers that is running a job."""
    descendants = driver.children(recursive=True)
    for process in descendants:
        with contextlib.suppress(psutil.NoSuchProcess):
            is_job = process.cmdline()[:3] == [str(engine), "jobs", "solve"]
            if is_job and (worker := process.parent()) in descendants:
                return worker
    return None


def kill_a_worker(driver: subprocess.Popen[str], engine: Path) -> None:
    """As if its machine had failed, the job that it is running goes too."""
    while not (worker := busy_worker(psutil.Process(driver.pid), engine)):
        assert driver.poll() is None, "the run ended before a worker could be killed"
        time.sleep(0.002)
    for process in [worker, *worker.children()]:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()


def test(arguments: argparse.Namespace, folder: Path) -> None:
    engine, proof = arguments.engine, folder / "proof.gz"
    split = [engine, "jobs", "split", folder, "--size", arguments.size, "--depth", arguments.depth]
    subprocess.run(split, stdout=subprocess.DEVNULL, check=True)
    at_start = results(folder)
    command = [sys.executable, str(DRIVER), str(folder), f"--engine={engine}"]
    command += [f"--timelimit={arguments.timelimit}", f"--proof={proof}"]

    first_run = [*command, "--workers=2", f"--worker-engine={slowed(engine, folder)}"]
    with subprocess.Popen(first_run, stdout=subprocess.PIPE, text=True) as driver:
        assert driver.stdout
        try:
            lines = [driver.stdout.readline() for _ in range(3)]
            at_kill = results(folder)
            kill_a_worker(driver, engine)
            lines += [driver.stdout.readline() for _ in range(8)]
        finally:
            driver.terminate()
        lines += driver.stdout.readlines()
    assert driver.returncode == 1 and not proof.exists(), "the run ended before it was stopped"
    at_stop = results(folder)
    assert at_kill.items() <= at_stop.items(), "the kill cost a result"
    assert len(at_stop) >= len(at_start) + len(lines), "the stop cost a result"

    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=False,
        host="127.0.0.1",
        protocol="tcp",
        dashboard_address=None,
    ) as cluster:
        command.append(f"--scheduler={cluster.scheduler_address}")
        lines += subprocess.check_output(command, text=True).splitlines()

    at_end = results(folder)
    assert len(at_end) > len(at_stop), "no job was left for the restart"
    assert at_stop.items() <= at_end.items(), "a result was lost"
    done = [Path(line.split(" ", 2)[2].strip()).stem for line in lines if ".job" in line]
    assert len(done) == len(set(done)), "a job was done twice"
    verified = subprocess.check_output([engine, "verify", proof], text=True).splitlines()
    assert verified[0] == "draw", verified
    print(
        f"ok: {len(at_end) - len(at_start)} jobs, {len(at_stop) - len(at_start)} before the stop; "
        f"{proof.stat().st_size} bytes, {verified[-1]}"
    )


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--size", default="7", help="(default: 7)")
    parser.add_argument("--depth", default="1", help="as for `jobs split` (default: 1)")
    parser.add_argument("--timelimit", default="60", help="seconds for each job (default: 60)")
    with tempfile.TemporaryDirectory() as folder:
        test(parser.parse_args(), Path(folder))


if __name__ == "__main__":
    main()
