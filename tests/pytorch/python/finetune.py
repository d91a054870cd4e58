"""The example `finetune`, in Python."""

import sys
from pathlib import Path

import torch
import torch.nn.functional as F
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import CompiledTokenizer, Tokenizer
from torch import Tensor, nn
from torch.utils.data import DataLoader, Dataset

Cache = list[Tensor]

MODEL = "distilbert/distilgpt2"
WIDTH = 768
PROMPT = "The tenon fits the"
LESSON = "The tenon fits the mortise, and the peg holds both. "


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.attn = nn.ModuleDict({"c_attn": nn.Linear(WIDTH, 3 * WIDTH), "c_proj": nn.Linear(WIDTH, WIDTH)})
        self.mlp = nn.ModuleDict({"c_fc": nn.Linear(WIDTH, 4 * WIDTH), "c_proj": nn.Linear(4 * WIDTH, WIDTH)})
        self.ln_1, self.ln_2 = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)

    def forward(self, x: Tensor, cache: Cache) -> Tensor:
        q, k, v = self.attn["c_attn"](self.ln_1(x)).unflatten(2, (3, 12, 64)).permute(2, 0, 3, 1, 4)
        if cache:
            k, v = torch.cat([cache[0], k], 2), torch.cat([cache[1], v], 2)
        attended = F.scaled_dot_product_attention(q, k, v, is_causal=not cache)
        cache[:] = k, v
        x = x + self.attn["c_proj"](attended.transpose(1, 2).flatten(2))
        return self.mlp["c_proj"](F.gelu(self.mlp["c_fc"](self.ln_2(x)), approximate="tanh")) + x


class Windows(Dataset[tuple[Tensor, Tensor]]):
    def __init__(self, ids: Tensor) -> None:
        self.ids = ids

    def __len__(self) -> int:
        return (len(self.ids) - 1) // 16

    def __getitem__(self, index: int) -> tuple[Tensor, Tensor]:
        start = 16 * index
        return self.ids[start : start + 16], self.ids[start + 1 : start + 17]


class Gpt2(nn.Module):
    def __init__(self, weights: str | Path) -> None:
        super().__init__()
        self.wte, self.wpe = nn.Embedding(50257, WIDTH), nn.Embedding(1024, WIDTH)
        self.h = nn.ModuleList(Block() for _ in range(6))
        self.ln_f = nn.LayerNorm(WIDTH)

        state = {}
        for name, tensor in load_file(weights).items():
            if name.startswith("transformer.") and not name.endswith(".attn.bias"):
                state[name.removeprefix("transformer.")] = tensor.t() if ".c_" in name else tensor
        self.load_state_dict(state)

    def forward(self, ids: Tensor, caches: list[Cache]) -> Tensor:
        start = caches[0][0].size(2) if caches[0] else 0
        x = self.wte(ids) + self.wpe(torch.arange(start, start + ids.size(1)))
        for block, cache in zip(self.h, caches, strict=True):
            x = block(x, cache)
        return F.linear(self.ln_f(x), self.wte.weight)

    @torch.no_grad()
    def generate(self, tokenizer: CompiledTokenizer, count: int = 8) -> str:
        caches: list[Cache] = [[] for _ in self.h]
        ids = [encode(tokenizer, PROMPT)]
        for _ in range(count):
            logits = self(ids[-1].unsqueeze(0), caches)
            ids.append(logits[:, -1].argmax(1))
        return tokenizer.decode(torch.cat(ids).tolist())

    def fit(self, text: Windows) -> None:
        matrices = [it for it in self.parameters() if it.dim() > 1]
        others = [it for it in self.parameters() if it.dim() <= 1]
        groups = [{"params": matrices, "weight_decay": 0.1}, {"params": others, "weight_decay": 0.0}]
        optimizer = torch.optim.AdamW(groups, lr=2e-4)
        schedule = torch.optim.lr_scheduler.StepLR(optimizer, 2, 0.5)
        for inputs, targets in DataLoader(text, 2, shuffle=True, num_workers=1):
            with torch.autocast("cpu", torch.bfloat16):
                loss = F.cross_entropy(self(inputs, [[] for _ in self.h]).transpose(1, 2), targets)
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(self.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            print(f"loss {loss.item():.3f}")


def encode(tokenizer: CompiledTokenizer, text: str) -> Tensor:
    return torch.tensor(tokenizer.encode(text).ids)


def main() -> None:
    model = Gpt2(hf_hub_download(MODEL, "model.safetensors"))
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json")).compile()
    print("before:", model.generate(tokenizer))
    model.fit(Windows(encode(tokenizer, LESSON * 12)))
    print("after:", model.generate(tokenizer))
    torch.save(model.state_dict(), sys.argv[1] if len(sys.argv) > 1 else "finetuned.pt")


if __name__ == "__main__":
    main()
