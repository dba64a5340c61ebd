import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


@pytest.fixture
def in_a_folder_with_the_demo(demo, tmp_path, monkeypatch):
    shutil.copytree(demo.directory, tmp_path / "output")
    monkeypatch.chdir(tmp_path)


def test_the_command_reference_is_current():
    generated = runpy.run_path(str(ROOT / "tests/cli/reference.py"))["reference"]()
    assert (ROOT / "docs/commands.md").read_text(encoding="utf-8") == generated


@pytest.mark.parametrize("example", blocks(ROOT / "docs/python-api.md", "python"), ids=lambda text: text.split()[3])
def test_the_python_examples_run(example, in_a_folder_with_the_demo, capsys):
    exec(example, {})
    assert capsys.readouterr().out


def test_the_readmes_commands_on_the_demo_run(in_a_folder_with_the_demo, command):
    lines = [line for block in blocks(ROOT / "README.md", "sh") for line in block.splitlines()]
    runnable = [line for line in lines if re.match(r"kgbuild (query|explain|check|export|review|publish) output", line)]
    assert len(runnable) > 3
    for line in runnable:
        run = command(*shlex.split(line, comments=True)[1:])
        assert (run.returncode, bool(run.stdout or "--to" in line)) == (0, True), run.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_commands_in_the_docs_use_only_real_options_and_links_lead_somewhere(page):
    from kgbuild.cli import kgbuild

    text = page.read_text(encoding="utf-8")
    for name, rest in re.findall(r"^kgbuild (\w+) ([^#|\n]*)", "".join(blocks(page, "sh")), re.MULTILINE):
        options = {flag for parameter in kgbuild.commands[name].params for flag in parameter.opts}
        assert set(re.findall(r"(?<= )--[a-z-]+", f" {rest}")) <= options
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", text):
        assert (page.parent / target).exists(), target
