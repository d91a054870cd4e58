//! Default arguments that are set by name.

use crate::Error;

/// What [`named!`] makes: some values, and the code that stores them among a function's `Defaults`.
pub type Named<Defaults, Values> = (Values, fn(&mut Defaults, Values) -> Result<(), Error>);

/// Sets some of a function's default arguments, for its `…_named` form. C++ evaluates the others.
///
/// ```text
/// at::conv2d_named(&image, &weight, named!(padding = 1, groups = 2))?
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! __named {
    ($($name:ident = $value:expr),* $(,)?) => {
        (($($value,)*), |_defaults, ($($name,)*)| {
            $(_defaults.$name.set($name)?;)*
            ::core::result::Result::Ok(())
        })
    };
}

#[doc(inline)]
pub use __named as named;
