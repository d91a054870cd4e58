//! The `tenon` command.

fn main() -> std::process::ExitCode {
    tenon_generator::main()
}
