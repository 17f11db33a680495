//! The connection file, in which a front end tells the kernel where to listen and how to sign.

use std::fs;
use std::path::Path;

use serde_json::Value;

use super::KernelError;

/// The addresses of the five sockets, and the signing key.
#[derive(Debug)]
pub struct Connection {
    pub shell: String,
    pub control: String,
    pub stdin: String,
    pub iopub: String,
    pub heartbeat: String,
    pub key: String,
}

impl Connection {
    pub fn read(path: &Path) -> Result<Self, KernelError> {
        let bytes = fs::read(path).map_err(KernelError::file(path))?;
        Self::parse(&bytes).map_err(|reason| KernelError::Connection { path: path.to_owned(), reason })
    }

    fn parse(bytes: &[u8]) -> Result<Self, String> {
        let file: Value = serde_json::from_slice(bytes).map_err(|error| error.to_string())?;
        let text = |name: &str| file[name].as_str().ok_or(format!("it has no \"{name}\""));
        // No default address or key: the kernel runs any code that it is sent.
        let (ip, key) = (text("ip")?, text("key")?);
        let scheme = text("signature_scheme").unwrap_or("hmac-sha256");
        if scheme != "hmac-sha256" && !key.is_empty() {
            return Err(format!("it asks for {scheme} signatures; only hmac-sha256 is supported"));
        }
        let address = |name: &str| {
            let port = file[name].as_u64().ok_or(format!("it has no \"{name}\""))?;
            match text("transport").unwrap_or("tcp") {
                "tcp" => Ok(format!("tcp://{ip}:{port}")),
                "ipc" => Ok(format!("ipc://{ip}-{port}")),
                other => Err(format!("its transport is {other}, not tcp or ipc")),
            }
        };
        Ok(Connection {
            shell: address("shell_port")?,
            control: address("control_port")?,
            stdin: address("stdin_port")?,
            iopub: address("iopub_port")?,
            heartbeat: address("hb_port")?,
            key: key.to_owned(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = r#"{"ip": "127.0.0.1", "key": "k", "transport": "tcp",
        "signature_scheme": "hmac-sha256",
        "shell_port": 1, "control_port": 2, "stdin_port": 3, "iopub_port": 4, "hb_port": 5}"#;

    fn parse(old: &str, new: &str) -> Result<Connection, String> {
        Connection::parse(FILE.replace(old, new).as_bytes())
    }

    #[test]
    fn addresses_follow_the_transport() {
        assert_eq!(parse("tcp", "tcp").unwrap().iopub, "tcp://127.0.0.1:4");
        assert_eq!(parse("tcp", "ipc").unwrap().shell, "ipc://127.0.0.1-1");
    }

    #[test]
    fn what_is_missing_or_unsupported_is_named() {
        assert_eq!(parse("\"key\"", "\"x\"").unwrap_err(), "it has no \"key\"");
        assert_eq!(parse("hb_port", "x").unwrap_err(), "it has no \"hb_port\"");
        assert!(parse("sha256", "md5").unwrap_err().contains("hmac-md5"));
    }
}
