"""Trains the reader in two stages: once through the coarse examples, then on the fine ones with some coarse among them.

Each stage saves to FOLDER as it goes, and a run that was stopped goes on from there.
"""

import argparse
import json
import random
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from losses import UNLABELLED, Example, Scores, count_outcomes, loss_of, padded
from model import FROZEN_LAYERS, LAYERS, Reader, reader_for

BATCH_TOKENS = 800
WARM_UP = 0.05
# Each layer learns this much more slowly than the one above it.
LAYER_DECAY = 0.88
HEAD_RATE = 1e-3
STEPS_BETWEEN_SAVES = 250
# Hiding some words makes the model go by a sentence's shape too, as it must for names that it has not seen.
HIDDEN_SHARE = 0.04
MASK_ID = 250001
FIRST_WORD_ID = 4


@dataclass
class Stage:
    name: str
    rate: float
    epochs: list[list[Example]]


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


def optimiser_for(reader: Reader, rate: float) -> torch.optim.Optimizer:
    layers = [
        {"params": reader.layers[layer].parameters(), "lr": rate * LAYER_DECAY ** (LAYERS - 1 - layer)}
        for layer in range(FROZEN_LAYERS, LAYERS)
    ]
    new = {"params": [reader.segments, *reader.heads.parameters()], "lr": HEAD_RATE}
    return torch.optim.AdamW([*layers, new], betas=(0.9, 0.98), weight_decay=0.02, fused=True)


def train(reader: Reader, data: dict[str, Any], stage: Stage, folder: Path) -> None:
    batches = [batch for epoch in stage.epochs for batch in batches_of(epoch)]
    held_out = [example for example in data[stage.name] if example["heldOut"]]
    optimiser = optimiser_for(reader, stage.rate)
    rates = [group["lr"] for group in optimiser.param_groups]
    checkpoint = folder / f"{stage.name}.pt"
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        reader.load_state_dict(saved["reader"])
        optimiser.load_state_dict(saved["optimiser"])
        done = len(batches) if saved["finished"] else saved["steps"]
    started = time.monotonic()
    for step, batch in enumerate(batches[done:], done + 1):
        share = step / (len(batches) + 1)
        for group, rate in zip(optimiser.param_groups, rates, strict=True):
            group["lr"] = rate * min(share / WARM_UP, (1 - share) / (1 - WARM_UP))
        optimiser.zero_grad()
        (loss_of(scores_of(reader, data["heads"], batch), batch) / BATCH_TOKENS).backward()
        torch.nn.utils.clip_grad_norm_(reader.parameters(), 1, foreach=True)
        optimiser.step()
        finished = step == len(batches)
        if finished or step % STEPS_BETWEEN_SAVES == 0:
            state = {"reader": reader.state_dict(), "optimiser": optimiser.state_dict()}
            torch.save(state | {"steps": step, "finished": finished}, checkpoint.with_suffix(".draft"))
            checkpoint.with_suffix(".draft").replace(checkpoint)
            figures = report(reader, data, held_out) if finished or step % (2 * STEPS_BETWEEN_SAVES) == 0 else ""
            print(f"{stage.name} {step}/{len(batches)}, {time.monotonic() - started:.0f} s: {figures}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds examples.json")
    parser.add_argument("--epochs", type=int, default=3, help="passes through the fine examples")
    options = parser.parse_args()
    random.seed(1)
    torch.manual_seed(1)
    data = json.loads((options.folder / "examples.json").read_text())
    reader = reader_for(data)
    coarse, fine = ([example for example in data[name] if not example["heldOut"]] for name in ("coarse", "fine"))
    mixed = [fine + random.sample(coarse, len(coarse) // 5) for _ in range(options.epochs)]
    for stage in (Stage("coarse", 2.5e-4, [coarse]), Stage("fine", 2.5e-4, mixed)):
        train(reader, data, stage, options.folder)


if __name__ == "__main__":
    main()
