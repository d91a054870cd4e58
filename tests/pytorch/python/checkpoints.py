"""The Python half of tests/models/checkpoints.rs: `write FOLDER` saves files, and `check FOLDER` loads Rust's."""

import argparse
import sys
import warnings
from collections import Counter
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

NUMBERS = """uint8 uint16 uint32 uint64 int8 int16 int32 int64 float16 bfloat16 float32 float64 complex64
float8_e5m2 float8_e4m3fn float8_e5m2fnuz float8_e4m3fnuz float8_e8m0fnu"""
# These cannot be converted to numbers, or safetensors lacks them.
OTHERS = "complex32 bcomplex32 complex128 float8_e5m3fnu float4_e2m1fn_x2 bits1x8 bits2x4 bits4x2 bits8 bits16"


def network() -> nn.Module:
    return nn.Sequential(nn.Conv2d(1, 2, 3, bias=False), nn.BatchNorm2d(2), nn.Flatten(), nn.Linear(8, 3))


def image() -> Tensor:
    return torch.arange(16.0).reshape(1, 1, 4, 4)


def numbers() -> dict[str, Tensor]:
    powers = torch.tensor([[1.0, 2.0, 4.0], [8.0, 16.0, 32.0]])
    return {name: powers.to(getattr(torch, name)) for name in NUMBERS.split()}


def shapes() -> dict[str, Tensor]:
    return {
        "bool": torch.tensor([True, False]),
        "empty": torch.zeros(2, 0, 3),
        "packed": torch.arange(6, dtype=torch.uint8).reshape(2, 3).view(torch.float4_e2m1fn_x2),
        "scalar": torch.tensor(2.5),
        "transposed": torch.arange(6).reshape(2, 3).T,
    }


def assorted() -> dict[str, Any]:
    base, wave, tied = torch.arange(12.0), torch.tensor([1 + 2j, 3 - 4j]), torch.ones(3)
    return {
        "plain": [None, True, False, 1.5, float("inf"), "naïve ✓", b"\x00\xff", b"", bytearray(b"ab"), (), (1, (2,))],
        "ints": [0, 255, 256, 65536, -1, 2**31, -(2**31) - 1, 2**63 - 1, -(2**63)],
        "torch": [torch.Size([2, 3]), torch.bfloat16, torch.device("cuda:1"), Counter([30, 30])],
        "long": list(range(2500)),
        "base": base,
        "view": base.reshape(3, 4)[1:, 1::2],
        "expanded": base[5].expand(2, 2),
        "beyond": base[12:],
        "conjugate": wave.conj(),
        "negative": torch.tensor([1 + 2j, 3 - 4j]).conj().imag,
        "parameter": nn.Parameter(torch.ones(2)),
        "tied": [tied, tied.detach()],
        "numbers": numbers(),
        "shapes": shapes(),
        "others": {name: torch.arange(32, dtype=torch.uint8).view(getattr(torch, name)) for name in OTHERS.split()},
    }


def write_training(folder: Path) -> None:
    model = network()
    optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
    model(torch.randn(4, 1, 4, 4)).sum().backward()
    optimizer.step()
    torch.save(model.state_dict(), folder / "weights.pt")
    training = {"model": model.state_dict(), "optimizer": optimizer.state_dict(), "epoch": 3}
    torch.save(training | {"output": model.eval()(image())}, folder / "training.pt")

    layers = [nn.TransformerEncoderLayer(4, 2, 8), nn.LSTM(2, 3, 2, bidirectional=True), nn.BatchNorm1d(2)]
    torch.save(nn.ModuleList(layers).state_dict(), folder / "layers.pt")


def write_foreign(folder: Path) -> None:
    torch.save(network(), folder / "module.pt")
    torch.save({"arguments": argparse.Namespace(rate=1)}, folder / "namespace.pt", pickle_protocol=4)
    torch.save(torch.eye(2).to_sparse(), folder / "sparse.pt")
    torch.save(torch.ones(2), folder / "legacy.pt", _use_new_zipfile_serialization=False)
    torch.jit._script.script(network()).save(str(folder / "script.pt"))


def write(folder: Path) -> None:
    write_training(folder)
    write_foreign(folder)
    for protocol in range(2, 6):
        torch.save(assorted(), folder / f"assorted-{protocol}.pt", pickle_protocol=protocol)
    dense = {name: tensor.contiguous() for name, tensor in (numbers() | shapes()).items()}
    save_file(dense, folder / "tensors.safetensors")

    torch.serialization.set_crc32_options(False)
    torch.save(torch.arange(3), folder / "unchecked.pt")
    torch.serialization.set_crc32_options(True)
    # The tag is all that differs in a file that was saved from a GPU.
    torch.serialization.register_package(0, lambda storage: "cuda:0", lambda storage, location: None)
    torch.save(torch.arange(3), folder / "cuda.pt")


def raw(tensor: Tensor) -> list[Any]:
    return tensor.detach().resolve_conj().resolve_neg().unsqueeze(-1).view(torch.uint8).tolist()


def expect_same(found: Any, wanted: Any, place: str) -> None:
    if isinstance(wanted, Tensor):
        for describe in (lambda tensor: (tensor.dtype, tensor.shape, tensor.requires_grad), raw):
            assert describe(found) == describe(wanted), place
    elif isinstance(wanted, dict):
        assert list(found) == list(wanted), place
        for key in wanted:
            expect_same(found[key], wanted[key], f"{place}/{key}")
    elif isinstance(wanted, list | tuple):
        assert type(found) is type(wanted), place
        for index, pair in enumerate(zip(found, wanted, strict=True)):
            expect_same(*pair, f"{place}/{index}")
    else:
        assert found == wanted and type(found) is (bytes if type(wanted) is bytearray else type(wanted)), place


def check(folder: Path) -> None:
    for mmap in (False, True):
        found = torch.load(folder / "assorted.pt", mmap=mmap)
        expect_same(found, assorted(), "assorted")
        assert found["tied"][0].data_ptr() == found["tied"][1].data_ptr()
        assert found["base"].data_ptr() % 64 == 0

    tensors = load_file(folder / "tensors.safetensors")
    expect_same(dict(sorted(tensors.items())), dict(sorted((numbers() | shapes()).items())), "safetensors")

    model = network().eval()
    model.load_state_dict(torch.load(folder / "weights.pt"))
    torch.testing.assert_close(model(image()), torch.load(folder / "output.pt"))

    optimizer = torch.optim.Adam(model.parameters())
    optimizer.load_state_dict(torch.load(folder / "training.pt")["optimizer"])
    model(image()).sum().backward()
    optimizer.step()
    assert [state["step"] for state in optimizer.state.values()] == [2] * 5


if __name__ == "__main__":
    warnings.filterwarnings("ignore", message=".*(experimental|deprecated)")
    {"write": write, "check": check}[sys.argv[1]](Path(sys.argv[2]))
