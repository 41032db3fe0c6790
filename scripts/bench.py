"""Times bin/train and bin/sample beside PyTorch, taking turns, and prints a table of ratios.

Our commands are timed as whole processes. Run it with `make bench`, on a quiet machine.
"""

import argparse
import math
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DICTIONARY = Path("/usr/share/dict/american-english-insane")
TRAINING_SECONDS = 10
AVX2_ONLY = {
    "WUGSMITH_KERNEL": "avx2",
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "ATEN_CPU_CAPABILITY": "avx2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
}


@dataclass(frozen=True)
class Case:
    job: str
    width: int
    words: int = 0  # to score or sample
    layers: int = 2
    batch: int = 50
    letters: int = 26
    avx2: bool = False
    invented: bool = False  # words to score, which share fewer prefixes than real ones

    @property
    def name(self) -> str:
        notes = {
            f"{self.words:,} {'invented ' * self.invented}words": self.words > 0,
            f"batch {self.batch}": self.batch != 50,
            f"{self.letters:,} letters": self.letters != 26,
            "AVX2": self.avx2,
        }
        return ", ".join([f"{self.job} {self.layers}x{self.width}", *(note for note in notes if notes[note])])

    @property
    def env(self) -> dict[str, str]:
        return {**os.environ, **(AVX2_ONLY if self.avx2 else {})}


def headline(avx2: bool) -> list[Case]:
    sizes = ((256, 250_000, 100_000), (1024, 25_000, 20_000))
    return [
        *(Case("train", width, avx2=avx2) for width in (128, 256, 1024)),
        *(Case("score", width, words, avx2=avx2) for width, words, _ in sizes),
        *(Case("sample", width, words, avx2=avx2) for width, _, words in sizes),
    ]


SUITES = {
    "headline": headline(avx2=False),
    "avx2": headline(avx2=True),
    "shapes": [
        *(Case("train", width) for width in (100, 384, 2048)),
        *(Case("train", 256, layers=layers) for layers in (1, 3)),
        *(Case("train", 256, batch=batch) for batch in (8, 512)),
        Case("train", 256, letters=3000),
        *(Case("score", width, words) for width, words in ((100, 50_000), (384, 50_000), (2048, 5_000))),
        *(Case("sample", width, words) for width, words in ((100, 50_000), (384, 50_000), (2048, 5_000))),
        *(Case("score", width, words, invented=True) for width, words in ((256, 250_000), (1024, 25_000))),
        Case("score", 256, 50_000, letters=3000, invented=True),
        Case("sample", 256, 50_000, letters=3000),
    ],
}


def run(case: Case, *command: object, stdin: str = "") -> tuple[str, float]:
    """Returns a command's output and its seconds."""
    start = time.perf_counter()
    done = subprocess.run(
        [str(word) for word in command], input=stdin, env=case.env, capture_output=True, text=True, check=False
    )
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout, time.perf_counter() - start


class Bench:
    def __init__(self, training_list: Path, dictionary: Path, folder: Path) -> None:
        self.training_list, self.dictionary, self.folder = training_list, dictionary, folder

    def list_for(self, case: Case) -> Path:
        """A large alphabet comes from writing each pair of letters as one Han character, in one of five ways."""
        if case.letters == 26:
            return self.training_list
        rng, path = random.Random(1), self.folder / "large-alphabet.txt"
        with path.open("w", encoding="utf-8") as out:
            for word in self.training_list.read_text(encoding="utf-8").split():
                codes = (26 * ord(a) + ord(b) + 676 * rng.randrange(5) for a, b in zip(word, word[1:] + "a"))
                print("".join(chr(0x4E00 + code % case.letters) for code in codes), file=out)
        return path

    def model_for(self, case: Case) -> Path:
        return self.folder / f"{case.layers}x{case.width}-{case.letters}.safetensors"

    def train(self, case: Case, epochs: int) -> tuple[float, float]:
        """Returns the characters that were learned, and the seconds."""
        words = self.list_for(case)
        shape = ["--layers", case.layers, "--width", case.width, "--batch", case.batch, "--seq", 15]
        start = [ROOT / "bin/train", words, "--out", self.model_for(case), "--force"]
        _, seconds = run(case, *start, *shape, "--epochs", epochs)
        listed = words.read_text(encoding="utf-8").split()
        learned = 1 - min(0.05, 500 / len(listed))  # the rest is held out
        return epochs * learned * sum(len(word) + 1 for word in listed), seconds

    def sample(self, case: Case, *flags: object, stdin: str = "") -> tuple[str, float]:
        if not self.model_for(case).exists():
            self.train(case, 1)
        embedded = (case.layers, case.width, case.letters) == (2, 256, 26)
        model = "english" if embedded else self.model_for(case)
        return run(case, ROOT / "bin/sample", *flags, "--model", model, "--seed", 1, stdin=stdin)

    def ours(self, case: Case, pytorch_rate: float) -> float:
        if case.job == "train":
            guess = TRAINING_SECONDS * 2.5 * pytorch_rate / len(self.list_for(case).read_text(encoding="utf-8"))
            epochs = math.ceil(guess)
            while (result := self.train(case, epochs))[1] < TRAINING_SECONDS:
                epochs = math.ceil(1.1 * epochs * TRAINING_SECONDS / result[1])
            return result[0] / result[1]
        if case.job == "score":
            return case.words / self.sample(case, "score", stdin=self.to_score(case).read_text(encoding="utf-8"))[1]
        text, seconds = self.sample(case, "-n", case.words)
        return len(text) / seconds

    def to_score(self, case: Case) -> Path:
        """Distinct words in random order: from the shortest list of real ones that has enough, or else invented."""
        path = self.folder / f"score-{case.words}-{case.letters}-{case.invented}.txt"
        if case.invented and not path.exists():
            source = Case("sample", 256, letters=case.letters)
            path.write_text(self.sample(source, "-n", case.words)[0], encoding="utf-8")
        elif not path.exists():
            for real in (self.training_list, self.dictionary):
                words = re.findall(r"^[a-z]+$", real.read_text(encoding="utf-8"), re.MULTILINE)
                if len(words) >= case.words:
                    break
            path.write_text("\n".join(random.Random(1).sample(words, case.words)), encoding="utf-8")
        return path

    def pytorch(self, case: Case) -> float:
        flags = ["--width", case.width, "--layers", case.layers, "--batch", case.batch, "--seq", 15]
        flags += ["--letters", case.letters + 1, *(["--float32"] if case.avx2 else [])]
        if case.job == "score":
            flags += ["--words", self.to_score(case)]
        return float(run(case, sys.executable, ROOT / "scripts/pytorch_lstm.py", case.job, *flags)[0])

    def row(self, case: Case, rounds: int) -> str:
        theirs: list[float] = []
        ours: list[float] = []
        for _ in range(rounds):
            theirs.append(self.pytorch(case))
            ours.append(self.ours(case, theirs[-1]))
        ratios = [a / b for a, b in zip(ours, theirs)]
        median: Callable[[list[float]], float] = statistics.median
        spread = f" ({min(ratios):.2f} to {max(ratios):.2f})" if rounds > 1 else ""
        unit = "words/s" if case.job == "score" else "chars/s"
        return f"| {case.name} | {median(ours):,.0f} {unit} | {median(theirs):,.0f} | {median(ratios):.2f}{spread} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", default=["headline"], help=f"any of {', '.join(SUITES)}")
    parser.add_argument("--list", type=Path, default=ROOT / "data/english.txt", help="words of a to z to train on")
    parser.add_argument("--dictionary", type=Path, default=DICTIONARY, help="250,000 or more real words to score")
    parser.add_argument("--only", default="", help="a pattern that the names of cases must hold")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    if not args.dictionary.exists():
        parser.error(f"{args.dictionary} is missing; install Debian's wamerican-insane, or give --dictionary")
    print("| work | wugsmith | PyTorch | ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(args.list, args.dictionary, Path(folder))
        for case in (case for suite in args.suites for case in SUITES[suite] if re.search(args.only, case.name)):
            print(bench.row(case, args.rounds), flush=True)


if __name__ == "__main__":
    main()
