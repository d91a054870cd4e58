//! A panic in an override, where no rule says that the library can be unwound.

use std::os::unix::process::ExitStatusExt;

const SIGABRT: i32 = 6;

#[test]
fn a_panic_ends_the_process() {
    let mut test = tenon_test_support::target::command(std::env::current_exe().unwrap());
    let output =
        test.args(["read::bodies::an_override_gives", "--nocapture"]).env("OVERRIDE_PANICS", "1").output().unwrap();
    assert_eq!(output.status.signal(), Some(SIGABRT), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stderr).contains("as asked"));
}
