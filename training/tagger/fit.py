"""Fits a tagger: low-rank changes to some layers of the default embedding model, and a head on each token.

Usage: python training/tagger/fit.py EXAMPLES.json TAGGER.safetensors
"""

import json
import random
import sys
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel

# Lower layers stay as published, so each text passes them once. The last layer serves pooling, and is left out.
TUNED = range(5, 11)
# In the order in which a layer multiplies by them.
MATRICES = [
    "attention.self.query",
    "attention.self.key",
    "attention.self.value",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
]
RANK = 16
SMOOTHING = 0.02
UNLABELLED = -100


@dataclass
class Example:
    states: Tensor
    labels: Tensor


class LowRank(nn.Module):
    def __init__(self, base: nn.Linear) -> None:
        super().__init__()
        self.base = base
        self.down = nn.Parameter(torch.randn(base.in_features, RANK) / base.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(RANK, base.out_features))

    def forward(self, states: Tensor) -> Tensor:
        return self.base(states) + states @ self.down @ self.up


def through(layers: nn.ModuleList, states: Tensor, lengths: list[int]) -> Tensor:
    present = torch.arange(states.shape[1]) < torch.tensor(lengths)[:, None]
    for layer in layers:
        states = layer(states, present[:, None, None, :])
    return states


def batches_of_like_length(lengths: list[int], size: int = 32) -> list[list[int]]:
    order = sorted(range(len(lengths)), key=lambda index: lengths[index] + 3 * random.random())
    batches = [order[start : start + size] for start in range(0, len(order), size)]
    random.shuffle(batches)
    return batches


@torch.no_grad()
def through_lower_layers(model: nn.Module, texts: list[dict[str, list[int]]]) -> list[Example]:
    examples = []
    for batch in batches_of_like_length([len(text["ids"]) for text in texts]):
        ids = [torch.tensor(texts[index]["ids"]) for index in batch]
        lengths = [len(row) for row in ids]
        embedded = model.embeddings(pad_sequence(ids, batch_first=True))
        states = through(model.encoder.layer[: TUNED.start], embedded, lengths)
        for index, row, length in zip(batch, states, lengths, strict=True):
            examples.append(Example(row[:length].clone(), torch.tensor(texts[index]["labels"])))
    return examples


def add_changes(model: nn.Module) -> dict[str, nn.Parameter]:
    changes: dict[str, nn.Parameter] = {}
    for layer in TUNED:
        for place, name in enumerate(MATRICES):
            path = f"encoder.layer.{layer}.{name}"
            change = LowRank(model.get_submodule(path))
            model.set_submodule(path, change)
            changes |= {f"{layer}.{place}.down": change.down, f"{layer}.{place}.up": change.up}
    return changes


def loss_of(layers: nn.ModuleList, head: nn.Linear, batch: list[Example]) -> Tensor:
    states = pad_sequence([example.states for example in batch], batch_first=True)
    labels = pad_sequence([example.labels for example in batch], batch_first=True, padding_value=UNLABELLED)
    scores = head(through(layers, states, [len(example.labels) for example in batch]))
    return nn.functional.cross_entropy(scores.transpose(1, 2), labels, label_smoothing=SMOOTHING)


def fit(source: Path, target: Path) -> None:
    random.seed(1)
    torch.manual_seed(1)
    data = json.loads(source.read_text())
    model = AutoModel.from_pretrained(data["model"]).requires_grad_(False)
    examples = through_lower_layers(model, data["texts"])
    head = nn.Linear(model.config.hidden_size, data["tags"])
    weights = add_changes(model) | {"head.weight": head.weight, "head.bias": head.bias}
    layers = model.encoder.layer[TUNED.start : TUNED.stop].train()

    lengths = [len(example.labels) for example in examples]
    epochs = [batches_of_like_length(lengths, data["batch"]) for _ in range(data["epochs"])]
    steps = sum(map(len, epochs))
    optimiser = torch.optim.AdamW(weights.values(), weight_decay=0.01)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, data["rate"], steps, pct_start=0.06, anneal_strategy="linear", cycle_momentum=False
    )
    for epoch, batches in enumerate(epochs, 1):
        total = 0.0
        for batch in batches:
            loss = loss_of(layers, head, [examples[index] for index in batch])
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(weights.values(), 1)
            optimiser.step()
            schedule.step()
            total += loss.item()
        print(f"Epoch {epoch}: loss {total / len(batches):.3f}", flush=True)
        save_file({name: weight.detach() for name, weight in weights.items()}, target)


if __name__ == "__main__":
    fit(Path(sys.argv[1]), Path(sys.argv[2]))
