"""Sets `sample plot map` beside scikit-learn's t-SNE of the same states: time, and trustworthiness.

Run it after `make build`, with a Python that has PyTorch, safetensors and scikit-learn. Our time is the whole
command's, the inventing of the words included; scikit-learn's is that of its layout alone.
"""

import argparse
import json
import statistics
import subprocess
import time
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import load_file
from sklearn.manifold import TSNE, trustworthiness
from torch import Tensor, nn

ROOT = Path(__file__).resolve().parent.parent
NEIGHBOURS = 10


def final_states(model: Path, words: list[str]) -> Tensor:
    """The top layer's state after each word, at unit length, worked out apart from wugsmith."""
    with safe_open(model, "pt") as file:
        tokens = {letter: i for i, letter in enumerate(json.loads(file.metadata()["alphabet"]))}
    tensors = load_file(model)
    embedding = tensors["embedding.weight"]
    weights = {name.removeprefix("lstm."): tensor for name, tensor in tensors.items() if name.startswith("lstm.")}
    lstm = nn.LSTM(embedding.shape[1], weights["weight_hh_l0"].shape[1], len(weights) // 4)
    lstm.load_state_dict(weights)
    inputs = [embedding[[0, *(tokens[letter] for letter in word)]] for word in words]
    with torch.inference_mode():
        _, (hidden, _) = lstm(nn.utils.rnn.pack_sequence(inputs, enforce_sorted=False))
    return nn.functional.normalize(hidden[-1])


def compare(model: Path, count: int, seed: int) -> tuple[float, float, float, float]:
    """Our seconds and trustworthiness, then scikit-learn's."""
    flags = [f"--model={model}", f"--count={count}", f"--seed={seed}", "--format=json"]
    start = time.perf_counter()
    output = subprocess.check_output([str(ROOT / "bin" / "sample"), "plot", "map", *flags])
    our_time = time.perf_counter() - start
    places = json.loads(output)
    ours = torch.tensor([[place["x"], place["y"]] for place in places]).numpy()
    states = final_states(model, [place["word"] for place in places]).numpy()

    start = time.perf_counter()
    theirs = TSNE(n_jobs=-1, random_state=seed).fit_transform(states)
    their_time = time.perf_counter() - start
    our_trust, their_trust = (trustworthiness(states, layout, n_neighbors=NEIGHBOURS) for layout in (ours, theirs))
    return our_time, our_trust, their_time, their_trust


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path, default=ROOT / "checkpoints" / "english.safetensors")
    parser.add_argument("--words", type=int, default=5000)
    parser.add_argument("--rounds", type=int, default=3, help="each takes other words; the medians are printed")
    args = parser.parse_args()
    rounds = [compare(args.model, args.words, seed) for seed in range(args.rounds)]
    our_time, our_trust, their_time, their_trust = map(statistics.median, zip(*rounds, strict=True))
    print(f"wugsmith      {our_time:6.2f} s  trustworthiness {our_trust:.4f}")
    print(f"scikit-learn  {their_time:6.2f} s  trustworthiness {their_trust:.4f}")
    print(f"{their_time / our_time:.1f} times as fast, with a difference of {our_trust - their_trust:+.4f}")


if __name__ == "__main__":
    main()
