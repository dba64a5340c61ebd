import gzip
import os

import pytest
from click.testing import CliRunner

from kgbuild.cli import kgbuild
from kgbuild.core.errors import KgbuildError
from kgbuild.pipeline.api import SAMPLE
from kgbuild.pipeline.settings import Input, Settings

REPORT_IMPORTS = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"


def printed(*arguments):
    run = CliRunner().invoke(kgbuild, list(map(str, arguments)), catch_exceptions=False)
    assert run.exit_code == 0, run.output
    return run.stdout


def test_help_and_a_query_load_nothing_heavy(demo, command):
    for arguments in (["--help"], ["query", demo.directory, "statistics"]):
        run = command(*arguments, before=REPORT_IMPORTS)
        assert run.returncode == 0
        assert not {"numba", "sklearn", "jieba", "numpy", "pyarrow", "rdflib"} & set(run.stderr.split())


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["build"], "nothing to build"),
        (["build", "--wiki", "en=absent.xml"], "absent.xml: no such file"),
        (["build", "--wiki", "empty.xml"], "LANG=PATH"),
        (["build", "--wiki", "en=empty.xml"], "empty.xml"),
        (["build", "--taxonomy", f"en={SAMPLE / 'en.xml'}"], "en.xml"),
        (["build", "--wiki", f"en={SAMPLE / 'en.xml'}", "--seeds", "empty.xml"], "two wikis"),
        (["query", ".", "statistics"], "no build here"),
    ],
)
def test_bad_input_is_one_line_and_writes_no_graph(command, tmp_path, arguments, said):
    (tmp_path / "empty.xml").touch()
    run = command(*arguments, cwd=tmp_path)
    assert run.returncode == 1
    assert "Traceback" not in run.stderr
    assert said in run.stderr.splitlines()[-1]
    assert not (tmp_path / "output" / "graph.ttl").exists()


def test_chinese_is_printed_in_an_ascii_locale(demo, command):
    ascii_locale = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "北京" in command("explain", demo.directory, "北京市", env=ascii_locale).stdout


def test_explain_gives_a_reason_for_an_edge_and_evidence_for_a_match(demo):
    edge = next(row for row in demo.table("isa").to_pylist() if row["relation"] == "none")
    verdict, reason, *_ = printed("explain", demo.directory, edge["child"], edge["parent"]).splitlines()
    assert "rejected" in verdict
    assert reason.strip()
    pair = next(row for row in demo.table("matches").to_pylist() if row["asserted"] and row["origin"] == "found")
    verdict, *evidence = printed("explain", demo.directory, pair["right"], pair["left"]).splitlines()
    assert ": asserted" in verdict
    assert len(evidence) > 1


def test_explain_follows_a_chain_and_suggests_names(demo):
    assert "chain" in demo.explain("tiger", "Category:Animals")
    with pytest.raises(KgbuildError, match="nearest: Tiger"):
        demo.explain("Tigger")


def test_export_prints_or_writes_a_compressed_file(demo, tmp_path):
    table = printed("export", demo.directory, "--table", "matches")
    printed("export", demo.directory, "--table", "matches", "--to", tmp_path / "matches.tsv.gz")
    assert table.startswith("kind\tleft\tright\tscore\tasserted\torigin\n")
    assert gzip.decompress((tmp_path / "matches.tsv.gz").read_bytes()).decode() == table


def test_flags_overrule_a_settings_file_whose_paths_are_relative_to_it(tmp_path):
    (tmp_path / "kgbuild.toml").write_text('top = 3\nseed = 1\n[wiki]\nZH = ["a.xml"]\n')
    settings = Settings.of(tmp_path / "kgbuild.toml", seed=2)
    assert (settings.wiki, settings.top, settings.seed) == ((Input("zh", tmp_path / "a.xml"),), 3, 2)


@pytest.mark.parametrize(("text", "said"), [("wikis = []", "use wiki"), ("top = 0", "from 1"), ("top =", "line 1")])
def test_a_mistake_in_the_settings_file_is_named(tmp_path, text, said):
    (tmp_path / "kgbuild.toml").write_text(text + "\n")
    with pytest.raises(KgbuildError, match=f"kgbuild.toml.*{said}"):
        Settings.of(tmp_path / "kgbuild.toml")
