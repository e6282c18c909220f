"""Times each command on an input, with its peak of memory."""

from __future__ import annotations

import subprocess
import time
from pathlib import Path
from typing import Iterator

from programs import CLI
from shapes import Input, Metrics, Traces

REFUSED = 2
FORECAST = ["--set", "m0=3x", "--limit", "m1*=9000"]


def list_metric_commands(metrics: Metrics) -> Iterator[list[str]]:
    table = str(metrics.path)
    yield ["learn", table, "-o", "in.plumb", "--lag", str(metrics.lag_rows)]
    yield ["show", "in.plumb", "--json"]
    yield ["table", table]
    yield ["chart", "in.plumb", "--metric", "m19", "-o", "chart.png"]
    yield ["network", "in.plumb", "-o", "network.pdf"]
    yield ["plan", "in.plumb", *FORECAST]
    yield ["backtest", "in.plumb", *FORECAST]
    yield ["report", "in.plumb", *FORECAST, "-o", "plan.pdf"]
    yield ["detect", "in.plumb", table]
    yield ["changes", "in.plumb", "--from", "2026-01-01T10:00Z", "--to", "2026-01-01T11:00Z"]
    yield ["timeline", "in.plumb", table, "-o", "timeline.pdf"]
    yield ["validate", "in.plumb", table]


def list_trace_commands(traces: Traces) -> Iterator[list[str]]:
    log = str(traces.path)
    yield ["dfa learn", log, "-o", "in.json"]
    yield ["dfa check", "in.json", log]
    yield ["dfa merge", "--congruent", "in.json", "in.json", "-o", "merged.json"]
    yield ["dfa compare", "merged.json", "in.json"]
    yield ["dfa share", "in.json", "-o", "shared.json", "--fields", "activity", "--min-jobs", "1"]
    yield ["dfa draw", "in.json", "-o", "flows.png"]


def measure(command: list[str]) -> str:
    start = time.perf_counter()
    done = subprocess.run(["/usr/bin/time", "-q", "-f", "%M", "-o", "peak", CLI,
                           *command[0].split(), *command[1:]],
                          stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    seconds = time.perf_counter() - start
    assert done.returncode <= REFUSED, (command, done.stderr)
    if done.returncode == REFUSED:
        return done.stderr.splitlines()[-1]
    return f"{seconds:6.2f} s {int(Path('peak').read_text()) / 1024:5.0f} MiB"


def time_commands(data: Input) -> Iterator[tuple[str, str]]:
    commands = (list_metric_commands(data) if isinstance(data, Metrics)
                else list_trace_commands(data))
    for command in commands:
        yield command[0], measure(command)
