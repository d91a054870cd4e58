//! A module's parameters and buffers, under the names that Python gives them.

use std::fmt::Display;

use super::StateDict;
use crate::at::Tensor;
use crate::c10::NoGradGuard;
use crate::runtime::Error;
use crate::torch::nn::Module;

impl Module {
    /// The parameters, then the buffers, then those of each child, as in Python.
    ///
    /// The tensors are detached but share the module's memory, so they change as it trains.
    pub fn state_dict(&self) -> Result<StateDict, Error> {
        state_of(self)
    }

    /// Copies a [`StateDict`], or a checkpoint's dict of tensors, into the parameters and buffers.
    ///
    /// These keep their dtypes and devices. The names and shapes must be exactly the module's, or the error lists
    /// each that is not. After any error the module is as it was.
    pub fn load_state_dict(&self, state: impl TryInto<StateDict, Error: Display>) -> Result<(), Error> {
        load(self, &state.try_into().map_err(Error::new)?)
    }
}

fn state_of(module: &Module) -> Result<StateDict, Error> {
    let mut state = StateDict::new();
    gather(module, "", &mut state)?;
    Ok(state)
}

fn gather(module: &Module, prefix: &str, state: &mut StateDict) -> Result<(), Error> {
    let parameters = module.named_parameters_with(false)?.pairs()?;
    let buffers = module.named_buffers_with(false)?.pairs()?;
    for (name, tensor) in parameters.into_iter().chain(buffers).filter(|(_, tensor)| tensor.defined()) {
        state.insert(format!("{prefix}{name}"), tensor.detach()?);
    }
    for (name, child) in module.named_children()?.pairs()? {
        if let Some(child) = child {
            gather(&child, &format!("{prefix}{name}."), state)?;
        }
    }
    Ok(())
}

fn load(module: &Module, sources: &StateDict) -> Result<(), Error> {
    let targets = state_of(module)?;
    expect_fit(&targets, sources)?;

    let _no_grad = NoGradGuard::new()?;
    // A copy may still fail, as one from a sparse tensor does.
    let mut originals = Vec::new();
    let outcome = targets.iter().try_for_each(|(name, target)| {
        let failed = |cause| Error::new(format_args!("cannot load `{name}`: {cause}"));
        originals.push((target, copy_on_cpu(target).map_err(failed)?));
        target.copy_(&sources[name]).map(drop).map_err(failed)
    });
    if outcome.is_err() {
        // Backwards, since tied weights are written more than once. Only the target that just failed can fail again.
        for (target, original) in originals.iter().rev() {
            target.copy_(original).ok();
        }
    }
    outcome
}

/// A GPU may have no room for a second model.
fn copy_on_cpu(tensor: &Tensor) -> Result<Tensor, Error> {
    if tensor.is_cpu()? { tensor.clone_cpp() } else { tensor.cpu() }
}

fn expect_fit(targets: &StateDict, sources: &StateDict) -> Result<(), Error> {
    let mut faults = Vec::new();
    for (fault, having, lacking) in [("missing", targets, sources), ("unexpected", sources, targets)] {
        let names = having.keys().filter(|name| lacking.get(name).is_none());
        let names: Vec<_> = names.map(|name| format!("`{name}`")).collect();
        if !names.is_empty() {
            faults.push(format!("{fault}: {}", names.join(", ")));
        }
    }
    for (name, target) in targets {
        let Some(source) = sources.get(name) else { continue };
        let (wanted, found) = (shape(target)?, shape(source)?);
        if wanted != found {
            faults.push(format!("`{name}` is {wanted} in the module, but {found} in the state dict"));
        }
    }
    match faults.is_empty() {
        true => Ok(()),
        false => Err(Error::new(format_args!("the state dict does not fit the module:\n  {}", faults.join("\n  ")))),
    }
}

fn shape(tensor: &Tensor) -> Result<String, Error> {
    Ok(match tensor.defined() {
        false => "undefined".into(),
        true if tensor.is_nested()? => "nested".into(),
        true => format!("{:?}", tensor.sizes()),
    })
}
