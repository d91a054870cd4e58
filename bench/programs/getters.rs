//! Two getters in a statically linked library.

mod count;

use count::count;

tenon_runtime::include_bindings!(getters);

fn main() {
    let owner = getters::make_counter().unwrap().unwrap();
    let counter = &*owner;
    count("a `noexcept` getter", 10_000, || counter.value());
    count("a getter that may throw", 10_000, || counter.checked().unwrap());
}
