"""Counts the instructions in the poll loop of ONESHOT, in the machine code of an object file or a program."""

import argparse
import re
import subprocess
from collections import defaultdict
from pathlib import Path

MOST_ON_TWO_RANKS = 80
POLL = "LDG.E.128.STRONG.SYS"
# In a kernel's mangled name: the PeerKernel, of which 0 is ONESHOT, and the rank count, of which 0 is any.
ONESHOT_NAME = re.compile(r"PeerKernelE0E.*ELj(\d)E")
INSTRUCTION = re.compile(r"/\*([0-9a-f]{4,})\*/\s+(.*?);")
BRANCH = re.compile(r"\bBRA\b.*0x([0-9a-f]+)")


def longest_poll_loop(listing: str) -> int:
    """A loop ends at the last branch back to its start, so the look at the deadline counts too."""
    code = [(int(address, 16), text) for address, text in INSTRUCTION.findall(listing)]
    end_of_loop_at: dict[int, int] = {}
    for address, text in code:
        if (branch := BRANCH.search(text)) and (target := int(branch[1], 16)) < address:
            end_of_loop_at[target] = address
    lengths = []
    for poll in (address for address, text in code if POLL in text):
        start = max(start for start, end in end_of_loop_at.items() if start <= poll <= end)
        lengths.append(sum(start <= address <= end_of_loop_at[start] for address, _ in code))
    return max(lengths)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="cuobjdump and nvdisasm must be on the PATH.")
    parser.add_argument("binary", type=Path)
    parser.add_argument("--arch", default="sm_90")
    options = parser.parse_args()
    dump = ["cuobjdump", "--dump-sass", "--gpu-architecture", options.arch, options.binary]
    lengths: dict[int, list[int]] = defaultdict(list)
    for listing in subprocess.run(dump, check=True, capture_output=True, text=True).stdout.split("Function : ")[1:]:
        if name := ONESHOT_NAME.search(listing.partition("\n")[0]):
            lengths[int(name[1])].append(longest_poll_loop(listing))
    for ranks, counts in sorted(lengths.items()):
        print(f"{options.arch}, {ranks or 'other counts of'} ranks: {min(counts)} to {max(counts)} instructions")
    if not lengths[2]:
        raise SystemExit(f"{options.binary} has no ONESHOT for 2 ranks on {options.arch}")
    if max(lengths[2]) > MOST_ON_TWO_RANKS:
        raise SystemExit(f"the loop for 2 ranks is longer than {MOST_ON_TWO_RANKS} instructions")


if __name__ == "__main__":
    main()
