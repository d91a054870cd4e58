//! Usage: bindgen-aten INCLUDE_DIR. Generates Rust for `ATen/ATen.h`, and prints its length.

fn main() {
    let include = std::env::args().nth(1).expect("give libtorch's include folder");
    let bindings = bindgen::builder()
        .header(format!("{include}/ATen/ATen.h"))
        .clang_args(["-xc++", "-std=c++20", "-I", &include])
        .enable_cxx_namespaces()
        .generate_inline_functions(true)
        .allowlist_item("(at|c10)::.*")
        .opaque_type("std::.*")
        .formatter(bindgen::Formatter::Prettyplease)
        .generate();
    println!("{}", bindings.unwrap().to_string().len());
}
