import shlex
import sys
from pathlib import Path

import pytest


@pytest.fixture
def festival(tmp_path):
    """An executable that stands in for Festival."""
    if sys.platform == "win32":
        pytest.skip("Festival is run on a pseudo-terminal")
    binary = tmp_path / "festival"
    command = shlex.join([sys.executable, str(Path(__file__).with_name("mock_festival.py"))])
    binary.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    binary.chmod(0o755)
    return binary
