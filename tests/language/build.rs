fn main() {
    println!("cargo:rustc-check-cfg=cfg(clang)");
    if std::env::var("CXX").is_ok_and(|compiler| compiler.contains("clang")) {
        println!("cargo:rustc-cfg=clang");
    }
    for (preset, lock) in [("preset.toml", "names.lock"), ("calculator.toml", "calculator.names.lock")] {
        // A lock would hide a fault in the naming rules, which these tests check.
        let _ = std::fs::remove_file(lock);
        tenon_generator::Bindings::new(preset).build();
    }
}
