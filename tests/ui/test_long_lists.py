"""A list that is longer than GTK keeps widgets for: its selection, scrolling and keys."""

import random
import re
import tempfile
from pathlib import Path

from harness import Plumbline

NAMES = [f"m{index:03}" for index in range(600)]
ROW = re.compile(r"^m\d{3}$")


def write_unrelated(path):
    """No metric has an invariant, so the list keeps the order of the file."""
    chance = random.Random(1)
    rows = [[1_700_000_000 + 60 * row, *(chance.randrange(1000) for _ in NAMES)]
            for row in range(200)]
    path.write_text("".join(",".join(map(str, row)) + "\n" for row in [["time", *NAMES], *rows]))


def wait_for_rows(app, first=None, including=None):
    """Widgets are reused, so one that still shows an earlier row would break the run of names."""
    def is_a_run():
        names = [row.name for row in app.find_all(ROW, "list item")]
        start = NAMES.index(first or names[0]) if names else 0
        return (len(names) > 5 and names == NAMES[start:start + len(names)]
                and including in (None, *names))

    app.wait(is_a_run, "rows in their order")


def wait_for_selected(app, name):
    app.wait(lambda: [row.name for row in app.find_all(ROW, "list item")
                      if row.has_state("selected")] == [name], f"{name} alone to be selected")
    app.find(name, "group")


with tempfile.TemporaryDirectory() as folder:
    data = Path(folder) / "many.csv"
    write_unrelated(data)

    with Plumbline(data) as app:
        app.find(re.compile("^600 metrics · 0 invariants$"))
        wait_for_rows(app, first="m000")

        app.fill("Search Metrics", "m45")
        wait_for_rows(app, first="m450")
        app.click("m455", "list item")
        wait_for_selected(app, "m455")

        # The selection outlasts a search that hides its row.
        app.fill("Search Metrics", "m1")
        wait_for_rows(app, first="m100")
        assert not any(row.has_state("selected") for row in app.find_all(ROW, "list item"))
        app.fill("Search Metrics", "")
        wait_for_rows(app, including="m455")
        wait_for_selected(app, "m455")

        app.click("m455", "list item")
        for key, name in [("Down", "m456"), ("End", "m599"), ("Home", "m000")]:
            app.key(key)
            wait_for_selected(app, name)
            wait_for_rows(app, including=name)

        # A search from the far end cuts the list where it has no widgets.
        app.key("End")
        wait_for_selected(app, "m599")
        app.fill("Search Metrics", "m1")
        wait_for_rows(app, first="m100")
