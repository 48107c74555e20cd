"""How the check answers generated programs.

python -m tests.check.counts [programs of each kind] [first seed] [which printings, as 0,1,2]
"""

import sys
import time
from collections import Counter

from perceptron_playground import check_program
from tests.check.generator import program

# How often a program prints, and with how many decimals. None is all of them.
PRINTINGS = (
    *(("step", digits) for digits in (None, 8, 6, 4, 3, 2, 1)),
    *(("update", None), (1, None), (1, 4), (1, 2), (10, None), (100, 8)),
)


def answer(seed, is_wrong, every="step", digits=None):
    p, entries = program(seed, is_wrong, every)
    return p, check_program(p.x, p.labels, p.printed(entries, digits))


def outcome(p, reply):
    if reply["right"] is False and p.fault and reply["layer"] != p.layer:
        return "false, other layer"
    return str(reply["right"]).lower().replace("none", "null")


def main(count=200, first=0, rows=None):
    for every, digits in PRINTINGS if rows is None else [PRINTINGS[int(k)] for k in rows.split(",")]:
        for is_wrong in (False, True):
            counts, times, unsound = {True: Counter(), False: Counter()}, [], []
            for seed in range(int(first), int(first) + int(count)):
                began = time.process_time()
                p, reply = answer(seed, is_wrong, every, digits)
                times.append(time.process_time() - began)
                counts[p.prints_start][outcome(p, reply)] += 1
                unsound += [seed] * (reply["right"] is is_wrong)
            times.sort()
            print(
                f"every {every}, {digits or 'all'} decimals, {'wrong' if is_wrong else 'right'}:",
                f"with the start {dict(counts[True])}, without it {dict(counts[False])};",
                f"median {times[len(times) // 2]:.2f} s, {sum(t < 1 for t in times)} under 1 s,",
                f"slowest {times[-1]:.2f} s;",
                f"misjudged seeds {unsound}",
                flush=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
