"""Saves what Python's model says with the Hub's weights, and with those that Rust has trained."""

import sys

import torch
from finetune import PROMPT, Gpt2, encode
from tokenizers import CompiledTokenizer, Tokenizer


@torch.no_grad()
def observed(model: Gpt2, tokenizer: CompiledTokenizer) -> dict[str, object]:
    logits = model(encode(tokenizer, PROMPT).unsqueeze(0), [[] for _ in model.h])
    return {"logits": logits, "text": model.generate(tokenizer)}


if __name__ == "__main__":
    weights, vocabulary, tuned, answers = sys.argv[1:]
    model, tokenizer = Gpt2(weights), Tokenizer.from_file(vocabulary).compile()
    before = observed(model, tokenizer)
    model.load_state_dict(torch.load(tuned))
    torch.save({"before": before, "after": observed(model, tokenizer)}, answers)
