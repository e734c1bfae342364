"""Fixtures shared by all tests."""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

import pytest


def pytest_configure():
    # A shell starts a background job with Ctrl-C ignored, and child processes would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=sys.platform == "win32")
def skip_without_symbolic_links(tmp_path_factory):
    """Windows makes them only for privileged users, and Wine 8 only pretends to."""
    link = tmp_path_factory.mktemp("links") / "link"
    with suppress(OSError):
        link.symlink_to(__file__)
    with pytest.MonkeyPatch.context() as patch:
        if not link.is_symlink():
            patch.setattr(os, "symlink", lambda *_, **__: pytest.skip("needs symbolic links"))
        yield


@pytest.fixture(scope="session")
def shared_data() -> Path:
    """The folder of third-party reference data, which is kept outside the repository."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip(f"no reference data in {folder}")
    return folder
