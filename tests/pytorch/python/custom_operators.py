"""Saves a TorchScript module that calls operators whose kernels only Rust has."""

import sys

import torch

torch.library.define("mine::power", "(Tensor x, int n=2) -> Tensor")
torch.library.define("mine::wrong", "(Tensor x) -> Tensor")


class Caller(torch.nn.Module):
    def forward(self, x: torch.Tensor, is_wrong: bool) -> torch.Tensor:
        return torch.ops.mine.wrong(x) if is_wrong else torch.ops.mine.power(x) + torch.ops.mine.power(x, 3)


torch.jit._script.script(Caller()).save(sys.argv[1])
