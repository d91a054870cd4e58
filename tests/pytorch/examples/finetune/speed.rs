//! What `--speed` does, for `make bench`. `python/speed.py` is the same.

use std::time::{Duration, Instant};

use super::{Gpt2, Result, Tokenizer};

const TOKENS: usize = 64;

/// Prints the best of five runs, and its text.
pub fn print(model: &Gpt2, tokenizer: &Tokenizer) -> Result<()> {
    let (mut best, mut text) = (Duration::MAX, String::new());
    for _ in 0..5 {
        let start = Instant::now();
        text = model.generate(tokenizer, TOKENS)?;
        best = best.min(start.elapsed());
    }
    println!("tokens a second: {}\n{text}", TOKENS as f64 / best.as_secs_f64());
    Ok(())
}
