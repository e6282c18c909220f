"""Job flows in a narrow window, with steps and ids that look like markup, formulas and the like."""

import csv
import re
import tempfile
from pathlib import Path

from harness import Plumbline

STEPS = ["<b>open</b> & co", 'say "hi"\ntwice', "=SUM(A1)", "שלום 1", "done"]
IDS = ["<i>j</i>&", "=1+2", "עבודה 3", 'a\n"b']


def write_events(path):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("case", "activity", "outcome"), ("again", "done", "retry")]
                                   + [(job, step) for job in IDS for step in STEPS])
    return path


def list_jobs(app):
    app.find(STEPS[0], "label")
    app.press_menu_item("Choose a Table", "Jobs (5)")
    for job in IDS[:2]:
        app.find(job, "label")
    app.assert_controls_are_named()

    app.open_menu("Job Flows Menu")
    app.press("Export", "menu item")
    app.press("Table as CSV…", "menu item")
    app.choose_file(app.home / "jobs.csv")
    app.wait((app.home / "jobs.csv").exists, "the table")
    with (app.home / "jobs.csv").open(newline="", encoding="utf-8") as file:
        rows = list(csv.reader(file))[2:]
    assert [row[0] for row in rows] == [IDS[0], "'" + IDS[1], IDS[2], 'a "b'], rows
    assert all(row[2] == " → ".join(STEPS).replace("\n", " ") for row in rows), rows


def remove_one_of_two_models(app, folder):
    for n_jobs, name in (4, "<a> & b"), (7, "south"):
        (folder / "other.txt").write_text("in out\n" * n_jobs)
        app.cli("dfa", "learn", "--site", name, folder / "other.txt", "-o", folder / f"{name}.json")
        app.press_menu_item("Job Flows Menu", "Merge Models of Other Sites…")
        app.choose_file(folder / f"{name}.json")

    app.press_menu_item("Job Flows Menu", "Merged Models…")
    app.find("4 jobs · <a> & b")
    app.press("Remove “south.json”")
    app.wait_until_gone("Remove “south.json”")
    app.key("ctrl+z")
    app.find("7 jobs · south")
    app.press("Remove “<a> & b.json”")
    app.wait_until_gone("4 jobs · <a> & b")
    app.key("Escape")


with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    with Plumbline(write_events(folder / "events.csv"), size=(400, 700)) as app:
        list_jobs(app)
        remove_one_of_two_models(app, folder)
        app.save_as(folder / "sites.plumb")
        app.quit()

        app.start(folder / "sites.plumb")
        app.find(re.compile("states · "))
        app.press_menu_item("Job Flows Menu", "Merged Models…")
        app.find("7 jobs · south")
        assert not app.find_all("4 jobs · <a> & b")
        app.key("Escape")
