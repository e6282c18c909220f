"""Uses every part of the installation that PLUMBLINE is in. build-aux/check-install runs it."""

import re

from harness import APP_ID, PROGRAM, SOURCE, Plumbline
from programs import run

PREFIX = PROGRAM.parents[1]
SHARE = PREFIX / "share"


def check_files():
    for name in (f"applications/{APP_ID}.desktop", f"metainfo/{APP_ID}.metainfo.xml",
                 f"mime/packages/{APP_ID}.xml", f"icons/hicolor/scalable/apps/{APP_ID}.svg",
                 f"icons/hicolor/symbolic/apps/{APP_ID}-symbolic.svg", "man/man1/plumbline.1",
                 "man/man1/plumbline-cli.1", "bash-completion/completions/plumbline-cli"):
        assert (SHARE / name).stat().st_size > 0, name
    assert "threshold" in (SHARE / "man/man1/plumbline-cli.1").read_text()


def use_window(app):
    app.click("Explore the Example", "list item")
    app.find(re.compile(r"^\d+ metrics · \d\d+ invariants$"))
    app.show_view("network")
    app.find(re.compile(r"related metrics · \d+ subnets"))
    app.save_as(app.home / "shop.plumb")
    assert "shop.plumb" in (app.home / ".config/glib-2.0/settings/keyfile").read_text()


def ask_for_help(app):
    """A launcher that only notes its argument stands in for the help viewer."""
    asked = app.home / "asked"
    applications = app.home / ".local/share/applications"
    applications.mkdir(parents=True, exist_ok=True)
    (applications / "viewer.desktop").write_text(
        f"[Desktop Entry]\nType=Application\nName=Viewer\nExec=ln -s %u {asked}\n")
    (applications / "mimeapps.list").write_text(
        "[Default Applications]\nx-scheme-handler/ghelp=viewer.desktop\n")

    app.quit()
    app.start(app.home / "shop.plumb")
    app.key("F1")
    app.wait(asked.is_symlink, "the help")
    folder, page = str(asked.readlink()).removeprefix("ghelp:").split("?")
    assert folder == str(SHARE / "help/C/plumbline"), folder
    assert (SHARE / f"help/C/plumbline/{page}.page").is_file(), page


def use_command_line(app):
    """Drawing a model takes both helper programs."""
    model, picture = app.home / "model.json", app.home / "model.png"
    assert "nginx_http_requests_total" in app.cli("plan", app.home / "shop.plumb", "--set",
                                                  "frontend_requests*=3x", "--csv")
    app.cli("dfa", "learn", SOURCE / "data/examples/generated-north-head-pbs.xz", "-o", model)
    app.cli("dfa", "draw", model, "-o", picture)
    assert picture.read_bytes().startswith(b"\x89PNG")


def check_translations(folder):
    """Gettext translates in any locale but C, and LANGUAGE then chooses the language."""
    def read_help(language):
        return run(PREFIX / "bin/plumbline-cli", "--help", LOCPATH=str(folder),
                   LC_ALL="en_US.UTF-8", LANGUAGE=language)

    run("localedef", "-i", "en_US", "-f", "UTF-8", folder / "en_US.UTF-8")
    for language in re.sub("#.*", "", (SOURCE / "po/LINGUAS").read_text()).split():
        assert read_help(language) != read_help("en"), language


check_files()
with Plumbline() as app:
    use_window(app)
    ask_for_help(app)
    use_command_line(app)
    check_translations(app.home)
