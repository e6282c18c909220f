#!/usr/bin/python3
"""How well real services' next five days are predicted, and whether steady systems show shifts.

FOLDER has NAME_train.csv.gz, NAME_test.csv.gz and NAME_test_label.csv.gz for each service: rows
five minutes apart, without a header or times. Each PROGRAM is a plumbline-cli, so that releases can
be compared. It needs NumPy.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

START_SECONDS = 1_767_225_600
DAY_SECONDS = 86400
STEP_SECONDS = 300
TEST_ROWS = 5 * DAY_SECONDS // STEP_SECONDS

# Plans are asked for at these ranks of the later load, and compared with the rows around each.
RANKS = (0.2, 0.5, 0.8, 0.95)
RANK_REACH = 0.025

# The service, the metric and the rank.
Case = tuple[str, str, float]


@dataclass
class Score:
    errors: dict[Case, float] = field(default_factory=dict)
    coverage: dict[Case, float] = field(default_factory=dict)
    widths: dict[Case, float] = field(default_factory=dict)
    n_held: int = 0
    n_failed: int = 0
    n_shifts: int = 0


def ask(program: str, *arguments: object) -> Any:
    command = [program, *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def write_table(path: Path, rows: np.ndarray, step_seconds: int, first_row: int = 0) -> Path:
    times = START_SECONDS + step_seconds * (first_row + np.arange(len(rows)))
    header = ",".join(["time", *(f"m{column}" for column in range(rows.shape[1]))])
    np.savetxt(path, np.column_stack([times, rows]), "%.12g", ",", header=header, comments="")
    return path


def learn(program: str, table: Path) -> Path:
    project = table.with_suffix(".plumb")
    ask(program, "learn", table, "-o", project, "--force")
    return project


def choose_workload(rows: np.ndarray) -> int:
    """The data names nothing, so the load is taken to be what most metrics move with."""
    ranks = np.diff(rows, axis=0).argsort(axis=0).argsort(axis=0)
    shared = (np.corrcoef(ranks, rowvar=False) ** 2 * (rows.std(axis=0) > 0)).sum(axis=1)
    return int(np.argmax(shared * (np.median(np.abs(np.diff(rows, axis=0)), axis=0) > 0)))


def score_plans(program: str, project: Path, name: str, workload: int, later: np.ndarray,
                score: Score) -> None:
    for rank in RANKS:
        least, most = np.quantile(later[:, workload], [rank - RANK_REACH, rank + RANK_REACH])
        rows = later[(later[:, workload] >= least) & (later[:, workload] <= most)]
        plan = ask(program, "plan", project, "--set", f"m{workload}={np.median(rows[:, workload])}")
        for estimate in plan["estimates"]:
            column = int(estimate["metric"][1:])
            values, case = rows[:, column], (name, estimate["metric"], rank)
            truth = np.median(values)
            value, low, high = (estimate.get(key) for key in ("value", "low", "high"))
            if column != workload and truth > 0 and None not in (value, low, high):
                score.errors[case] = abs(value / truth - 1)
                score.coverage[case] = np.mean((values >= low) & (values <= high))
                score.widths[case] = (high - low) / truth


def score_service(program: str, train: Path, scratch: Path, score: Score) -> None:
    name = train.name.removesuffix("_train.csv.gz")
    earlier, later, labels = (np.loadtxt(train.with_name(f"{name}_{part}.csv.gz"), delimiter=",")
                              for part in ("train", "test", "test_label"))
    later, is_healthy = later[:TEST_ROWS], labels[:TEST_ROWS] == 0
    project = learn(program, write_table(scratch / "earlier.csv", earlier, STEP_SECONDS))
    score_plans(program, project, name, choose_workload(earlier), later[is_healthy], score)

    later[~is_healthy] = np.nan
    validation = ask(program, "validate", "--dry-run", project,
                     write_table(scratch / "later.csv", later, STEP_SECONDS, len(earlier)))
    score.n_held += validation["held"]
    score.n_failed += len(validation["failed"])
    score.n_shifts += len(ask(program, "show", project).get("shifts", []))


def make_steady_system(seed: int, n_rows: int, step_seconds: int) -> np.ndarray:
    """Its load grows, cycles and wanders, but no cost ever changes."""
    rng = np.random.default_rng(seed)
    seconds = step_seconds * np.arange(n_rows)
    days = seconds / DAY_SECONDS

    def wander(memory_seconds: float) -> np.ndarray:
        kernel = np.exp(-seconds[seconds < 8 * memory_seconds] / memory_seconds)
        noise = rng.standard_normal(n_rows + len(kernel) - 1)
        return np.convolve(noise, kernel / np.linalg.norm(kernel), "valid")

    load = (500 * 1.3 ** (days / days[-1]) * (1 + 0.5 * np.sin(2 * np.pi * days))
            * np.where(days % 7 < 2, 0.7, 1) * np.exp(0.1 * wander(3600)))
    busy = 0.7 * load / load.max()
    outage = np.abs(days - rng.uniform(0.2, 0.8) * days[-1]) < 1 / 12
    costs = np.column_stack([
        3 * load,
        5 + 100 * busy,
        (5 + 100 * busy) * rng.gamma(25, 1 / 25, n_rows),
        (200 + load) * (1 + 0.03 * wander(4 * 3600)),
        load * (1 + 0.03 * rng.standard_t(2, n_rows)),
        load + 3000 * (days % 1 < 1 / 12) + 5000 * (np.abs(days % 7 - 3.5) < 1 / 12),
        15 + 40 / (1 - busy),
        2 * load * np.where(outage, 0.1, 1),
        1000 + 30 * wander(DAY_SECONDS),
    ])
    return np.column_stack([load, costs * rng.normal(1, 0.01, costs.shape)])


def count_false_shifts(program: str, n_seeds: int, scratch: Path) -> None:
    for n_days, step_seconds in ((2, 60), (20, 300), (400, 3600)):
        found = []
        for seed in range(n_seeds):
            rows = make_steady_system(seed, n_days * DAY_SECONDS // step_seconds, step_seconds)
            project = learn(program, write_table(scratch / "steady.csv", rows, step_seconds))
            found += [shift["metric"] for shift in ask(program, "show", project).get("shifts", [])]
        print(f"  {n_seeds} steady systems of {n_days} days: {len(found)} shifts",
              *sorted(set(found)))


def report(score: Score, shared: list[Case]) -> None:
    errors = [score.errors[case] for case in shared]
    print(f"  {len(score.errors)} estimates, whose ranges hold "
          f"{np.mean(list(score.coverage.values())):.1%} of the rows\n"
          f"  Of the {len(shared)} that every program gives: error {np.median(errors):.2%} "
          f"in the median and {np.quantile(errors, 0.9):.1%} at the 90th percentile; "
          f"ranges hold {np.mean([score.coverage[case] for case in shared]):.1%} and are "
          f"{np.median([score.widths[case] for case in shared]):.0%} wide\n"
          f"  {score.n_held} invariants held and {score.n_failed} failed; {score.n_shifts} shifts")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="+", metavar="PROGRAM")
    parser.add_argument("--services", type=Path, metavar="FOLDER")
    parser.add_argument("--only", default="*", metavar="PATTERN", help="of the services' names")
    parser.add_argument("--seeds", type=int, default=10, help="for each kind of steady system")
    options = parser.parse_args()
    pattern = f"{options.only}_train.csv.gz"
    services = sorted(options.services.glob(pattern)) if options.services else []
    scores = {program: Score() for program in options.programs}

    with tempfile.TemporaryDirectory() as scratch:
        for program, score in scores.items():
            for train in services:
                score_service(program, train, Path(scratch), score)

        shared = sorted(set.intersection(*(set(score.errors) for score in scores.values())))
        for program, score in scores.items():
            print(program)
            if shared:
                report(score, shared)
            count_false_shifts(program, options.seeds, Path(scratch))


if __name__ == "__main__":
    main()
