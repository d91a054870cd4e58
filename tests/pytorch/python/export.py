"""Writes the models that examples/serve.rs loads, with their inputs and Python's results, to the given folder."""

import sys
from pathlib import Path

import torch
from encoding import encode, write
from torch import Tensor, nn


class Ranker(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.scorer = nn.Sequential(nn.Linear(4, 16), nn.GELU(), nn.Linear(16, 3))

    def forward(
        self, query: tuple[Tensor, float], history: list[Tensor], biases: dict[str, Tensor]
    ) -> tuple[Tensor, list[int], dict[str, Tensor]]:
        features, weight = query
        scores = self.scorer(features + weight * torch.stack(history).mean(0))
        best: list[int] = scores.argmax(1).tolist()
        return scores, best, {name: scores + bias for name, bias in biases.items()}


def main(folder: Path) -> None:
    torch.manual_seed(0)
    model = Ranker().eval()
    torch.jit._script.script(model).save(str(folder / "ranker.pt"))
    program = torch.export.export(model.scorer, (torch.randn(2, 4),))
    torch._inductor.aoti_compile_and_package(program, package_path=str(folder / "scorer.pt2"))

    entries = {}
    for request in range(4):
        features, first, second, bias = torch.randn(2, 4), torch.randn(2, 4), torch.randn(2, 4), torch.randn(3)
        scores, best, biased = model((features, 0.5), [first, second], {"fresh": bias})
        tensors = [features, first, second, bias, scores, torch.tensor(best), biased["fresh"], model.scorer(features)]
        entries[str(request)] = [encode(tensor) for tensor in tensors]
    write(folder / "requests.json", entries)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
