//! Compares the example with `python/finetune.py`, before and after it is trained.

use tenon_test_pytorch::file;
use tenon_test_support::python;

use super::*;

#[test]
fn it_matches_python_and_learns_its_lesson() -> Result<()> {
    let (weights, vocabulary) = (hub::download(MODEL, "model.safetensors")?, hub::download(MODEL, "tokenizer.json")?);
    let (model, tokenizer, folder) = (Gpt2::load()?, Tokenizer::from_file(&vocabulary)?, tempfile::tempdir()?);
    let observe = || -> Result<_> {
        let logits = model.forward(&encode(&tokenizer, PROMPT)?.unsqueeze(0)?, &mut Default::default())?;
        Ok((logits.detach()?, model.generate(&tokenizer, 8)?))
    };
    let before = observe()?;
    at::manual_seed(0)?;
    model.train(Windows(encode(&tokenizer, &LESSON.repeat(12))?))?;
    let after = observe()?;
    assert!(!before.1.contains("mortise") && after.1.contains("mortise"), "{} and then {}", before.1, after.1);

    let [tuned, answers] = ["tuned.pt", "answers.pt"].map(|name| folder.path().join(name));
    checkpoint::save(model.module.state_dict()?, &tuned)?;
    let arguments = [&file("python/check_finetune.py"), &weights, &vocabulary, &tuned, &answers];
    assert!(python("pytorch").args(arguments).status()?.success());
    let answers = checkpoint::load(answers)?;
    for (stage, (logits, text)) in [("before", before), ("after", after)] {
        let furthest = (logits - answers.get(stage)?.get("logits")?.to_tensor()?).abs()?.max()?.item::<f32>()?;
        assert!(furthest <= 1e-4, "{stage} training, a logit is {furthest} from Python's");
        assert_eq!(text, answers.get(stage)?.get("text")?.to_str()?);
    }
    Ok(())
}
