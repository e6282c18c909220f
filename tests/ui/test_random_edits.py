"""Random edits, undos, cancels and closes, none of which waits for the work that it starts.

Whatever was cut short on the way, the project must end up as if each edit had been made calmly.
Usage: test_random_edits.py [SEED [STEPS]]
"""

import json
import random
import re
import sys
import tempfile
from pathlib import Path

from harness import Plumbline

N_METRICS = 600
N_ROWS = 400
VIEWS = ["metrics", "network", "capacity", "faults", "flows"]


def write_metrics(path, chance):
    """Groups of five, whose members follow their load ever more loosely."""
    with path.open("w") as file:
        print("time", *(f"requests_{i}" for i in range(N_METRICS)), sep=",", file=file)
        for row in range(N_ROWS):
            loads = [chance.gauss(500, 100) for _ in range(N_METRICS // 5)]
            print(1_700_000_000 + 60 * row, *(round(chance.gauss(loads[i // 5], 1 + 5 * (i % 5)), 2)
                                              for i in range(N_METRICS)), sep=",", file=file)
    return path


class History:
    """What the least fitness must be by now."""

    def __init__(self, app):
        self.app, self.done, self.undone = app, [], []

    def edit(self, percent):
        if self.done[-1:] == [percent]:
            return
        self.app.activate("win.learning")
        self.app.find("Least Fitness", "spin button").set_value(percent)
        self.app.press("Apply")
        self.app.wait_until_gone("Least Fitness")
        self.done, self.undone = self.done + [percent], []

    def undo(self):
        if len(self.done) > 1:
            self.app.activate("win.undo")
            self.undone.append(self.done.pop())

    def redo(self):
        if self.undone:
            self.app.activate("win.redo")
            self.done.append(self.undone.pop())


def close_a_busy_window(app, window, view):
    app.activate("win.open-example")
    app.activate("win.view", view, window=window)
    app.key("ctrl+w")
    app.wait(lambda: app.count_windows() == 1, "the window to close")


def main(seed=1, n_steps=60):
    chance = random.Random(seed)
    with tempfile.TemporaryDirectory() as name:
        table = write_metrics(Path(name) / "metrics.csv", chance)
        with Plumbline(table) as app:
            history, window = History(app), 1
            history.edit(80)
            for _ in range(n_steps):
                step = chance.choice(["edit", "close", *2 * ["undo", "redo", "cancel", "retry"],
                                      *3 * ["view"]])
                if step == "edit":
                    history.edit(chance.choice([70, 80, 85, 95]))
                elif step == "close":
                    window += 1
                    close_a_busy_window(app, window, chance.choice(VIEWS))
                elif step == "view":
                    app.show_view(chance.choice(VIEWS))
                elif step in ("undo", "redo"):
                    getattr(history, step)()
                else:
                    app.activate(f"win.{step}")

            app.activate("win.retry")
            app.show_view("metrics")
            app.cli("learn", table, "-o", app.home / "calm.plumb", "--threshold",
                    history.done[-1] / 100)
            calm = json.loads(app.cli("show", app.home / "calm.plumb", "--json"))
            app.find(re.compile(rf"^{N_METRICS} metrics · {len(calm['invariants'])} invariants"))
            app.save_as(app.home / "rushed.plumb")
            assert json.loads(app.cli("show", app.home / "rushed.plumb", "--json")) == calm


main(*map(int, sys.argv[1:]))
