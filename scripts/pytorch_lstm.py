"""wugsmith's network in PyTorch, at its fastest. Prints one rate; bench.py calls it.

PyTorch gets every advantage: the faster of float32 and bfloat16, fused LSTM and AdamW kernels, an allocator that
keeps its pages, the median of warm steps, and no start-up, loading, padding, dropout, validation or saving.
"""

import argparse
import collections
import ctypes
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn

EMBEDDING = 32
IN_FLIGHT = 512  # words at a time, when scoring and sampling
WORD_LENGTH = 9  # a sampled word, with its end
SECONDS = 1.5  # of timing for each type


class Network(nn.Module):
    def __init__(self, letters: int, width: int, layers: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(letters, EMBEDDING)
        self.lstm = nn.LSTM(EMBEDDING, width, layers)
        self.output = nn.Linear(width, letters)

    def forward(
        self, tokens: Tensor, dtype: torch.dtype, state: tuple[Tensor, Tensor] | None = None
    ) -> tuple[Tensor, tuple[Tensor, Tensor]]:
        hidden, after = self.lstm(self.embedding(tokens).to(dtype), state)
        return self.output(hidden).float(), after


def seconds(work: Callable[[], None]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def typical_seconds(work: Callable[[], None]) -> float:
    work()
    times: list[float] = []
    while sum(times) < SECONDS or len(times) < 3:
        times.append(seconds(work))
    return statistics.median(times)


def train(args: argparse.Namespace, dtype: torch.dtype) -> float:
    """Characters a second."""
    network = Network(args.letters, args.width, args.layers)
    solver = torch.optim.AdamW(network.parameters(), fused=True)

    def step() -> None:
        text = torch.randint(args.letters, (args.seq + 1, args.batch))
        with torch.autocast("cpu", enabled=dtype == torch.bfloat16):
            logits, _ = network(text[:-1], dtype)
        solver.zero_grad()
        nn.functional.cross_entropy(logits.view(-1, args.letters), text[1:].view(-1)).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        solver.step()

    return int(args.batch * args.seq) / typical_seconds(step)


def score(args: argparse.Namespace, dtype: torch.dtype) -> float:
    """Words a second, in batches of one length."""
    words = Path(args.words).read_text(encoding="utf-8").split()
    tokens = {letter: i for i, letter in enumerate(sorted(set("".join(words))), 1)}
    network = Network(len(tokens) + 1, args.width, args.layers).to(dtype).requires_grad_(False)

    def score_all(some: list[str]) -> None:
        by_length = collections.defaultdict(list)
        for word in some:
            by_length[len(word)].append([0, *map(tokens.__getitem__, word), 0])
        for rows in by_length.values():
            for batch in torch.tensor(rows).split(IN_FLIGHT):
                logits, _ = network(batch.T[:-1], dtype)
                logits.log_softmax(-1).gather(2, batch.T[1:, :, None]).sum(0).tolist()

    with torch.inference_mode():
        score_all(words[:IN_FLIGHT])
        return len(words) / seconds(lambda: score_all(words))


def sample(args: argparse.Namespace, dtype: torch.dtype) -> float:
    """Characters a second, every draw counted."""
    network = Network(args.letters, args.width, args.layers).to(dtype)

    def draw() -> None:
        tokens, state = torch.zeros(IN_FLIGHT, dtype=torch.long), None
        for _ in range(WORD_LENGTH):
            logits, state = network(tokens[None], dtype, state)
            tokens = torch.multinomial(logits[0].softmax(-1), 1)[:, 0]

    with torch.inference_mode():
        return IN_FLIGHT * WORD_LENGTH / typical_seconds(draw)


def main() -> None:
    jobs = {"train": train, "score": score, "sample": sample}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    for flag in ("width", "layers", "batch", "seq", "letters"):
        parser.add_argument(f"--{flag}", type=int, required=True)
    parser.add_argument("--words", help="the list to score")
    parser.add_argument("--float32", action="store_true", help="skip bfloat16, which crawls without its instructions")
    args = parser.parse_args()
    if sys.platform == "linux":
        m_trim_threshold, m_mmap_max = -1, -4
        ctypes.CDLL(None).mallopt(m_trim_threshold, 2**31 - 1)
        ctypes.CDLL(None).mallopt(m_mmap_max, 0)
    types = [torch.float32] if args.float32 else [torch.float32, torch.bfloat16]
    print(max(jobs[args.job](args, dtype) for dtype in types))


if __name__ == "__main__":
    main()
