use std::process::Command;

#[test]
fn a_program_runs_from_any_folder_with_no_environment() {
    let output = Command::new(env!("CARGO_BIN_EXE_demo")).env_clear().current_dir("/").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(String::from_utf8_lossy(&output.stdout).contains("CPUFloatType{2,2}"));
}
