"""Importing: an ordinary file, a question, corrections, a wrong zone, and a single undo step."""

import re
import tempfile
from pathlib import Path

from fixtures import MARKUP_NAME, write_metrics
from harness import Plumbline


def write_local_export(path):
    """The fixture's five hours on a clock in India, with dates that fit either order."""
    minutes = range(15 * 60 + 30, 20 * 60 + 30)
    rows = [f"05/03/2024 {minute // 60}:{minute % 60:02};{minute % 7},5 MiB;ok\n"
            for minute in minutes]
    path.write_text("Export;;\nZeit;heap;state\n" + "".join(rows))
    return path


def add_file(app, path):
    app.activate("win.add-files")
    app.choose_file(path)
    app.find("Import Metrics", "window")


def import_ordinary_file(app, folder):
    add_file(app, write_metrics(folder / "metrics.csv"))
    app.find("7 of 7 metrics")
    app.find(MARKUP_NAME, "label")
    app.find("Always 8")
    app.assert_controls_are_named()
    app.key("Return")
    app.find(re.compile(r"^7 metrics · \d+ invariants$"))


def answer_and_correct(app, folder):
    add_file(app, write_local_export(folder / "local.csv"))
    app.find("Which Comes First in Its Dates?")
    assert not app.find("Import", "button").has_state("sensitive")
    app.press("Day First")

    app.find("Which Time Zone Is It In?")
    app.find(re.compile("about 5 h 30 min apart"))
    app.click("Time Zone", "entry")
    app.key("ctrl+a", "plus", "0", "5", "colon", "3", "0", "Return")
    app.find("8 of 8 metrics")
    app.find(re.compile("holds text, and is left out: “state”"))

    app.fill("Search the metrics to import", "co")
    app.wait_until_gone("Import searches", "check box")
    app.press("Select None")
    app.find("5 of 8 metrics")
    app.click("Import cores", "check box")
    app.find("6 of 8 metrics")
    app.click("cores is a counter", "check box")
    app.find("6 of 8 metrics · 1 counter")
    app.press("Import")
    app.find(re.compile(r"^6 metrics · \d+ invariants$"))
    app.find("heap", "list item")

    app.activate("win.undo")
    app.find(re.compile(r"^7 metrics · \d+ invariants$"))


def refuse_other_json(app, folder):
    letter = folder / "<letter>.json"
    letter.write_text('{"to": "all", "text": "The cluster is down."}')
    add_file(app, letter)
    app.find(re.compile("<letter>.json: The JSON that can be read"))
    app.key("Escape")
    app.wait_until_gone("Import Metrics", "window")


with tempfile.TemporaryDirectory() as scratch, Plumbline() as app:
    import_ordinary_file(app, Path(scratch))
    answer_and_correct(app, Path(scratch))
    refuse_other_json(app, Path(scratch))
