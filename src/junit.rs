//! The parts of a JUnit report that `check` and `test` both need.

use quick_junit::{TestCase, TestCaseStatus, TestSuite};

pub fn with_message(mut status: TestCaseStatus, message: &str) -> TestCaseStatus {
    status.set_message(message);
    status
}

/// A suite whose name is also the class of its cases, by which many viewers group them.
pub fn junit_suite(name: &str, cases: impl IntoIterator<Item = TestCase>) -> TestSuite {
    let mut suite = TestSuite::new(name);
    for mut case in cases {
        case.classname.get_or_insert_with(|| name.into());
        suite.add_test_case(case);
    }
    suite
}
