"""The Flatpak asks for little, pins what it downloads, and has every library of the build."""

import json
import re

from harness import APP_ID, SOURCE

PERMISSIONS = {"--device=dri", "--share=ipc", "--share=network", "--socket=fallback-x11",
               "--socket=wayland"}
IN_RUNTIME = {"cairo-pdf", "cairo-svg", "gio-unix-2.0", "glib-2.0", "gtk4", "json-glib-1.0",
              "libadwaita-1", "libarchive", "libpng", "libsecret-1", "libsoup-3.0", "libxml-2.0",
              "m", "pangocairo"}
MODULE_OF_LIBRARY = {"csv": "libcsv", "libgvc": "graphviz"}
PINS = {"archive": ("sha256", "[0-9a-f]{64}"), "git": ("commit", "[0-9a-f]{40}")}

manifest = json.loads((SOURCE / "flatpak" / f"{APP_ID}.json").read_text())
*libraries, application = manifest["modules"]


def check_identity():
    assert manifest["id"] == APP_ID
    assert f"\nExec={manifest['command']} " in (SOURCE / f"data/{APP_ID}.desktop.in").read_text()
    assert [(source["type"], source["path"]) for source in application["sources"]] == [
        ("dir", "..")]


def check_permissions():
    assert set(manifest["finish-args"]) == PERMISSIONS
    assert "build-args" not in json.dumps(manifest), "The build must not leave its sandbox"


def check_pins():
    for module in libraries:
        for source in module["sources"]:
            if source["type"] == "shell":
                continue
            key, pattern = PINS[source["type"]]
            assert re.fullmatch(pattern, source[key]), module["name"]
            assert source["url"].startswith("https://"), module["name"]


def check_modules_are_those_needed():
    needed = {name for path in SOURCE.glob("src/**/meson.build")
              for name in re.findall(r"\b(?:dependency|find_library)\('(.+?)'", path.read_text())}
    modules = {MODULE_OF_LIBRARY.get(name, name) for name in needed - IN_RUNTIME}
    assert modules == {module["name"] for module in libraries}, modules


check_identity()
check_permissions()
check_pins()
check_modules_are_those_needed()
