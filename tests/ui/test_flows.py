"""Job flows: the example's overviews, and a small model that is checked, shared and edited."""

import json
import re
import tempfile
from pathlib import Path

from harness import Plumbline

GRAPH = "Graph of Job Flows"


def write_events(path, paths):
    """An event table with a job a minute, for each of the pairs of a count and activities."""
    jobs = [activities.split() for count, activities in paths for _ in range(count)]
    rows = [f"job-{job},{activity},{1709632800 + 60 * job + 10 * step}\n"
            for job, activities in enumerate(jobs) for step, activity in enumerate(activities)]
    path.write_text("case,activity,time\n" + "".join(rows))
    return path


def choose_overview(app, steps_down):
    # Later versions of GTK name a drop-down after its choice.
    app.click(app.find(None, "combo box"))
    app.find("Across Sites", "label")
    app.xdotool("key", "Home", *["Down"] * steps_down, "Return")


def choose_transition(app, step):
    app.press(re.compile("^Transitions"), "tab")
    app.click(app.find(step, "label", app.find("Transitions")))
    app.find(re.compile(f"^{re.escape(step)} · "))


def explore_example(app):
    app.find("4000 jobs in the logs · 380 resubmitted")
    app.find("Node wn-elm-07 at north")
    app.assert_controls_are_named()

    app.click("Node wn-elm-07 at north")
    app.press("Show Nodes")
    app.wait_until_gone("Show Nodes")
    app.click("Node wn-elm-07 at north")
    app.find(re.compile("^Node wn-elm-07 · "))
    app.activate("win.undo")

    choose_overview(app, 1)
    app.find(re.compile(r"% of 380 jobs$"))
    choose_overview(app, 2)
    app.find(re.compile(r"% of 4000 jobs$"))
    choose_transition(app, "Organisation physics")
    app.find(re.compile(r"north: \d+ · south: \d+$"))


def explore(app):
    app.find("100% of 100 jobs")
    app.find("Detail", "slider").set_value(0)
    app.find("70% of 100 jobs")
    app.find("Detail", "slider").set_value(2)
    app.find("100% of 100 jobs")

    # The keys go from the start to the one step after it.
    app.click(GRAPH, x=0.04, y=0.06)
    app.key("Right", "Right")
    app.find("submit · 100 jobs")
    app.find("job-0", "label")

    choose_transition(app, "<b>held")
    app.find("<b>held · 5 jobs · after 10 s (median)")
    app.find("Jobs (5)", "tab")
    app.press_menu_item("Edit Selection", "Add Traffic as a Metric")
    app.find(re.compile("^Added the metric “.*<b>held"))


def check_and_share(app, folder):
    app.press_menu_item("Job Flows Menu", "Check Other Logs…")
    app.choose_file(write_events(folder / "new.csv", [(3, "submit run done"), (2, "submit lost")]))
    app.find(re.compile("^Checked jobs: 3 accepted, 0 reordered, 2 anomalous"))
    app.click(app.find("lost", "label", app.find("Deviations")))
    app.find("Not in the model: lost · 2 jobs")
    app.activate("win.undo")
    app.wait_until_gone(re.compile("^Checked jobs"))

    app.cli("dfa", "learn", "--site", "south", folder / "new.csv", "-o", folder / "south.json")
    app.press_menu_item("Job Flows Menu", "Merge Models of Other Sites…")
    app.choose_file(folder / "south.json")
    app.find("100% of 105 jobs")
    app.activate("win.undo")
    app.find("Only One Site")
    choose_overview(app, 0)


def append_stages(app, folder):
    later = write_events(folder / "later.csv", [(70, "done archived")])
    app.cli("dfa", "learn", later, "-o", folder / "later.json")
    app.press_menu_item("Job Flows Menu", "Append a Model of Later Stages…")
    app.choose_file(folder / "later.json")
    app.find(re.compile("^The merged models do not join at 2 steps"))
    app.fill("Filter the Table", "archived")
    choose_transition(app, "archived")
    app.find(re.compile("^archived · 70 jobs"))
    app.fill("Filter the Table", "")

    app.press_menu_item("Job Flows Menu", "Merged Models…")
    app.find("Later Stages")
    app.assert_controls_are_named()
    app.press("Remove “later.json”")
    app.find("No Merged Models")
    app.key("Escape")
    app.find("Only One Site")
    choose_overview(app, 0)


def use_submenu(app):
    """The keyboard must still work afterwards."""
    app.open_menu("Job Flows Menu")
    app.press("Learning", "menu item")
    app.press(app.find("Try All Pairs of States"))
    app.wait_until_gone(None, "menu")
    app.find_focus("Job Flows Menu")
    app.key("ctrl+z")
    app.wait(lambda: app.find("Redo", "button").has_state("sensitive"), "the undo")


def edit(app):
    learnt = app.find(re.compile(r"^5 states · \d+ bits")).name
    choose_transition(app, "<b>held")
    app.press_menu_item("Edit Selection", "Merge State With…")
    app.click(app.find("run", "label", app.find("Transitions")))
    app.press("Merge")
    app.find(re.compile(r"^4 states · \d+ bits \([+-]\d+\)$"))
    app.activate("win.undo")
    app.find(re.compile("^" + learnt.split(" (")[0]))

    choose_transition(app, "submit")
    app.key("Delete")
    app.find("Every path takes this step, so it cannot be removed")
    app.key("F2")
    app.fill("Name", "Waiting <here>")
    app.press("Rename")
    app.find("Waiting <here>", "label")

    choose_transition(app, "<b>held")
    app.key("Delete")
    app.find(re.compile("^4 states"))


with Plumbline() as app:
    app.activate("win.open-example")
    app.find(re.compile(r"metrics · \d+ invariants$"))
    app.show_view("flows")
    explore_example(app)

    app.press_menu_item("Job Flows Menu", "Export for Another Site…")
    app.choose_file(app.home / "shared.json")
    app.wait((app.home / "shared.json").exists, "the shared model")
    shared = (app.home / "shared.json").read_text()
    assert len(json.loads(shared)["sources"]) == 2
    assert "user:" not in shared and "private" not in shared

with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    events = write_events(folder / "events.csv", [(70, "submit run done"), (25, "submit run crash"),
                                                  (5, "submit <b>held removed")])
    with Plumbline(events) as app:
        explore(app)
        check_and_share(app, folder)
        append_stages(app, folder)
        edit(app)
        use_submenu(app)
        app.save_as(folder / "edited.plumb")
        app.quit()

        app.start(folder / "edited.plumb")
        app.find(re.compile(r"\d+ metrics? · |states · "))
        app.show_view("flows")
        app.find(re.compile("^4 states"))
        app.find("Waiting <here>", "label")
