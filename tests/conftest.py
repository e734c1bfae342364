"""Fixtures shared by all tests."""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import pytest


def pytest_configure():
    # A shell starts a background job with Ctrl-C ignored, and child processes would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """Windows makes symbolic links only for privileged users, and Wine 8 only pretends to."""
    symlink = os.symlink

    def link_or_skip(target, link, *options):
        with suppress(OSError):
            symlink(target, link, *options)
        if not Path(link).is_symlink():
            pytest.skip("needs symbolic links")

    with patch("os.symlink", link_or_skip if sys.platform == "win32" else symlink):
        return (yield)


@pytest.fixture(scope="session")
def shared_data() -> Path:
    """The folder of third-party reference data, which is kept outside the repository."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip(f"no reference data in {folder}")
    return folder
