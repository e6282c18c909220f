"""What the desktop is told about the application is valid, and true."""

import re
import shutil
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from harness import APP_ID, PROGRAM, SOURCE
from programs import run

DATA = SOURCE / "data"
BUILT = PROGRAM.parents[1] / "data"
MALLARD = "{http://projectmallard.org/1.0/}"


def check_launcher():
    assert run("desktop-file-validate", BUILT / f"{APP_ID}.desktop") == ""
    run("glib-compile-schemas", "--strict", "--dry-run", DATA)


def check_metainfo():
    metainfo = BUILT / f"{APP_ID}.metainfo.xml"
    run("appstreamcli", "validate", "--no-net", metainfo)
    release = ElementTree.parse(metainfo).find("releases/release")
    assert run(PROGRAM, "--version").split() == ["plumbline", release.get("version")]


def check_screenshots_are_shown():
    taken = {path.relative_to(SOURCE).as_posix() for path in DATA.glob("screenshots/*.png")}
    images = ElementTree.parse(BUILT / f"{APP_ID}.metainfo.xml").iterfind("screenshots/*/image")
    assert {image.text.split("/main/")[1] for image in images} == taken
    assert set(re.findall(r"data/screenshots/\w+.png", (SOURCE / "README.md").read_text())) == taken


def check_project_is_known_by_its_content(folder):
    (folder / "mime/packages").mkdir(parents=True)
    shutil.copy(DATA / f"{APP_ID}.xml", folder / "mime/packages")
    run("update-mime-database", folder / "mime")
    run(PROGRAM.with_name("plumbline-cli"), "learn", DATA / "examples/shop-normal.csv.xz", "-o",
        folder / "nameless")
    assert "application/x-plumbline-project" in run(
        "gio", "info", "-a", "standard::content-type", folder / "nameless",
        XDG_DATA_HOME=str(folder))


def check_every_icon_exists():
    icons = {path.stem for path in DATA.glob("icons/scalable/*/*.svg")
             if ElementTree.parse(path).getroot().get("viewBox")}
    assert {APP_ID, f"{APP_ID}-symbolic"} <= icons
    for path in [*DATA.glob("ui/**/*.ui"), *SOURCE.glob("src/ui/**/*.c")]:
        assert set(re.findall(r"plumb-[a-z-]+-symbolic", path.read_text())) <= icons, path


def check_help_has_no_broken_link():
    pages = {path.stem: ElementTree.parse(path).getroot() for path in SOURCE.glob("help/C/*.page")}
    for name, page in pages.items():
        assert page.get("id") == name
        assert name == "index" or page.find(f"{MALLARD}info/{MALLARD}link") is not None, name
        for link in page.iterfind(".//*[@xref]"):
            assert link.get("xref").split("#")[0] in {*pages, ""}, (name, link.attrib)


check_launcher()
check_metainfo()
check_screenshots_are_shown()
with tempfile.TemporaryDirectory() as scratch:
    check_project_is_known_by_its_content(Path(scratch))
check_every_icon_exists()
check_help_has_no_broken_link()
