//! Calls the project's own C++, which `build.rs` binds and compiles.

tenon_runtime::include_bindings!(stats);

fn main() -> Result<(), tenon_runtime::Error> {
    let median = stats::median(&[9.0, 1.0, 4.0, 2.0])?;
    assert_eq!(median, 3.0);
    let error = stats::median(&[]).unwrap_err();
    println!("version {}: median {median}, or {error:?}", stats::K_VERSION);
    Ok(())
}
