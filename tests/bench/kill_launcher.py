#!/usr/bin/env python3
"""Kills a sweep's launcher at a random moment, many times, and counts what is lost or left behind.

Each attempt resumes the same run, so the finished runs also show whether a point was measured twice.
"""

import argparse
import json
import os
import random
import re
import signal
import subprocess
import sys
import tempfile
import time
import uuid
from collections import Counter
from pathlib import Path

PLAN = ["--backend", "host", "--tokens", "1..64", "--hidden", "64..512", "--budget", "0.002"]
PLANNED_POINTS = 7 * 4 * 7
PATIENCE_S = 15


def marked_processes(mark: str) -> list[int]:
    """The running processes that have inherited the mark, however they are related by now."""
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            if mark.encode() in (folder / "environ").read_bytes():
                found.append(int(folder.name))
        except OSError:
            continue
    return found


def stop_a_rank(mark: str) -> None:
    for process in marked_processes(mark):
        try:
            program, mode, *_ = Path(f"/proc/{process}/cmdline").read_text().split("\0") + [""]
            if program.endswith("ringside-worker") and mode == "--job":
                os.kill(process, signal.SIGSTOP)
                return
        except OSError:
            continue


def whole_lines(run: Path) -> list[str]:
    points = run / "points.jsonl"
    return points.read_text().split("\n")[:-1] if points.exists() else []


def attempt(ringside: Path, run: Path, dice: random.Random, counts: Counter[str]) -> float:
    """Returns how long its processes outlived the launcher."""
    mark = str(uuid.uuid4())
    before = whole_lines(run)
    shared_before = set(Path("/dev/shm").iterdir())
    with tempfile.TemporaryFile("w+") as told:
        launcher = subprocess.Popen(
            [ringside, "sweep", "-o", run, "--resume", *PLAN], stderr=told, env={**os.environ, "KILL_BENCH_MARK": mark}
        )
        time.sleep(dice.uniform(0, 1.2))
        if dice.random() < 0.25:
            stop_a_rank(mark)
        launcher.kill()
        counts["launchers killed"] += launcher.wait() == -signal.SIGKILL
        killed = time.monotonic()
        told.seek(0)
        announced = max(map(int, re.findall(r"^\[(\d+)/", told.read(), re.MULTILINE)), default=0)
    while marked_processes(mark) and time.monotonic() < killed + PATIENCE_S:
        time.sleep(0.02)
    outlived = time.monotonic() - killed

    after = whole_lines(run)
    counts["points finished"] += len(after) - len(before)
    counts["FAULT points lost"] += max(announced - len(after), len(set(before) - set(after)))
    counts["FAULT processes left"] += len(marked_processes(mark))
    counts["FAULT entries left in /dev/shm"] += len(set(Path("/dev/shm").iterdir()) - shared_before)
    if after:
        table = subprocess.run([ringside, "table", "rows", run], capture_output=True, text=True, check=False)
        counts["FAULT runs not read whole"] += len(table.stdout.splitlines()) != len(after) + 1
    return outlived


def check_finished(run: Path, counts: Counter[str]) -> None:
    points = [json.loads(line) for line in whole_lines(run)]
    different = {(point["tokens"], point["hidden"], point["strategy"]) for point in points}
    counts["runs completed"] += 1
    counts["FAULT points measured twice"] += len(points) - len(different)
    counts["FAULT points not ok"] += sum(point["status"] != "ok" for point in points)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ringside", type=Path, default=Path(__file__).parents[2] / "build/release/bin/ringside")
    parser.add_argument("--launches", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    dice = random.Random(arguments.seed)
    counts: Counter[str] = Counter()
    longest = 0.0
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(arguments.launches):
            run = Path(folder) / f"run{counts['runs completed']}"
            longest = max(longest, attempt(arguments.ringside, run, dice, counts))
            if len(whole_lines(run)) >= PLANNED_POINTS:
                check_finished(run, counts)
    for name, count in sorted(counts.items()):
        print(f"{name.removeprefix('FAULT ')}: {count}")
    print(f"longest that a process outlived its launcher: {longest:.1f} s")
    return int(any(count for name, count in counts.items() if name.startswith("FAULT")))


if __name__ == "__main__":
    sys.exit(main())
