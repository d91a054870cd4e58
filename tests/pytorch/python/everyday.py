"""The inputs of tests/everyday.rs, and what each of its rows gives."""

import io
import re
from pathlib import Path
from typing import Any

import torch
import torch.nn.functional as F
from encoding import Encoded, encode
from torch import nn

ROWS = Path(__file__).parent.parent / "tests/everyday.rs"


def observed(result: object, names: dict[str, Any]) -> list[torch.Tensor]:
    match result:
        case torch.Tensor():
            return [torch.tensor([result.requires_grad]), result]
        case torch.return_types.max():
            return list(result)
        case nn.Linear():
            return list(result.parameters())
        case nn.Conv2d():
            return [result(names["image"])]
        case torch.optim.Optimizer():
            names["net"](names["x"]).sum().backward()
            result.step()
            return list(names["net"].parameters())
        case _:
            return [names["x"], *names["net"].parameters()]


def everyday() -> dict[str, list[Encoded]]:
    torch.manual_seed(0)
    shapes = {"image": [1, 1, 4, 4], "weight": [2, 1, 3, 3], "q": [1, 2, 3, 4], "k": [1, 2, 3, 4], "v": [1, 2, 3, 4]}
    inputs = {name: torch.randn(shape) for name, shape in shapes.items()}
    inputs["x"] = torch.randint(-16, 48, [3, 4]) / 4
    inputs["x"][0, :2] = torch.tensor([0.5, 11.0])
    inputs["m"] = torch.rand(3, 4) < 0.5
    inputs |= {"y": torch.where(inputs["m"], inputs["x"], 2.0), "t": torch.tensor([2, 0, 1])}
    torch.manual_seed(1)
    path = io.BytesIO()
    torch.save(nn.Linear(4, 2).state_dict(), path)
    path.seek(0)

    entries = {name: [encode(tensor)] for name, tensor in inputs.items()}
    for row in re.findall(r'^ +(?:r#)?"(.*?)"#? =>', ROWS.read_text(), re.MULTILINE):
        torch.manual_seed(0)
        names: dict[str, Any] = {"torch": torch, "F": F, "nn": nn, "device": torch.device("cpu"), "path": path}
        names |= inputs | {"x": inputs["x"].clone(), "net": nn.Linear(4, 2)}
        exec(row if " = " in row else f"result = {row}", names)  # noqa: S102 - the rows are our own
        entries[row] = [encode(tensor) for tensor in observed(names.get("result"), names)]
    return entries
