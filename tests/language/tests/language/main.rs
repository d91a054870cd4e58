//! Calls the C++ in `include/` through its bindings. Each module is named for its header.

mod allocation;
mod calculator;
mod class_rules;
mod closures;
mod constants;
mod containers;
mod function_pointers;
mod function_rules;
mod heirs;
mod instances;
mod lenders;
mod memory;
mod names;
mod operators;
mod ranges;
mod records;
mod remedies;
mod report;
mod sharing;
mod subclasses;
mod template_bases;
mod temporaries;
mod variables;
mod vocabulary;

type Outcome = Result<(), tenon_runtime::Error>;

/// Whether a type implements a trait. An inherent constant hides a trait's only where its bounds hold.
macro_rules! implements {
    ($ty:ty: $bound:path) => {{
        struct Probe<T: ?Sized>(std::marker::PhantomData<T>);
        #[allow(dead_code)]
        trait Otherwise {
            const HOLDS: bool = false;
        }
        impl<T: ?Sized> Otherwise for Probe<T> {}
        #[allow(dead_code)]
        impl<T: ?Sized + $bound> Probe<T> {
            const HOLDS: bool = true;
        }
        std::hint::black_box(<Probe<$ty>>::HOLDS)
    }};
}
use implements;
