"""From a scheduler's log to the nodes and the wait of half as many jobs again."""

import heapq
import random
import re
import tempfile
from datetime import datetime, timezone
from pathlib import Path

from harness import Plumbline


def write_log(path):
    """An M/M/c queue: 18 jobs an hour, each of an hour, on five nodes of four cores."""
    def stamp(seconds):
        return datetime.fromtimestamp(1_767_225_600 + seconds, timezone.utc).strftime("%FT%T")

    chance = random.Random(1)
    cores = [(0, core) for core in range(20)]
    lines = ["JobIDRaw|User|Partition|AllocCPUS|Submit|Start|End|State|NodeList"]
    submit = 0
    for job in range(1, 13_000):
        submit += round(chance.expovariate(18 / 3600))
        start = max(submit, cores[0][0])
        end = start + 1 + round(chance.expovariate(1 / 3600))
        _, core = heapq.heapreplace(cores, (end, cores[0][1]))
        lines.append(f"{job}|u{job % 5}|batch|1|{stamp(submit)}|{stamp(start)}|{stamp(end)}"
                     f"|COMPLETED|cn{core // 4}")
    path.write_text("\n".join(lines) + "\n")
    return path


with tempfile.TemporaryDirectory() as name:
    with Plumbline(write_log(Path(name) / "sacct.txt")) as app:
        app.press("Plan Capacity")
        app.find(re.compile("With 1× the jobs on 5 nodes, the mean wait is"), "label")
        app.find("5 nodes, suggested by the log", "label")
        app.fill("Scale All Workloads", "+50%")
        app.find(re.compile("With 1.5× the jobs on 5 nodes, the queue grows without end.*"
                            " takes 8 nodes"), "label")
        app.assert_controls_are_named()

        app.activate("win.undo")
        app.find(re.compile("With 1× the jobs"), "label")
        app.activate("win.undo")
        app.wait_until_gone(re.compile("With 1× the jobs"))
        app.show_view("flows")
        app.find("Plan Capacity", "button")

# The example's logs are of another year than its metrics.
with Plumbline() as app:
    app.activate("win.open-example")
    app.find(re.compile(r"metrics · \d+ invariants$"))
    app.show_view("flows")
    app.press("Plan Capacity")
    app.find(re.compile("^The log cannot say how long more jobs would wait"), "label")
    assert app.count_windows() == 2
