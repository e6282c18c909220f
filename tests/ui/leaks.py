"""Tells Plumbline's leaks from those of the libraries, such as the ones in GTK's file dialog.

That takes whole stacks, and recording them makes a story several times as slow. So it is done only
if PLUMBLINE_LEAKS is set.
"""

from __future__ import annotations

import os
import re
from pathlib import Path

OWN_FRAME = re.compile(r" in \w+ \.\./src/.*plumb-")


def get_sanitizer_options(folder: Path) -> str:
    if "PLUMBLINE_LEAKS" not in os.environ:
        return "detect_leaks=0"
    return f"fast_unwind_on_malloc=0:malloc_context_size=16:exitcode=0:log_path={folder}/sanitizer"


def assert_none_are_ours(folder: Path) -> None:
    ours = [finding for log in folder.glob("sanitizer.*")
            for finding in log.read_text().split("\n\n") if OWN_FRAME.search(finding)]
    assert not ours, "\n\n".join(ours)
