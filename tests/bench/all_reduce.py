"""Ringside's all-reduce kernels beside the library's, and on the CPU beside a plain copy."""

import argparse
import csv
import io
import json
import statistics
import subprocess
import tempfile
import timeit
from collections import defaultdict
from pathlib import Path

OURS = ("ONESHOT", "ONESHOT_PULL", "TWOSHOT", "RING")
LAUNCHES = 5
KIB = 1024

# The time in µs of each strategy at each size in bytes.
Launch = dict[int, dict[str, float]]


def launch(ringside: Path, backend: str, ranks: int, library: str) -> Launch:
    """One sweep, in which all strategies share the same processes and take turns."""
    with tempfile.TemporaryDirectory() as folder:
        plan = f"--backend {backend} --ranks {ranks} --dtype float32 --tokens 1..4096 --hidden 1024".split()
        strategies = ",".join((library, *OURS))
        subprocess.run(
            [ringside, "sweep", "-o", folder, "--strategies", strategies, *plan], check=True, capture_output=True
        )
        table = subprocess.run([ringside, "table", "rows", folder], check=True, capture_output=True, text=True).stdout
        print("launch on", json.loads(Path(folder, "run.json").read_text())["hardware"])
    times: Launch = defaultdict(dict)
    for row in csv.DictReader(io.StringIO(table)):
        if row["status"] != "ok":
            raise SystemExit(f"{row['strategy']} is {row['status']}: {row['reason']}")
        if row["warning"]:
            print("warning:", row["warning"])
        times[int(row["bytes"])][row["strategy"]] = float(row["time_us"])
    return times


def nccl_tests_us(program: Path, ranks: int) -> dict[int, float]:
    """Out of place, in graphs, with a process for each GPU and on the slowest of them, as Ringside measures."""
    mpirun = f"mpirun -n {ranks} --oversubscribe --bind-to none --allow-run-as-root".split()
    flags = ["-b", "4K", "-e", "16M", "-f", "2", "-d", "float", "-g", "1", "-G", "10", "-n", "100", "-a", "3"]
    lines = subprocess.run([*mpirun, program, *flags], check=True, capture_output=True, text=True).stdout.splitlines()
    rows = [line.split() for line in lines]
    return {int(row[0]): float(row[5]) for row in rows if len(row) > 5 and row[0].isdigit()}


def copy_us(size: int) -> float:
    """One core copies the message within its own memory, which is less than any all-reduce must do."""
    source, target = bytearray(b"x" * size), memoryview(bytearray(size))
    return statistics.median(timeit.repeat(lambda: target.__setitem__(slice(None), source), number=10, repeat=9)) * 1e5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ringside", type=Path)
    parser.add_argument("--backend", choices=("host", "cuda"), default="host")
    parser.add_argument("--ranks", type=int, default=2)
    parser.add_argument("--nccl-tests", type=Path, metavar="ALL_REDUCE_PERF", help="built with MPI, for the NCCL row")
    options = parser.parse_args()
    library = "MPI" if options.backend == "host" else "NCCL"
    launches = [launch(options.ringside, options.backend, options.ranks, library) for _ in range(LAUNCHES)]

    def median_us(size: int, strategy: str) -> float:
        return statistics.median(times[size][strategy] for times in launches)

    # The best is chosen once for each size, so that no launch's luck is picked.
    sizes = sorted(launches[0])
    best = {size: min(OURS, key=lambda strategy, size=size: median_us(size, strategy)) for size in sizes}
    ratios = {size: [times[size][library] / times[size][best[size]] for times in launches] for size in sizes}
    print(f"{'KiB':>6} {library + ' µs':>10} {'ours µs':>10} {'ratio':>6} {'least':>6}  best")
    for size in sizes:
        print(
            f"{size // KIB:6} {median_us(size, library):10.2f} {median_us(size, best[size]):10.2f} "
            f"{statistics.median(ratios[size]):6.2f} {min(ratios[size]):6.2f}  {best[size]}"
        )

    if options.backend == "host":
        means = [statistics.geometric_mean(of_launch) for of_launch in zip(*ratios.values(), strict=True)]
        mean = statistics.median(means)
        least = min(map(statistics.median, ratios.values()))
        print(f"geometric mean {mean:.2f}x (launches {min(means):.2f} to {max(means):.2f})")
        print(f"least at any size {least:.2f}x")
        # Python's own time would hide a smaller copy.
        for size in (size for size in sizes if size >= 256 * KIB):
            copy = copy_us(size)
            print(f"a copy of {size // KIB} KiB {copy:.1f} µs: ours takes {median_us(size, best[size]) / copy:.1f}x")
    else:
        least = min(statistics.median(ratios[size]) for size in sizes if size <= 256 * KIB)
        print(f"least up to 256 KiB {least:.2f}x")
    if options.nccl_tests:
        theirs = nccl_tests_us(options.nccl_tests, options.ranks)
        gap = max(abs(median_us(size, library) / theirs[size] - 1) for size in sizes) * 100
        print(f"largest gap to nccl-tests {gap:.1f} %")


if __name__ == "__main__":
    main()
