//! Runs a piece of work in loops between which callgrind writes its counts. `count.h` is the same in C++.

#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn bench_mark() {
    std::hint::black_box("this keeps the linker from merging the function with another");
}

/// The first loop warms up, and the third is twice as long as the second.
pub fn count<T>(name: &str, length: usize, mut work: impl FnMut() -> T) {
    println!("{length} {name}");
    for length in std::hint::black_box([length, length, 2 * length]) {
        for _ in 0..length {
            std::hint::black_box(&work());
        }
        bench_mark();
    }
}
