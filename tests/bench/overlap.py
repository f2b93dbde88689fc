"""Races `ringside table overlap` against HolisticTraceAnalysis on one trace, copied as the eight ranks of a job.

usage: overlap.py RINGSIDE [TRACE]

The Python that runs this needs the package HolisticTraceAnalysis. Without a trace, one of 39 MB is invented.
"""

import gzip
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import traced_job

RANKS = 8
PEER = """
import sys
from hta.trace_analysis import TraceAnalysis
analysis = TraceAnalysis(trace_dir=sys.argv[1])
print(analysis.get_temporal_breakdown(visualize=False), analysis.get_comm_comp_overlap(visualize=False))
"""


def measure(command: list[str], runs: int) -> tuple[float, float, float]:
    """The medians of the seconds that pass, the CPU seconds, and the MiB of the largest process."""
    results = []
    for _ in range(runs):
        timed = subprocess.run(["/usr/bin/time", "-f", "%e %U %S %M", *command], capture_output=True, check=True)
        passed, user, system, kibibytes = map(float, timed.stderr.splitlines()[-1].split())
        results.append((passed, user + system, kibibytes / 1024))
    passed, cpu, mebibytes = map(statistics.median, zip(*results, strict=True))
    return passed, cpu, mebibytes


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as name:
        if len(sys.argv) == 2:
            traced_job.write_job(Path(name, "invented"), 1, 900, 32)
        trace = Path(sys.argv[2]) if len(sys.argv) == 3 else Path(name, "invented", "rank0.json")
        text = gzip.decompress(trace.read_bytes()) if trace.suffix == ".gz" else trace.read_bytes()
        job = Path(name, "job")
        job.mkdir()
        for rank in range(RANKS):
            (job / f"rank{rank}.json").write_bytes(re.sub(rb'"rank": *\d+', b'"rank": %d' % rank, text, count=1))
        ours = measure([sys.argv[1], "table", "overlap", str(job)], 7)
        peer = measure([sys.executable, "-c", PEER, str(job)], 1)
    print(f"{RANKS} ranks of {len(text) / 1e6:.0f} MB")
    for who, (passed, cpu, mebibytes) in (("Ringside", ours), ("HTA", peer)):
        print(f"{who}: {passed:.2f} s, {cpu:.2f} CPU s, {mebibytes:.0f} MiB")
    print(f"{peer[0] / ours[0]:.0f}x as fast, and {peer[1] / ours[1]:.0f}x by CPU time")


if __name__ == "__main__":
    main()
