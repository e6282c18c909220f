"""A network of several hosts: opening its services, using its table, and changing its groups."""

import random
import re
import tempfile
from pathlib import Path

from harness import Plumbline


def write_hosts(path):
    """On each of three hosts, three metrics follow one load. Two more follow only each other,
    and the last two are one quantity."""
    noise = random.Random(1)
    names = [f'"{family}{{instance=""web{host}:{9000 + len(family)}"",'
             f'job=""web{host}"",rack_id=""r{host // 10}""}}"'
             for host in (9, 10, 11) for family in ("hits", "reads", "writes")]
    rows = [",".join([*names, "free", "used", "wait_p90", "wait_p99"])]
    for _ in range(300):
        loads = [noise.uniform(10, 90) for _ in range(4)]
        values = [load * factor + noise.random() / 9 for load in loads for factor in (1, 2, 3)]
        wait = noise.uniform(1, 2)
        rows.append(",".join(map(str, [*values[:-1], wait, 3 * wait + noise.random() / 99])))
    path.write_text("\n".join(rows))
    return path


def read_picture(app, project):
    app.cli("network", project, "-o", app.home / "map.pdf")
    return set(app.desktop.run("pdftotext", app.home / "map.pdf", "-").splitlines())


def open_service(app):
    app.find("3 services · 0 links", "label")
    graph = app.find("Network of Invariants")
    app.click(graph, x=0.04, y=0.04)
    app.wait(lambda: app.key("Left") or graph.description.endswith("3 invariants"), "a service")
    service = graph.description.split()[0]
    app.key("Return")
    app.find("3 related metrics · 1 subnet · 0 overlay invariants", "label")
    app.find(service, "label")
    app.press("All Services")
    app.find("3 services · 0 links", "label")

    app.press_menu_item("Group By", "Subnet")
    app.find(re.compile("^11 related metrics"), "label")
    app.click("Show 1 restatement", "check box")
    app.find(re.compile("^13 related metrics"), "label")
    app.activate("win.undo")
    app.find(re.compile("^11 related metrics"), "label")


def sort_and_copy(app):
    def list_hosts():
        rows = app.find_all(re.compile("^Invariant: (writes|reads|hits) "), None,
                            app.find("Invariants"))
        for row in rows:
            assert re.match(r"\w+{.*rack_id=", row.description), "The full name is missing"
        return [(row.name.split()[1], int(re.findall(r"\d+", row.name)[0]))
                for row in sorted(rows, key=lambda row: row.box[1])]

    title = app.find("Invariant", "label")
    app.click(title)
    app.wait(lambda: (hosts := list_hosts()) and hosts == sorted(hosts), "rising names")
    app.click(title, x=0.1)  # In the same place, it could count as a double click.
    app.wait(lambda: (hosts := list_hosts()) and hosts == sorted(hosts)[::-1], "falling names")

    app.press_menu_item("Network Menu", "Copy Table")
    app.find("Copied 10 rows")
    search = app.find("Search the Network", "entry")
    app.click(search)
    app.key("ctrl+v")
    app.wait(lambda: search.text.count("web10:") == 9, "the three invariants of a host")
    app.fill(search, "")


def regroup(app, project):
    graph = app.find("Network of Invariants")
    app.click(graph, x=0.04, y=0.04)
    app.key("Right")
    app.wait(lambda: "Represents" in graph.description, "a representative")
    app.wait(lambda: app.key("Right") or "Represents" not in graph.description, "a member")
    member = graph.description
    app.key("shift+F10")
    app.press("Make Representative", "menu item")
    app.wait_until_gone(None, "menu")

    app.press_menu_item("Network Menu", "Hide Lone Pairs")
    app.find("9 related metrics · 3 subnets · 0 overlay invariants")
    app.activate("win.undo")
    app.find("11 related metrics · 4 subnets · 0 overlay invariants")

    app.press_menu_item("Group By", "Host")
    app.press("Collapse Groups")
    app.save_as(project.with_stem("by-host"))
    assert {"web9", "web10", "web11", "No host"} <= read_picture(app, project.with_stem("by-host"))
    app.activate("win.undo")
    app.press("Collapse Subnets")
    app.press_menu_item("Group By", re.compile("^rack_*id$"))
    app.find("Collapse Groups", "button")
    app.save_as(project)
    assert {"r0", "r1", "No “rack_id”"} <= read_picture(app, project)

    app.cli("network", project, "-o", app.home / "map.dot")
    lines = (app.home / "map.dot").read_text().replace("\\", "").splitlines()
    assert any(member in line and "peripheries=2" in line for line in lines), (member, lines)


def show_network(app):
    app.find("13 metrics · 11 invariants", "label")
    app.show_view("network")


with tempfile.TemporaryDirectory() as folder:
    project = Path(folder) / "hosts.plumb"
    with Plumbline(write_hosts(Path(folder) / "hosts.csv")) as app:
        show_network(app)
        open_service(app)
        sort_and_copy(app)
        regroup(app, project)
        app.quit()

        app.start(project)
        show_network(app)
        app.find("Collapse Groups", "button")
