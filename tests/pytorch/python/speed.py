"""The example `finetune` with `--speed`, in Python."""

import time

from finetune import MODEL, Gpt2
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

TOKENS = 64


def main() -> None:
    model = Gpt2(hf_hub_download(MODEL, "model.safetensors"))
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json")).compile()
    best, text = float("inf"), ""
    for _ in range(5):
        start = time.perf_counter()
        text = model.generate(tokenizer, TOKENS)
        best = min(best, time.perf_counter() - start)
    print(f"tokens a second: {TOKENS / best}\n{text}")


if __name__ == "__main__":
    main()
