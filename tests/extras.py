"""What some tests need beyond the README's test command: programs, and npm's packages.

Tests cannot find these by accident, since `hide` takes them off the PATH. A test that asks for one
here is skipped where it is missing, and fails if CI is set.
"""

import os
import shutil
import sys
from pathlib import Path

import pytest

# In the environment, so that pytest's workers inherit the PATH from before `hide`.
PATH = os.environ.setdefault("TESTS_EXTRAS_PATH", os.environ.get("PATH", ""))
_PACKAGES = Path(os.environ.get("TESTS_NODE_MODULES", Path(__file__).parents[1] / "node_modules"))


def hide():
    os.environ["PATH"] = str(Path(sys.executable).parent)


def require(found, missing):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)
    return found


def find_program(*names):
    return next(filter(None, (shutil.which(name, path=PATH) for name in names)), None)


def program(*names):
    return require(find_program(*names), f"{names[0]} is not on the PATH")


def package(name):
    require((_PACKAGES / name).is_dir(), f"{name} is not installed: run npm ci")
    return _PACKAGES / name
