import subprocess
import sys

import pytest

import kgbuild


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The shipped sample, built once. Tests must not change its folder."""
    return kgbuild.demo(tmp_path_factory.mktemp("demo"))


@pytest.fixture(scope="session")
def command():
    """Run kgbuild in a process of its own, after any Python in `before`."""

    def run(*arguments, before="", **options):
        program = f"{before}\nfrom kgbuild.cli import main\nmain()"
        line = [sys.executable, "-c", program, *map(str, arguments)]
        return subprocess.run(line, capture_output=True, encoding="utf-8", check=False, **options)

    return run
