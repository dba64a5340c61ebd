"""What each round of boosting does to is-a, on a generated pair and on a model-labelled sample of ArchWiki."""

import argparse
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import kgbuild
from kgbuild.cli.printing import print_table
from kgbuild.core.workers import Workers
from kgbuild.pipeline.experiments import Experiments
from kgbuild.sources.labels import read_labels


def by_round(name, folder, reference, output, preset):
    wikis = {language: folder / language for language in ("zh", "en")}
    result = kgbuild.build(wiki=wikis, seeds=folder / "seeds.tsv", preset=preset, output=output)
    experiments, labels = Experiments(result.directory, result.build, Workers()), read_labels(reference)
    for hold_out in (False, True):
        rounds = {}
        for row in experiments.rounds(labels, hold_out):
            start = {"data": name, "preset": preset, "held_out": hold_out, "round": row["round"]}
            rounds.setdefault(row["round"], start)[f"mcc_{row['language']}_{row['kind']}"] = row["mcc"]
        yield from rounds.values()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    options = parser.parse_args()
    with TemporaryDirectory() as temporary:
        pair, output = Path(temporary, "pair"), Path(temporary, "build")
        subprocess.run([sys.executable, "-m", "benchmarks.generate", "--seed", "1", "--to", pair], check=True)
        # A tenth of the planted truth, so that holding it out leaves edges to learn from.
        header, *lines = (pair / "gold-isa.tsv").read_text(encoding="utf-8").splitlines()
        sample = [line for at, line in enumerate(lines) if at % 10 == 0]
        (pair / "sample.tsv").write_text("\n".join([header, *sample]), encoding="utf-8")
        sets = {
            "generated": (pair, pair / "sample.tsv"),
            "ArchWiki": (options.data / "wikis/archwiki", Path(__file__).parent / "data/archwiki-isa.tsv"),
        }
        print_table(
            [
                row
                for name in sets
                for preset in ("default", "paper")
                for row in by_round(name, *sets[name], output, preset)
            ]
        )


if __name__ == "__main__":
    main()
