//! Loads `distilbert/distilgpt2` from the Hugging Face Hub, generates text, fine-tunes it, and saves it for Python.
//!
//! `python/finetune.py` is the same program.

#[cfg(test)]
mod check;
#[path = "../hub/mod.rs"]
mod hub;
mod speed;

use tenon_pytorch::adapters::Autocast;
use tenon_pytorch::at::{self, Tensor};
use tenon_pytorch::c10::{DeviceType, NoGradGuard, ScalarType};
use tenon_pytorch::runtime::{Error, Shared, named};
use tenon_pytorch::torch::nn::{self, EmbeddingImpl, LayerNormImpl, LinearImpl, Module, functional as F};
use tenon_pytorch::torch::optim::{AdamW, AdamWOptions, OptimizerParamGroup, StepLR};
use tenon_pytorch::{DataLoader, Dataset, StateDict, checkpoint};
use tokenizers::Tokenizer;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;
/// One block's keys and values so far.
type Cache = Option<(Tensor, Tensor)>;

const MODEL: &str = "distilbert/distilgpt2";
const WIDTH: i64 = 768;
const PROMPT: &str = "The tenon fits the";
const LESSON: &str = "The tenon fits the mortise, and the peg holds both. ";

struct Block {
    norms: [Shared<LayerNormImpl>; 2],
    linears: [Shared<LinearImpl>; 4],
}

impl Block {
    fn new(block: &Module) -> Result<Self> {
        let child = |name| block.register_module(name, &Module::new()?);
        let (attn, mlp) = (child("attn")?, child("mlp")?);
        let norm = |name| block.register_module(name, &LayerNormImpl::new(&[WIDTH])?);
        let linear = |owner: &Module, name, from, to| {
            owner.register_module(name, &LinearImpl::new_in_features(from * WIDTH, to * WIDTH)?)
        };
        let (qkv, mix) = (linear(&attn, "c_attn", 1, 3)?, linear(&attn, "c_proj", 1, 1)?);
        let (up, down) = (linear(&mlp, "c_fc", 1, 4)?, linear(&mlp, "c_proj", 4, 1)?);
        Ok(Self { norms: [norm("ln_1")?, norm("ln_2")?], linears: [qkv, mix, up, down] })
    }

    fn forward(&self, x: &Tensor, cache: &mut Cache) -> Result<Tensor> {
        let ([ln_1, ln_2], [qkv, mix, up, down]) = (&self.norms, &self.linears);
        let heads = qkv.forward(&ln_1.forward(x)?)?.unflatten(2, [3, 12, 64])?.permute([2, 0, 3, 1, 4])?;
        let (q, mut k, mut v) = (heads.i(0)?, heads.i(1)?, heads.i(2)?);
        if let Some((keys, values)) = cache {
            (k, v) = (at::cat_with(&[&*keys, &k], 2)?, at::cat_with(&[&*values, &v], 2)?);
        }
        let attended = at::scaled_dot_product_attention_named(&q, &k, &v, named!(is_causal = cache.is_none()))?;
        *cache = Some((k, v));
        let x = x + mix.forward(&attended.transpose(1, 2)?.flatten_named(named!(start_dim = 2))?)?;
        Ok(down.forward(&at::gelu_with(&up.forward(&ln_2.forward(&x)?)?, "tanh")?)? + x)
    }
}

struct Gpt2 {
    module: Shared<Module>,
    embeddings: [Shared<EmbeddingImpl>; 2],
    blocks: Vec<Block>,
    norm: Shared<LayerNormImpl>,
}

impl Gpt2 {
    fn load() -> Result<Self> {
        let module = Module::new()?;
        let embedding = |name, count| module.register_module(name, &EmbeddingImpl::new_num_embeddings(count, WIDTH)?);
        let embeddings = [embedding("wte", 50257)?, embedding("wpe", 1024)?];
        let stack = module.register_module("h", &Module::new()?)?;
        let block = |index: i32| Block::new(&stack.register_module(index.to_string(), &Module::new()?)?);
        let blocks = (0..6).map(block).collect::<Result<_>>()?;
        let norm = module.register_module("ln_f", &LayerNormImpl::new(&[WIDTH])?)?;

        // The file has each block's mask too, and its linear weights transposed.
        let mut state = StateDict::new();
        for (name, tensor) in checkpoint::load_safetensors(hub::download(MODEL, "model.safetensors")?)? {
            if let Some(name) = name.strip_prefix("transformer.").filter(|name| !name.ends_with(".attn.bias")) {
                state.insert(name, if name.contains(".c_") { tensor.t()? } else { tensor });
            }
        }
        module.load_state_dict(state)?;
        Ok(Self { module, embeddings, blocks, norm })
    }

    fn forward(&self, ids: &Tensor, caches: &mut [Cache; 6]) -> Result<Tensor> {
        let (start, [wte, wpe]) = (caches[0].as_ref().map_or(0, |(keys, _)| keys.sizes()[2]), &self.embeddings);
        let mut x = wte.forward(ids)? + wpe.forward(&at::arange_start(start, start + ids.size(1)?)?)?;
        for (block, cache) in self.blocks.iter().zip(caches) {
            x = block.forward(&x, cache)?;
        }
        Ok(at::linear(&self.norm.forward(&x)?, &wte.weight())?)
    }

    fn generate(&self, tokenizer: &Tokenizer, count: usize) -> Result<String> {
        let (_no_grad, mut caches) = (NoGradGuard::new()?, Default::default());
        let mut ids = vec![encode(tokenizer, PROMPT)?];
        for step in 0..count {
            ids.push(self.forward(&ids[step].unsqueeze(0)?, &mut caches)?.i((.., -1))?.argmax_with(1, false)?);
        }
        tokenizer.decode(&at::cat(&ids)?.to(ScalarType::UInt32)?.to_vec()?, true)
    }

    fn train(&self, text: Windows) -> Result<()> {
        let (matrices, others): (Vec<_>, Vec<_>) = self.module.parameters()?.into_iter().partition(|it| it.dim() > 1);
        let group = |parameters: &[Tensor], decay| {
            let mut options = AdamWOptions::new_with(2e-4)?;
            options.set_weight_decay(decay)?;
            OptimizerParamGroup::new_options(parameters, options.upcast())
        };
        let optimizer = Shared::from(AdamW::new(&[&*group(&matrices, 0.1)?, &*group(&others, 0.0)?])?).upcast();
        let mut schedule = StepLR::new_with(&optimizer, 2, 0.5)?;
        for batch in DataLoader::new(text, 2)?.shuffle(true).workers(1).epoch()? {
            let ((inputs, targets), autocast) = (batch?, Autocast::new(DeviceType::CPU, ScalarType::BFloat16)?);
            let loss = F::cross_entropy(&self.forward(&inputs, &mut Default::default())?.transpose(1, 2)?, &targets)?;
            drop(autocast);
            optimizer.zero_grad()?;
            loss.backward()?;
            nn::utils::clip_grad_norm_(&self.module.parameters()?, 1.0)?;
            optimizer.step()?;
            schedule.step()?;
            println!("loss {:.3}", loss.item::<f32>()?);
        }
        Ok(())
    }
}

/// Each example is 16 tokens, and the 16 that follow each of them.
struct Windows(Tensor);

impl Dataset for Windows {
    type Example = (Tensor, Tensor);

    fn len(&self) -> usize {
        (self.0.numel() as usize - 1) / 16
    }

    fn get(&self, index: usize) -> std::result::Result<Self::Example, Error> {
        let start = 16 * index as i64;
        Ok((self.0.i(start..start + 16)?, self.0.i(start + 1..start + 17)?))
    }
}

fn encode(tokenizer: &Tokenizer, text: &str) -> Result<Tensor> {
    let ids = tokenizer.encode(text, false)?;
    Ok(Tensor::from_slice(ids.get_ids(), &[ids.len() as i64])?.to(ScalarType::Long)?)
}

fn main() -> Result<()> {
    let (model, tokenizer) = (Gpt2::load()?, Tokenizer::from_file(hub::download(MODEL, "tokenizer.json")?)?);
    if std::env::args().nth(1).is_some_and(|it| it == "--speed") {
        return speed::print(&model, &tokenizer);
    }
    println!("before: {}", model.generate(&tokenizer, 8)?);
    model.train(Windows(encode(&tokenizer, &LESSON.repeat(12))?))?;
    println!("after: {}", model.generate(&tokenizer, 8)?);
    Ok(checkpoint::save(model.module.state_dict()?, std::env::args().nth(1).unwrap_or("finetuned.pt".into()))?)
}
