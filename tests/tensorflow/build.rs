//! Makes tests of the manual's snippets.

use tenon_test_support::manual::{self, Tester};

fn main() {
    manual::write_tests(Tester::TensorFlow, |page, snippet| page.test(snippet, ""));
}
