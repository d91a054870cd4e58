//! Messages, tensors and graphs, and what goes wrong with each.

mod errors;
mod hazards;
mod messages;
mod tensors;

use tenon_test_support::{callables, coverage, printed, run_alone};

#[test]
fn nearly_all_that_the_libraries_export_is_bound() {
    let (bound, all) = coverage("tensorflow");
    assert!(bound >= 10_000 && bound * 100 >= all * 95, "{bound} of {all}");
    let run =
        callables("tensorflow").into_iter().find(|entry| entry["cpp"] == "tensorflow::ClientSession::Run").unwrap();
    assert!(run["skipped"].as_str().unwrap().starts_with("not exported"), "{run}");
}

#[test]
fn a_program_runs_from_any_folder_with_no_environment() {
    assert_eq!(printed(&run_alone("tensorflow", "demo", &[], &[])), "");
}

#[test]
fn the_c_api_is_there_too() {
    assert_eq!(tenon_tensorflow::tf_version().as_deref(), Some(c"2.22.0"));
}
