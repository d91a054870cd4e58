"""Rewrites ../expected. Run it as `scripts/python pytorch tests/pytorch/python/expected.py`."""

import re
from pathlib import Path

import timm
import torch
import torch.nn.functional as F
from encoding import Encoded, encode, write
from everyday import everyday
from PIL import Image, ImageDraw
from torch import nn

PACKAGE = Path(__file__).parent.parent
Entries = dict[str, list[Encoded]]


def operators() -> Entries:
    """The inputs of tests/table.rs, and the value of each of its rows."""
    torch.manual_seed(0)
    shapes = {"a": [3, 4], "b": [3, 4], "c": [3, 4], "v": [4], "w": [4], "u": [3], "x": [2, 3, 4], "y": [2, 4, 3]}
    shapes |= {"img": [1, 2, 6, 6], "k1": [5, 3, 2], "k2": [3, 2, 3, 3]}
    inputs = {name: torch.randn(shape) for name, shape in shapes.items()}
    inputs["p"] = 0.1 + 0.8 * torch.rand(3, 4)
    inputs["q"] = 1.1 + torch.rand(3, 4)
    inputs["m"] = torch.eye(4) + 0.3 * torch.randn(4, 4)
    inputs["spd"] = inputs["m"] @ inputs["m"].T
    inputs |= {name: torch.randint(1, 9, [3, 4]) for name in ["i", "j"]}
    inputs |= {"idx": torch.tensor([2, 0, 2]), "grid": torch.randint(3, [3, 4])}
    inputs |= {name: torch.rand(3, 4) < 0.5 for name in ["mask", "other"]}

    entries = {name: [encode(tensor)] for name, tensor in inputs.items()}
    for row in re.findall(r'^ +"((?:torch|F)\..*?)" =>', (PACKAGE / "tests/table.rs").read_text(), re.MULTILINE):
        result = eval(row, {"torch": torch, "F": F, **inputs})
        entries[row] = [encode(tensor) for tensor in (result if isinstance(result, tuple) else [result])]
    return entries


def train() -> Entries:
    torch.manual_seed(0)
    patterns, labels = torch.randn(10, 1, 28, 28), torch.randint(10, [768])
    images = patterns[labels] + torch.randn(768, 1, 28, 28)

    torch.manual_seed(1)
    stages = [[nn.Conv2d(inputs, outputs, 3), nn.ReLU(), nn.MaxPool2d(2)] for inputs, outputs in [(1, 8), (8, 16)]]
    net = nn.Sequential(*stages[0], *stages[1], nn.Flatten(), nn.Linear(400, 10))
    optimizer = torch.optim.Adam(net.parameters(), lr=0.004)
    scheduler = torch.optim.lr_scheduler.StepLR(optimizer, 1, 0.5)
    losses = []
    for epoch in range(4):
        torch.manual_seed(epoch)
        for batch in torch.randperm(640).split(32):
            optimizer.zero_grad()
            loss = F.cross_entropy(net(images[batch]), labels[batch])
            loss.backward()
            optimizer.step()
            losses.append(loss.detach())
        # The first step of C++'s StepLR changes nothing.
        if epoch > 0:
            scheduler.step()
    return {"losses": [encode(torch.stack(losses))]}


def draw_ball() -> Image.Image:
    picture = Image.new("RGB", (320, 256), (40, 90, 160))
    pen = ImageDraw.Draw(picture)
    pen.ellipse((70, 38, 250, 218), fill=(205, 230, 50))
    pen.arc((10, 38, 130, 218), -48, 48, fill="white", width=7)
    pen.arc((190, 38, 310, 218), 132, 228, fill="white", width=7)
    return picture


def classify() -> Entries:
    picture = draw_ball()
    picture.save(PACKAGE / "examples/ball.png", optimize=True)
    pixels = torch.tensor(list(picture.tobytes())).reshape(1, picture.height, picture.width, 3).permute(0, 3, 1, 2)
    side = min(picture.size)
    top, left = (picture.height - side) // 2, (picture.width - side) // 2
    square = pixels[:, :, top : top + side, left : left + side] / 255
    resized = F.interpolate(square, (224, 224), mode="bicubic")

    model = timm.create_model("resnet18.a1_in1k", pretrained=True).eval()
    mean, deviation = (torch.tensor(model.pretrained_cfg[key]).reshape(3, 1, 1) for key in ["mean", "std"])
    return {"logits": [encode(model((resized - mean) / deviation))]}


def distributed() -> Entries:
    torch.manual_seed(0)
    inputs, targets = torch.randn(64, 6), torch.randn(64, 2)
    net = nn.Sequential(nn.Linear(6, 8), nn.Tanh(), nn.Linear(8, 2))
    optimizer = torch.optim.SGD(net.parameters(), lr=0.1)
    for _ in range(30):
        optimizer.zero_grad()
        F.mse_loss(net(inputs), targets).backward()
        optimizer.step()
    return {"weights": [encode(nn.utils.parameters_to_vector(net.parameters()))]}


if __name__ == "__main__":
    for make in [operators, everyday, train, classify, distributed]:
        write(PACKAGE / f"expected/{make.__name__}.json", make())
