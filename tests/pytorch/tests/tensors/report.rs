use serde_json::Value;

fn callables(prefix: &str) -> Vec<Value> {
    let all = tenon_test_support::callables("pytorch").into_iter();
    all.filter(|entry| entry["cpp"].as_str().unwrap().starts_with(prefix)).collect()
}

#[test]
fn thousands_of_operators_and_methods_are_bound() {
    assert!(callables("at::").iter().filter(|entry| entry["rust"].is_string()).count() >= 4000);
}

#[test]
fn nearly_all_of_the_api_is_bound() {
    let all = callables("");
    let bound = all.iter().filter(|entry| entry["rust"].is_string()).count();
    assert!(bound >= 13_000 && bound * 100 >= all.len() * 95, "{bound} of {}", all.len());
}

#[test]
fn two_types_are_complete() {
    for (prefix, count) in [("c10::SourceLocation::", 2), ("c10::MaybeOwnedTraits<at::TensorBase>::", 7)] {
        let members = callables(prefix);
        assert!(members.len() == count && members.iter().all(|entry| entry["rust"].is_string()), "{members:#?}");
    }
}

#[test]
fn a_declared_function_that_the_library_lacks_is_skipped() {
    let printers = callables("c10::operator<<");
    let printer =
        printers.iter().find(|entry| entry["signature"].as_str().unwrap().contains("SourceLocation")).unwrap();
    assert!(printer["skipped"].as_str().unwrap().starts_with("not exported"), "{printer}");
}
