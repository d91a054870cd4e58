//! `programs/getters.rs`, through cxx.

#[path = "../../../programs/count.rs"]
mod count;

use count::count;

#[cxx::bridge]
mod getters {
    unsafe extern "C++" {
        include!("getters.h");

        type Counter;
        fn make_counter() -> UniquePtr<Counter>;
        fn value(&self) -> i64;
        fn checked(&self) -> Result<i64>;
    }
}

fn main() {
    let owner = getters::make_counter();
    let counter = &*owner;
    count("a `noexcept` getter", 10_000, || counter.value());
    count("a getter that may throw", 10_000, || counter.checked().unwrap());
}
