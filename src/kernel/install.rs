//! Registers this executable with Jupyter, by writing a kernel specification where Jupyter looks.

use std::path::{Path, PathBuf};
use std::{env, fs};

use serde_json::{Value, json};

use super::KernelError;

/// The user's Jupyter data folder, found as Jupyter finds it.
pub fn user_data_folder() -> Result<PathBuf, KernelError> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let usual = || {
        if cfg!(windows) {
            Some(variable("APPDATA")?.join("jupyter"))
        } else if cfg!(target_os = "macos") {
            Some(env::home_dir()?.join("Library/Jupyter"))
        } else {
            let data = variable("XDG_DATA_HOME");
            Some(data.or_else(|| Some(env::home_dir()?.join(".local/share")))?.join("jupyter"))
        }
    };
    variable("JUPYTER_DATA_DIR").or_else(usual).ok_or(KernelError::NoDataFolder)
}

/// What [`install`] wrote.
#[derive(Debug)]
pub struct Installed {
    /// The kernel's folder.
    pub folder: PathBuf,
    /// Where the specification of another kernel of the same name was moved.
    pub displaced: Option<PathBuf>,
}

/// Registers the running executable as the kernel `name` in a Jupyter data folder.
pub fn install(name: &str, data_folder: &Path) -> Result<Installed, KernelError> {
    let allowed = |c: char| c.is_ascii_alphanumeric() || "._-".contains(c);
    if name.is_empty() || name.starts_with('.') || !name.chars().all(allowed) {
        return Err(KernelError::Name(name.to_owned()));
    }
    let name = name.to_ascii_lowercase();
    let executable = env::current_exe().map_err(KernelError::file(Path::new("hornbook")))?;
    let display_name = match name.as_str() {
        "hornbook" => "Prolog (Hornbook)".to_owned(),
        other => format!("Prolog (Hornbook as {other})"),
    };
    let specification = json!({
        "argv": [executable.to_string_lossy(), "kernel", "run", "{connection_file}"],
        "display_name": display_name,
        "interrupt_mode": "message",
        "language": "prolog",
        "metadata": { "implementation": "hornbook" },
    });

    let folder = data_folder.join("kernels").join(name);
    let file = folder.join("kernel.json");
    fs::create_dir_all(&folder).map_err(KernelError::file(&folder))?;
    let displaced = belongs_to_another(&file).then(|| folder.join("kernel.json.old"));
    if let Some(backup) = &displaced {
        fs::rename(&file, backup).map_err(KernelError::file(backup))?;
    }
    fs::write(&file, format!("{specification:#}\n")).map_err(KernelError::file(&file))?;
    Ok(Installed { folder, displaced })
}

fn belongs_to_another(file: &Path) -> bool {
    fs::read(file).is_ok_and(|bytes| {
        let specification: Value = serde_json::from_slice(&bytes).unwrap_or_default();
        specification["metadata"]["implementation"] != "hornbook"
    })
}
