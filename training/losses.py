"""How far a batch's scores are from its labels, and the figures that are reported on held-out examples."""

from collections import Counter
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

Example = dict[str, Any]
Scores = dict[str, Tensor]

UNLABELLED = -1
# Each loss is a sum over its targets. These weigh a span's or a pair's one target against a text's many tokens.
WEIGHTS = {
    "kind": 1,
    "owner": 0.3,
    "begins": 0.7,
    "omitted": 0.7,
    "asked": 0.3,
    "foreign": 0.2,
    "outdated": 0.7,
    "relation": 14,
    "lead": 4,
}
FLAGS = ("begins", "omitted", "asked", "foreign", "outdated")
# A lead may lie inside its span, as a note's name does, but never after it.
NEVER = -1e4


def padded(batch: list[Example], name: str, filler: int) -> Tensor:
    length = max(len(example["ids"]) for example in batch)
    rows = [example.get(name, []) for example in batch]
    return torch.tensor([row + [filler] * (length - len(row)) for row in rows])


def allowed(masks: Tensor, classes: int) -> Tensor:
    return (masks[..., None] >> torch.arange(classes)) & 1 == 1


def set_loss(scores: Tensor, masks: Tensor) -> Tensor:
    """Cross-entropy where any class in the mask is right. An empty mask has no target."""
    scores, masks = scores[masks > 0], masks[masks > 0]
    right = scores.masked_fill(~allowed(masks, scores.shape[-1]), NEVER)
    return (scores.logsumexp(-1) - right.logsumexp(-1)).sum()


def relation_scores(scores: Scores, batch: list[Example]) -> tuple[Tensor, Tensor]:
    present = (padded(batch, "ids", UNLABELLED) != UNLABELLED)[..., None]
    means = (scores["relation"] * present).sum(1) / present.sum(1)
    return means, torch.tensor([example.get("relation", 0) for example in batch])


def lead_scores(scores: Scores, batch: list[Example]) -> list[tuple[Tensor, int]]:
    """For each span, the scores of the lead's first token and of its last, each with the right answer."""
    return [
        (scores[f"lead{end}Key"][row, : last + 1] @ scores[f"lead{end}Query"][row, first : last + 1].mean(0), target)
        for row, example in enumerate(batch)
        for first, last, *targets in example.get("leads", [])
        for end, target in zip(("Start", "End"), targets, strict=True)
        if target <= last
    ]


def loss_of(scores: Scores, batch: list[Example]) -> Tensor:
    losses = {name: set_loss(scores[name], padded(batch, name, 0)) for name in ("kind", "owner")}
    for name in FLAGS:
        targets = padded(batch, name, UNLABELLED)
        known = targets != UNLABELLED
        losses[name] = functional.binary_cross_entropy_with_logits(
            scores[name][..., 0][known], targets[known].float(), reduction="sum"
        )
    losses["relation"] = set_loss(*relation_scores(scores, batch))
    losses["lead"] = sum((-row.log_softmax(0)[target] for row, target in lead_scores(scores, batch)), torch.zeros(()))
    return sum((WEIGHTS[name] * loss for name, loss in losses.items()), torch.zeros(()))


def count_outcomes(scores: Scores, batch: list[Example], kept: int, changes: int) -> Counter[str]:
    counts: Counter[str] = Counter()
    targets = {
        "kept": (scores["kind"], padded(batch, "kind", 0), kept),
        "changes": (*relation_scores(scores, batch), changes),
    }
    for name, (rows, masks, wanted) in targets.items():
        found = rows.softmax(-1)[..., allowed(torch.tensor(wanted), rows.shape[-1])].sum(-1)[masks > 0] > 0.5
        true = masks[masks > 0] & wanted > 0
        counts[f"{name} right"] += 2 * int((found & true).sum())
        counts[f"{name} all"] += int(found.sum() + true.sum())
    for row, target in lead_scores(scores, batch):
        name = "lead" if target else "no lead"
        counts[f"{name} right"] += int(row.argmax() == target)
        counts[f"{name} all"] += 1
    return counts
