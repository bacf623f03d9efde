"""The script that the synthetic sample's stacks point to. It was never run on a device.

It trains a transformer of six layers on two pipeline stages and two replicas.
"""
import contextlib
from collections.abc import Iterator

import numpy as np
import torch
import torch.distributed as dist
import torch.nn.functional as F
import torch_npu
from torch import Tensor, nn

HIDDEN, HEADS, WIDE, VOCABULARY, TOKENS = 2048, 16, 5632, 32000, 4096
LAYERS_PER_STAGE, MICRO_BATCHES, END_OF_TEXT = 3, 4, 2


class Attention(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.qkv = nn.Linear(HIDDEN, 3 * HIDDEN, bias=False)
        self.out = nn.Linear(HIDDEN, HIDDEN, bias=False)
        self.register_buffer("mask", torch.ones(2048, 2048, dtype=torch.bool).triu(1))

    def forward(self, states: Tensor) -> Tensor:
        q, k, v = self.qkv(states).unsqueeze(1).chunk(3, dim=-1)
        mixed = torch_npu.npu_fusion_attention(q, k, v, HEADS, "SBH", atten_mask=self.mask, sparse_mode=2)
        return self.out(mixed[0].squeeze(1))


class MLP(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.up = nn.Linear(HIDDEN, 2 * WIDE, bias=False)
        self.down = nn.Linear(WIDE, HIDDEN, bias=False)

    def forward(self, states: Tensor) -> Tensor:
        wide = self.up(states)
        gated = torch_npu.npu_swiglu(wide)
        return self.down(gated)


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.attention, self.mlp = Attention(), MLP()
        self.scales = nn.Parameter(torch.ones(2, HIDDEN))

    def forward(self, states: Tensor) -> Tensor:
        normed = torch_npu.npu_rms_norm(states, self.scales[0])[0]
        states = states + self.attention(normed)
        normed = torch_npu.npu_rms_norm(states, self.scales[1])[0]
        return states + self.mlp(normed)


class Transformer(nn.Module):
    """One stage: the first has the embedding, and the last has the head."""

    def __init__(self, is_first: bool) -> None:
        super().__init__()
        self.embedding = nn.Embedding(VOCABULARY, HIDDEN) if is_first else None
        self.blocks = nn.ModuleList(Block() for _ in range(LAYERS_PER_STAGE))
        self.head = None if is_first else nn.Linear(HIDDEN, VOCABULARY, bias=False)

    def forward(self, inputs: Tensor, padding: Tensor) -> Tensor:
        states = self.embedding(inputs) if self.embedding else inputs
        for block in self.blocks:
            states = block(states)
        if not self.head:
            return states
        states[padding] = 0
        return self.head(states)


def weighted_loss(logits: Tensor, labels: Tensor) -> Tensor:
    weights = torch.from_numpy(np.ones(TOKENS)).npu()
    weights[labels == END_OF_TEXT] = 0.1
    losses = F.cross_entropy(logits.float(), labels, reduction="none")
    return (losses * weights.float()).mean()


@contextlib.contextmanager
def marked(name: str) -> Iterator[None]:
    number = torch_npu.npu.mstx.range_start(name)
    yield
    torch_npu.npu.mstx.range_end(number)


def exchange(send: Tensor | None, receive: bool) -> Tensor:
    peer = (dist.get_rank() + 2) % 4
    received = torch.empty(TOKENS, HIDDEN, dtype=torch.bfloat16, device="npu")
    calls = [dist.P2POp(dist.isend, send, peer)] if send is not None else []
    dist.batch_isend_irecv(calls + ([dist.P2POp(dist.irecv, received, peer)] if receive else []))
    torch.npu.synchronize()
    return received.requires_grad_()


def run_first_stage(model: Transformer, batch: list[dict[str, Tensor]]) -> None:
    outputs = []
    for index in range(MICRO_BATCHES + 1):
        if index < MICRO_BATCHES:
            with marked("forward"):
                outputs.append(model(batch[index]["tokens"], batch[index]["padding"]))
        gradient = exchange(outputs[index] if index < MICRO_BATCHES else None, receive=index > 0)
        if index > 0:
            with marked("backward"):
                outputs[index - 1].backward(gradient)


def run_last_stage(model: Transformer, batch: list[dict[str, Tensor]]) -> None:
    states = exchange(None, receive=True)
    for part in batch:
        with marked("forward"):
            logits = model(states, part["padding"])
            loss = weighted_loss(logits, part["labels"])
        with marked("backward"):
            loss.backward()
        states = exchange(states.grad, receive=part is not batch[-1])


def update(optimizer: torch.optim.Optimizer, buckets: list[Tensor], groups: dict[str, dist.ProcessGroup]) -> float:
    for bucket in buckets:
        dist.all_reduce(bucket, group=groups["dp"])
    squares = torch.stack(torch._foreach_norm(buckets)).square().sum()
    dist.all_reduce(squares, group=groups["mp"])
    optimizer.step()
    return squares.item() ** 0.5


def train(model: Transformer, loader: torch.utils.data.DataLoader, buckets: list[Tensor],
          groups: dict[str, dist.ProcessGroup], profiler: torch_npu.profiler.profile) -> None:
    optimizer = torch_npu.optim.NpuFusedAdamW(model.parameters(), lr=3e-4)
    run_stage = run_first_stage if model.embedding else run_last_stage
    for batch in loader:
        run_stage(model, batch)
        with marked("update"):
            print("gradient norm", update(optimizer, buckets, groups))
        profiler.step()
