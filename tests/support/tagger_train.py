"""The script that the stacks of tagger_job.cpp point to. It is never run."""
import numpy as np
import torch
import torch_npu


class Tagger(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.hidden = torch.nn.Linear(1024, 4096)
        self.output = torch.nn.Linear(4096, 64)

    def forward(self, tokens: torch.Tensor, padding: torch.Tensor) -> torch.Tensor:
        states = self.hidden(tokens)
        states = torch.nn.functional.gelu(states)
        states[padding] = 0
        return self.output(states)


def weighted_loss(logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    weights = torch.from_numpy(np.ones(len(labels))).npu()
    weights[labels == 0] = 0.1
    losses = torch.nn.functional.cross_entropy(logits, labels, reduction="none")
    return (losses * weights.float()).mean()


def count_correct(logits: torch.Tensor, labels: torch.Tensor) -> int:
    return len(torch.nonzero(logits.argmax(1) == labels))


def train(model: torch.nn.Module, batches: list[tuple[torch.Tensor, ...]]) -> None:
    optimizer = torch.optim.SGD(model.parameters(), lr=0.01)
    with torch_npu.profiler.profile(with_stack=True, record_shapes=True) as profiler:
        for tokens, padding, labels in batches:
            logits = model(tokens, padding)
            loss = weighted_loss(logits, labels)
            loss.backward()
            optimizer.step()
            print(count_correct(logits, labels))
            profiler.step()
