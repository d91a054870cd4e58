"""Tensors as JSON, which `tensor` in src/lib.rs reads."""

import json
from pathlib import Path

import torch

Encoded = tuple[str, list[int], list[float]]


def encode(tensor: torch.Tensor) -> Encoded:
    real = torch.view_as_real(tensor.resolve_conj()) if tensor.is_complex() else tensor
    # Nine digits give a float32 back exactly.
    values = [float(f"{value:.9g}") for value in real.detach().double().flatten().tolist()]
    return str(tensor.dtype).removeprefix("torch."), list(real.shape), values


def write(path: Path, entries: dict[str, list[Encoded]]) -> None:
    """One line for each entry."""
    lines = [f"{json.dumps(key)}: {json.dumps(value, allow_nan=False)}" for key, value in entries.items()]
    path.parent.mkdir(exist_ok=True)
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")
