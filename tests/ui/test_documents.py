"""No work is lost: not by closing, a crash, a full disk, or another program's change."""

import re
import resource

from fixtures import write_metrics
from harness import Plumbline

LEARNT = re.compile("^7 metrics · ")


def rename_metric(app, name):
    app.press("Edit Metric")
    app.fill("Display Name", name)
    app.press("Apply")
    app.find(name, "list item")
    app.wait_until_gone("Apply")


def find_autosaves(app):
    return list(app.home.glob(".local/state/plumbline/autosave/*/project.plumb"))


with Plumbline() as app:
    project = app.home / "a <b>.plumb"

    app.activate("app.preferences")
    app.click("Review Before Importing", "check box")
    app.assert_controls_are_named()
    app.key("Escape")
    app.wait_until_gone("Review Before Importing")

    app.activate("win.open")
    app.choose_file(write_metrics(app.home / "metrics.csv"))
    app.find(LEARNT)
    app.activate("win.undo")
    app.find("Welcome to Plumbline")
    app.activate("win.redo")
    app.find(LEARNT)

    app.wait(lambda: find_autosaves(app), "an autosave")
    app.kill()
    app.start()
    app.press("Recover")
    app.find("metrics", "window")
    app.find(LEARNT)

    app.activate("app.quit")
    app.press("Cancel")
    app.wait_until_gone("Save Changes?")
    app.save_as(project)
    app.wait(lambda: not find_autosaves(app), "the autosave to go")

    rename_metric(app, "recovered")
    app.wait(lambda: [path for path in find_autosaves(app) if path.with_name("file-tag").exists()])
    app.kill()
    app.start()
    app.press("Recover")
    app.find("recovered", "list item")
    app.activate("win.save")
    app.find("Saved “a <b>”")
    assert b"recovered" in project.read_bytes()

    # A limit on the size of files fails a write just as a full disk does.
    saved = project.read_bytes()
    limit = resource.prlimit(app.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(app.process.pid, resource.RLIMIT_FSIZE, (len(saved) // 2, limit[1]))
    app.activate("win.save")
    app.find("Could Not Save")
    assert project.read_bytes() == saved and len(list(app.home.glob("*.plumb*"))) == 1
    resource.prlimit(app.process.pid, resource.RLIMIT_FSIZE, limit)
    app.key("Escape")
    app.wait_until_gone("Could Not Save")

    theirs = project.read_bytes()[:200]
    project.write_bytes(theirs)
    rename_metric(app, "mine")
    app.activate("win.save")
    app.find("File Has Changed")
    assert project.read_bytes() == theirs
    app.press("Replace")
    app.wait_until_gone("Unsaved Changes")

    rename_metric(app, "kept on closing")
    app.activate("app.quit")
    app.press("Save")
    app.wait(lambda: app.process.poll() == 0, "the program to end")
    assert not find_autosaves(app)

    damaged = app.home / "damaged.plumb"
    damaged.write_bytes(theirs)
    app.start(damaged)
    app.find("Could Not Open the Project")
    app.key("Escape")
    app.wait_until_gone("Could Not Open the Project")
    app.click(project.name, "list item")
    app.find("kept on closing", "list item")

    app.activate("win.open-example")
    app.find("Example", "window")
    app.find("a <b>", "window")

    rename_metric(app, "discarded under a dialog")
    app.press("Summary")
    app.find("Subnets")
