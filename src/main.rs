//! The `hornbook` command.

fn main() -> std::process::ExitCode {
    hornbook::cli::main()
}
