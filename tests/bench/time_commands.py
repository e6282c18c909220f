"""Times each command on an input, with its processor time and its peak of memory."""

from __future__ import annotations

import subprocess
import time
from pathlib import Path
from typing import Iterator

from programs import CLI
from shapes import Input, Metrics, Traces

REFUSED = 2


def list_metric_commands(metrics: Metrics) -> Iterator[list[str]]:
    table, newer = str(metrics.path), str(metrics.newer)
    forecast = ["--set", f"{metrics.workload}=3x", "--limit", f"{metrics.resources}=9000"]
    trend = ["--set", f"{metrics.workload}=trend"]
    yield ["learn", table, "-o", "in.plumb", "--lag", str(metrics.lag_rows)]
    yield ["show", "in.plumb", "--json"]
    yield ["table", newer]
    yield ["services", "in.plumb"]
    yield ["shifts", "in.plumb"]
    yield ["chart", "in.plumb", "--metric", metrics.example, "-o", "chart.png"]
    yield ["network", "in.plumb", "-o", "network.pdf"]
    yield ["plan", "in.plumb", *forecast]
    yield ["backtest", "in.plumb", *forecast]
    yield ["demand", "in.plumb", *trend]
    yield ["detect", "in.plumb", newer]
    yield ["incident", "in.plumb", newer, "-o", "incident.pdf"]
    yield ["changes", "in.plumb", "--from", "2026-01-01T10:00Z", "--to", "2026-01-01T15:00Z"]
    yield ["timeline", "in.plumb", newer, "-o", "timeline.pdf"]
    yield ["validate", "in.plumb", newer]
    yield ["scenario", "in.plumb", "--save", "Budget", *forecast,
           "--unit", f"{metrics.resources}=1000", "--price", f"{metrics.resources}=€90"]
    yield ["report", "in.plumb", "-o", "plan.pdf"]
    yield ["freeze", "in.plumb"]
    yield ["update", "in.plumb", newer]
    yield ["review", "in.plumb"]


def list_trace_commands(traces: Traces) -> Iterator[list[str]]:
    log = str(traces.path)
    yield ["dfa learn", log, "-o", "in.json"]
    yield ["dfa check", "in.json", log]
    yield ["dfa merge", "--congruent", "in.json", "in.json", "-o", "merged.json"]
    yield ["dfa compare", "merged.json", "in.json"]
    yield ["dfa share", "in.json", "-o", "shared.json", "--min-jobs", "1",
           *([] if traces.is_log else ["--fields", "activity"])]
    yield ["dfa draw", "in.json", "-o", "flows.png"]
    if traces.is_log:
        yield ["jobs", log]
        yield ["learn", log, "-o", "in.plumb"]


def measure(command: list[str]) -> str:
    start = time.perf_counter()
    done = subprocess.run(["/usr/bin/time", "-q", "-f", "%U %S %M", "-o", "cost", CLI,
                           *command[0].split(), *command[1:]],
                          stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    seconds = time.perf_counter() - start
    assert done.returncode <= REFUSED, (command, done.stderr)
    if done.returncode == REFUSED:
        return done.stderr.splitlines()[-1]
    user, system, peak = map(float, Path("cost").read_text().split())
    return f"{seconds:6.2f} s ({user + system:5.2f} at work) {peak / 1024:5.0f} MiB"


def time_commands(data: Input) -> Iterator[tuple[str, str]]:
    commands = (list_metric_commands(data) if isinstance(data, Metrics)
                else list_trace_commands(data))
    for command in commands:
        yield command[0], measure(command)
