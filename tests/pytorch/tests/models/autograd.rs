use std::sync::{Arc, Mutex};

use tenon_pytorch::adapters::{self, Function, function};
use tenon_pytorch::at::Tensor;
use tenon_pytorch::c10::{InferenceMode, NoGradGuard};
use tenon_pytorch::runtime::{Error, ErrorKind, Owned};
use tenon_pytorch::torch::autograd::AutogradContext;

fn leaf(values: &[f32]) -> Result<Tensor, Error> {
    Tensor::from_slice(values, &[values.len() as i64])?.requires_grad_()
}

/// `x * y`, which calls its closure with the name of each pass.
struct Product<F>(F);

impl<F: Fn(&str) -> Result<(), Error>> function::Overrides for Product<F> {
    fn forward(
        &self,
        _: &function::Base,
        context: &mut AutogradContext,
        inputs: Vec<Tensor>,
    ) -> Result<Vec<Tensor>, Error> {
        self.0("forward")?;
        context.save_for_backward(&inputs)?;
        Ok(vec![&inputs[0] * &inputs[1]])
    }

    /// Ten times too large, so that it shows.
    fn backward(
        &self,
        _: &function::Base,
        context: &mut AutogradContext,
        gradients: Vec<Tensor>,
    ) -> Result<Vec<Tensor>, Error> {
        self.0("backward")?;
        Ok(context.get_saved_variables()?.iter().rev().map(|other| 10 * other * &gradients[0]).collect())
    }
}

fn differentiate(on_pass: impl Fn(&str) -> Result<(), Error> + Send + Sync + 'static) -> Result<[Vec<f32>; 3], Error> {
    let (x, y) = (leaf(&[2.0, 3.0])?, leaf(&[5.0, 7.0])?);
    let product = adapters::apply(&Function::subclass(Product(on_pass))?, &[x.clone(), y.clone()])?.remove(0);
    product.sum()?.backward()?;
    Ok([product.to_vec()?, x.grad()?.to_vec()?, y.grad()?.to_vec()?])
}

#[test]
fn a_custom_function_gives_its_own_gradients_and_dies_with_the_graph() -> Result<(), Error> {
    let passes = Arc::new(Mutex::new(Vec::new()));
    let log = passes.clone();
    let results = differentiate(move |pass| {
        log.lock().unwrap().push(pass.to_owned());
        Ok(())
    })?;
    assert_eq!(results, [[10.0, 21.0], [50.0, 70.0], [20.0, 30.0]]);
    assert_eq!(*Arc::into_inner(passes).unwrap().lock().unwrap(), ["forward", "backward"]);
    Ok(())
}

#[test]
fn an_error_or_a_panic_in_a_custom_function_comes_back() {
    for failing in ["forward", "backward"] {
        let error =
            differentiate(move |pass| if pass == failing { Err(Error::new(pass)) } else { Ok(()) }).unwrap_err();
        assert_eq!((error.kind(), &*error.to_string()), (ErrorKind::Rust, failing));
        let error = differentiate(move |pass| if pass == failing { panic!("in {pass}") } else { Ok(()) }).unwrap_err();
        assert!(error.kind() == ErrorKind::Panic && error.to_string().ends_with(failing), "{error:?}");
    }
}

#[test]
fn a_hook_changes_the_gradient_until_it_is_removed() -> Result<(), Error> {
    let (x, scale) = (leaf(&[1.0, 2.0])?, Tensor::from_slice(&[10f32, 100.0], &[2])?);
    let hook = x.register_hook(move |gradient: Tensor| gradient * &scale)?;
    x.sum()?.backward()?;
    assert_eq!(x.grad()?.to_vec::<f32>()?, [10.0, 100.0]);
    x.remove_hook(hook)?;
    x.sum()?.backward()?;
    assert_eq!(x.grad()?.to_vec::<f32>()?, [11.0, 101.0]);
    Ok(())
}

#[test]
fn an_error_or_a_panic_in_a_hook_comes_back() -> Result<(), Error> {
    let (failing, panicking) = (leaf(&[1.0])?, leaf(&[1.0])?);
    failing.register_hook(|gradient: Tensor| gradient.view(&[9]))?;
    panicking.register_hook(|_| -> Tensor { panic!("no gradient today") })?;
    let error = failing.sum()?.backward().unwrap_err();
    assert_eq!(
        (error.type_name(), &*error.to_string()),
        (Some("c10::Error"), "shape '[9]' is invalid for input of size 1")
    );
    let error = panicking.sum()?.backward().unwrap_err();
    assert!(error.kind() == ErrorKind::Panic && error.to_string().ends_with("no gradient today"), "{error:?}");
    Ok(())
}

#[test]
fn a_guard_lasts_until_it_is_dropped_and_on_its_own_thread() -> Result<(), Error> {
    let x = leaf(&[1.0])?;
    let is_tracked = || (&x * 2).requires_grad().unwrap();
    let guard = NoGradGuard::new()?;
    assert!(!is_tracked() && std::thread::scope(|scope| scope.spawn(is_tracked).join().unwrap()));
    drop(guard);
    let mode = InferenceMode::new()?;
    assert!(!is_tracked() && (&x * 2).is_inference()?);
    drop(mode);
    assert!(is_tracked());
    Ok(())
}

/// The inherent constant hides the trait's only where its bound holds.
macro_rules! is_send {
    ($ty:ty) => {{
        struct Probe<T>(T);
        #[allow(dead_code)]
        impl<T: Send> Probe<T> {
            const SEND: bool = true;
        }
        #[allow(dead_code)]
        trait Otherwise {
            const SEND: bool = false;
        }
        impl<T> Otherwise for Probe<T> {}
        Probe::<$ty>::SEND
    }};
}

#[test]
fn guards_cannot_be_sent_to_another_thread() {
    assert_eq!([is_send!(Owned<NoGradGuard>), is_send!(Owned<InferenceMode>), is_send!(Tensor)], [false, false, true]);
}
