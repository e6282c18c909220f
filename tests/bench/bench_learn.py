#!/usr/bin/python3
"""Times `learn` beside its fastest peer, beside `detect`, and as the number of metrics grows.

    bench_learn.py race            # needs polars
    bench_learn.py detect
    bench_learn.py growth 20000 200000 1000000

PLUMBLINE_CLI names the program; the default is the one in _build. A million metrics take 3 GB in
the temporary folder, twice.
"""

from __future__ import annotations

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

sys.dont_write_bytecode = True

from shapes import RANDOM, START_SECONDS, make_loads, write_table  # noqa: E402

CLI = Path(os.environ.get("PLUMBLINE_CLI",
                          Path(__file__).parents[2] / "_build/src/plumbline-cli")).resolve()
DAY_ROWS = 288
STEP_SECONDS = 300
RACE_METRICS = 5000
N_RACES = 15

# A larger system is made of several of this size, to bound the memory that making it takes.
PART_METRICS = 50_000


def make_part(rows: int, count: int) -> np.ndarray:
    """A twelfth are loads, half follow one, a fifth are sums of two to four, and the rest are
    noise."""
    loads = make_loads(rows, count // 12, DAY_ROWS)

    def draw(count: int) -> np.ndarray:
        return loads[:, RANDOM.integers(loads.shape[1], size=count)] * RANDOM.uniform(1, 9, count)

    n_terms = RANDOM.integers(2, 5, count // 5)
    sums = sum(draw(len(n_terms)) * (term < n_terms) for term in range(4))
    related = np.hstack([loads, draw(count // 2), sums])
    related += 0.01 * related.std(axis=0) * RANDOM.standard_normal(related.shape)
    return np.hstack([related, RANDOM.normal(500, 30, (rows, count - related.shape[1]))])


def make_system(rows: int, count: int) -> np.ndarray:
    values = np.empty((rows, count), np.float32)
    for columns in np.array_split(RANDOM.permutation(count), -(-count // PART_METRICS)):
        values[:, columns] = make_part(rows, len(columns))
    return values


def read_clocks() -> np.ndarray:
    """The wall's seconds, and the processor's for this process and its children."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return np.array([time.perf_counter(),
                     time.process_time() + children.ru_utime + children.ru_stime])


def describe(seconds: np.ndarray) -> str:
    return "{:.3f} s ({:.3f} at work)".format(*seconds)


def learn(table: Path) -> tuple[np.ndarray, float, dict]:
    """The seconds, the GiB and the summary."""
    Path("out.plumb").unlink(missing_ok=True)
    start = read_clocks()
    done = subprocess.run(["/usr/bin/time", "-f", "%M", "-o", "peak", CLI, "learn", table, "-o",
                           "out.plumb", "--json"], capture_output=True, check=True)
    return (read_clocks() - start, int(Path("peak").read_text()) / 2**20,
            json.loads(done.stdout)["summary"])


def detect(table: Path) -> np.ndarray:
    start = read_clocks()
    done = subprocess.run([CLI, "detect", "out.plumb", table], capture_output=True)
    assert done.returncode in (0, 1), done.stderr
    return read_clocks() - start


def correlate_with_polars(table: Path, names: list[str]) -> np.ndarray:
    """The seconds for only reading and correlating, in single precision and on the 80% of the rows
    that the paper fits. It is told the columns' types, and has been imported already."""
    import polars

    start = read_clocks()
    schema = {"time": polars.Int64, **dict.fromkeys(names, polars.Float32)}
    values = polars.read_csv(table, schema=schema).drop("time").to_numpy()
    values = values[:len(values) * 4 // 5]
    values = values - values.mean(axis=0)
    values /= np.linalg.norm(values, axis=0)
    correlations = values.T @ values
    seconds = read_clocks() - start
    assert correlations.shape == (len(names), len(names))
    return seconds


def race() -> None:
    rows, names, table = 7 * DAY_ROWS, [f"m{i}" for i in range(RACE_METRICS)], Path("in.csv")
    seconds = START_SECONDS + STEP_SECONDS * np.arange(rows)
    np.savetxt(table, np.column_stack([seconds, make_system(rows, len(names))]),
               ["%d"] + ["%.7g"] * len(names), ",", header=",".join(["time", *names]), comments="")
    os.sync()

    times = np.array([(learn(table)[0], correlate_with_polars(table, names))
                      for _ in range(N_RACES)])
    ours, theirs = np.median(times, axis=0)
    print(f"{len(names)} × {rows}: learn {describe(ours)}, polars and NumPy {describe(theirs)},"
          " ratio {:.1f} ({:.1f})".format(*theirs / ours))


def compare_with_detect() -> None:
    """Learns one day, and checks the next."""
    values = make_system(2 * DAY_ROWS, RACE_METRICS)
    seconds = START_SECONDS + STEP_SECONDS * np.arange(len(values))
    first = write_table("in.csv", values[:DAY_ROWS], seconds[:DAY_ROWS])
    second = write_table("newer.csv", values[DAY_ROWS:], seconds[DAY_ROWS:])

    learning, checking = np.median([(learn(first)[0], detect(second)) for _ in range(N_RACES)],
                                   axis=0)
    print(f"{RACE_METRICS} × {DAY_ROWS}: learn {describe(learning)}, detect {describe(checking)}")


def grow(count: int) -> None:
    seconds = START_SECONDS + STEP_SECONDS * np.arange(DAY_ROWS)
    duration, peak, summary = learn(write_table("in.csv", make_system(DAY_ROWS, count), seconds))
    print(f"{count} × {DAY_ROWS}: {describe(duration)}, {peak:.2f} GiB,"
          f" {summary['covered_metrics'] / count:.1%} in an invariant of 78.3% related", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("benchmark", choices=["race", "detect", "growth"])
    parser.add_argument("metrics", type=int, nargs="*", default=[20_000, 200_000])
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        if options.benchmark == "race":
            race()
        elif options.benchmark == "detect":
            compare_with_detect()
        else:
            for count in options.metrics:
                grow(count)


main()
