"""Trains the reader: one pass through the coarse examples, then several through the fine and crossed ones.

It saves to FOLDER as it goes, and a run that was stopped goes on from there. Each pass reads the examples afresh.
"""

import argparse
import copy
import json
import random
import time
from collections import Counter
from pathlib import Path
from typing import Any

import torch
from losses import UNLABELLED, Example, Scores, count_outcomes, loss_of, padded
from model import FROZEN_LAYERS, LAYERS, Reader, reader_for

BATCH_TOKENS = 800
RATE = 1.3e-4
WARM_UP_STEPS = 40
# Each layer learns this much more slowly than the one above it.
LAYER_DECAY = 0.88
HEAD_RATE = 1.5e-3
COARSE_SHARE = 0.25
CROSSED_SHARE = 0.35
# What is exported is a running mean of the weights over about this many steps, which is steadier than the last.
AVERAGED_STEPS = 250
STEPS_BETWEEN_SAVES = 100
# Hiding some words makes the model go by a sentence's shape too, as it must for names that it has not seen.
HIDDEN_SHARE = 0.04
MASK_ID = 250001
FIRST_WORD_ID = 4


def batches_of(examples: list[Example]) -> list[list[Example]]:
    """Texts of like length go together, so that little is padding."""
    batches: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda each: len(each["ids"]) * random.uniform(1, 1.06)):
        if (len(batches[-1]) + 1) * len(example["ids"]) > BATCH_TOKENS:
            batches.append([])
        batches[-1].append(example)
    random.shuffle(batches)
    return batches


def scores_of(reader: torch.nn.Module, heads: dict[str, int], batch: list[Example]) -> Scores:
    ids = padded(batch, "ids", UNLABELLED)
    present = ids != UNLABELLED
    if reader.training:
        # One hidden word can turn a pair's answer round, so only conversations have any.
        is_conversation = torch.tensor(["kind" in example for example in batch])[:, None]
        ids[(torch.rand(ids.shape) < HIDDEN_SHARE) & (ids >= FIRST_WORD_ID) & is_conversation] = MASK_ID
    rows = reader(ids.clamp(min=0), padded(batch, "segments", 0), present)
    return dict(zip(heads, rows.split(list(heads.values()), -1), strict=True))


@torch.no_grad()
def report(reader: torch.nn.Module, data: dict[str, Any], examples: list[Example]) -> str:
    """F1 for the tokens to keep and for changes, and accuracy for the ends of leads."""
    counts: Counter[str] = Counter()
    reader.eval()
    for batch in batches_of(examples):
        counts.update(count_outcomes(scores_of(reader, data["heads"], batch), batch, data["kept"], data["changes"]))
    reader.train()
    names = [name for name in ("kept", "changes", "lead", "no lead") if counts[f"{name} all"]]
    return ", ".join(f"{name} {100 * counts[f'{name} right'] / counts[f'{name} all']:.1f}" for name in names)


def optimiser_for(reader: Reader) -> torch.optim.Optimizer:
    layers = [
        {"params": reader.layers[layer].parameters(), "top": RATE * LAYER_DECAY ** (LAYERS - 1 - layer)}
        for layer in range(FROZEN_LAYERS, LAYERS)
    ]
    new = {"params": [reader.segments, *reader.heads.parameters()], "top": HEAD_RATE}
    return torch.optim.AdamW([*layers, new], betas=(0.9, 0.98), weight_decay=0.02, fused=True)


def examples_for(data: dict[str, Any], number: int) -> list[Example]:
    coarse, fine = ([example for example in data[name] if not example["heldOut"]] for name in ("coarse", "fine"))
    if number == 0:
        return coarse
    turns = [example for example in coarse if "kind" in example]
    shares = ((turns, COARSE_SHARE), (data["crossed"], CROSSED_SHARE))
    plain = [example for example in fine if example["plain"]]
    return fine + plain + [example for pool, share in shares for example in random.sample(pool, int(len(pool) * share))]


class Training:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.reader = reader_for(self.read_data())
        self.average = copy.deepcopy(self.reader)
        self.optimiser = optimiser_for(self.reader)
        self.passes, self.steps = 0, 0
        if (folder / "checkpoint.pt").exists():
            saved = torch.load(folder / "checkpoint.pt")
            for name, part in self.parts().items():
                part.load_state_dict(saved[name])
            self.passes, self.steps = saved["passes"], saved["steps"]

    def read_data(self) -> dict[str, Any]:
        data: dict[str, Any] = json.loads((self.folder / "examples.json").read_text())
        return data

    def parts(self) -> dict[str, Any]:
        return {"reader": self.reader, "average": self.average, "optimiser": self.optimiser}

    def save(self) -> None:
        state = {name: part.state_dict() for name, part in self.parts().items()}
        torch.save(state | {"passes": self.passes, "steps": self.steps}, self.folder / "draft.pt")
        (self.folder / "draft.pt").replace(self.folder / "checkpoint.pt")

    def learn(self, batch: list[Example], heads: dict[str, int], share_of_rate: float) -> None:
        for group in self.optimiser.param_groups:
            group["lr"] = group["top"] * share_of_rate
        self.optimiser.zero_grad()
        (loss_of(scores_of(self.reader, heads, batch), batch) / BATCH_TOKENS).backward()
        torch.nn.utils.clip_grad_norm_(self.reader.parameters(), 1, foreach=True)
        self.optimiser.step()
        for mean, weight in zip(self.average.parameters(), self.reader.parameters(), strict=True):
            if weight.requires_grad:
                mean.data.lerp_(weight.data, 1 / AVERAGED_STEPS)

    def make_pass(self, winds_down: bool) -> None:
        """The rate holds until the last pass, so a run can be made longer while it is under way."""
        random.seed(self.passes)
        data = self.read_data()
        batches = batches_of(examples_for(data, self.passes))
        started = time.monotonic()
        for batch in batches[self.steps :]:
            self.steps += 1
            warmth = min(self.steps / WARM_UP_STEPS, 1) if self.passes < 2 else 1
            self.learn(batch, data["heads"], warmth * (1 - self.steps / (len(batches) + 1) if winds_down else 1))
            if self.steps % STEPS_BETWEEN_SAVES == 0:
                self.save()
                print(
                    f"pass {self.passes}: {self.steps}/{len(batches)}, {time.monotonic() - started:.0f} s", flush=True
                )
        self.passes, self.steps = self.passes + 1, 0
        self.save()
        print(report(self.average, data, [example for example in data["fine"] if example["heldOut"]]), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds examples.json")
    parser.add_argument("--passes", type=int, default=4, help="through the fine examples")
    options = parser.parse_args()
    torch.manual_seed(1)
    training = Training(options.folder)
    while training.passes <= options.passes:
        training.make_pass(winds_down=training.passes in (0, options.passes))


if __name__ == "__main__":
    main()
