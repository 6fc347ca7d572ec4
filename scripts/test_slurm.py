#!/usr/bin/env python3
"""Runs the Slurm recipe of docs/jobs.md against a mock `sbatch`, on loopback.

    scripts/test_slurm.py

The driver must say that it has no workers while the queue is held. Then one allocation reaches its
worker's lifetime, the next is killed as at its time limit, and a later one finishes the proof.
"""

import contextlib
import os
import shlex
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from engines import ROOT, argument_parser

DRIVER = Path(__file__).with_name("run_jobs.py")

# What makes the recipe small, quick and local.
CHANGES = {
    '"ib0"': '"lo"',
    "cores=32": "cores=2",
    '"700m"': '"5s"',
    '"5m"': '"0s"',
    "maximum_jobs=20": "maximum_jobs=1",
}

# An allocation is a process group, and its number is its line in the file `allocations`.
SBATCH = """
number=$(($(wc -l < allocations) + 1))
cp "$1" "allocation-$number.sh"
SLURM_JOB_ID=$number setsid sh -c '
    until [ -e queue-is-open ]; do sleep 0.1; done
    exec bash "allocation-$SLURM_JOB_ID.sh"' < /dev/null > "slurm-$number.out" 2>&1 &
echo $! >> allocations
echo "Submitted batch job $number"
"""
SCANCEL = 'kill -TERM -- "-$(sed -n "$1p" allocations)"'

# No job ends in the first two allocations, so the proof needs both to be replaced.
WORKER_ENGINE = """
case $SLURM_JOB_ID in
    1) exec sleep 300 ;;
    2) kill -KILL -- "-$(sed -n 2p allocations)" ;;
    *) exec {engine} "$@" ;;
esac
"""


def recipe() -> str:
    manual = (ROOT / "docs" / "jobs.md").read_text()
    code = manual.split("```python\n")[1].split("```")[0]
    for old, new in CHANGES.items():
        assert old in code, f"the recipe no longer has {old}"
        code = code.replace(old, new)
    return code


def install(path: Path, script: str) -> None:
    path.write_text(f"#!/usr/bin/env bash\n{script}\n")
    path.chmod(0o755)


@contextlib.contextmanager
def mock_cluster(folder: Path) -> Iterator[str]:
    """Runs the recipe in the folder, and yields its scheduler's address."""
    install(folder / "sbatch", SBATCH)
    install(folder / "scancel", SCANCEL)
    (folder / "allocations").touch()
    environment = os.environ | {
        "PATH": f"{folder}{os.pathsep}{os.environ['PATH']}",
        "DASK_TEMPORARY_DIRECTORY": str(folder),
        "DASK_DISTRIBUTED__DEPLOY__LOST_WORKER_TIMEOUT": "1s",
    }
    command, pipe = [sys.executable, "-u", "-c", recipe()], subprocess.PIPE
    with subprocess.Popen(
        command, cwd=folder, env=environment, stdin=pipe, stdout=pipe, text=True
    ) as scheduler:
        assert scheduler.stdout
        try:
            yield scheduler.stdout.readline().strip()
        finally:
            scheduler.kill()
            for group in (folder / "allocations").read_text().split():
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(int(group), signal.SIGKILL)


def test(engine: Path, folder: Path) -> None:
    jobs, proof, worker_engine = folder / "jobs", folder / "proof.gz", folder / "engine"
    split: list[str | Path] = [engine, "jobs", "split", jobs, "--size", "6"]
    subprocess.run(split, stdout=subprocess.DEVNULL, check=True)
    install(worker_engine, WORKER_ENGINE.format(engine=shlex.quote(str(engine))))

    with mock_cluster(folder) as address:
        assert address.startswith("tcp://127.0.0.1:"), address
        command = [sys.executable, str(DRIVER), str(jobs), f"--engine={engine}", "--shared-folder"]
        command += [f"--scheduler={address}", f"--worker-engine={worker_engine}"]
        command += [f"--proof={proof}"]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True) as driver:
            assert driver.stderr
            try:
                first_words = driver.stderr.readline()
                assert first_words.startswith("no workers"), first_words
                (folder / "queue-is-open").touch()
                output, errors = driver.communicate(timeout=240)
            finally:
                driver.kill()

    assert driver.returncode == 0 and "\ndraw\n" in output, output + errors
    assert "going on" in errors, errors
    assert "lifetime" in (folder / "slurm-1.out").read_text(), "the first worker did not retire"
    allocations = len((folder / "allocations").read_text().split())
    assert allocations >= 3, "the proof did not need the first two allocations to be replaced"
    print(f"ok: {allocations} allocations")


def main() -> None:
    engine = argument_parser(__doc__).parse_args().engine.resolve()
    # The allocations must be ended too if a timeout ends the test.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as folder:
        test(engine, Path(folder))


if __name__ == "__main__":
    main()
