//! Jupyter messages and their form on the wire: routing frames, a delimiter, a signature and four
//! JSON frames. A message with a wrong signature is never parsed.

use bytes::Bytes;
use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Value, json};
use sha2::Sha256;
use uuid::Uuid;

/// The version of the messaging specification that the kernel follows.
pub const PROTOCOL_VERSION: &str = "5.3";

const DELIMITER: &[u8] = b"<IDS|MSG>";

/// Who sent a request, and its header: all that an answer to it needs.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    route: Vec<Bytes>,
    header: Value,
}

impl Origin {
    /// The request's type, such as `execute_request`.
    pub fn kind(&self) -> &str {
        self.header["msg_type"].as_str().unwrap_or_default()
    }

    /// A message caused by this request.
    pub fn message(&self, kind: &str, content: Value) -> Message {
        Message { cause: self.clone(), kind: kind.to_owned(), content }
    }

    /// The reply to this request.
    pub fn reply(&self, content: Value) -> Message {
        self.message(&self.kind().replace("_request", "_reply"), content)
    }

    /// The news that the kernel is `busy` with this request, or `idle` after it.
    pub fn status(&self, state: &str) -> Message {
        self.message("status", json!({ "execution_state": state }))
    }
}

/// A message from a front end.
#[derive(Debug)]
pub struct Request {
    pub origin: Origin,
    pub metadata: Value,
    pub content: Value,
}

/// A message to front ends.
#[derive(Debug)]
pub struct Message {
    cause: Origin,
    kind: String,
    content: Value,
}

impl Message {
    /// Addresses the message to every subscriber, under its type as the topic.
    pub fn broadcast(mut self) -> Self {
        self.cause.route = vec![self.kind.clone().into()];
        self
    }
}

/// Why a message was dropped.
#[derive(Debug, thiserror::Error)]
pub enum WireError {
    #[error("it lacks some of its frames")]
    Frames,
    #[error("its signature is wrong")]
    Signature,
    #[error("it is not JSON: {0}")]
    Json(#[from] serde_json::Error),
}

/// Signs, checks, writes and reads messages for one run of the kernel.
pub struct Codec {
    /// An empty key turns signing off.
    key: Option<Hmac<Sha256>>,
    session: String,
}

impl Codec {
    pub fn new(key: &str) -> Self {
        Codec {
            key: Hmac::new_from_slice(key.as_bytes()).ok().filter(|_| !key.is_empty()),
            session: Uuid::new_v4().to_string(),
        }
    }

    fn digest(&self, parts: &[Bytes]) -> Option<Hmac<Sha256>> {
        Some(parts.iter().fold(self.key.clone()?, |mac, part| mac.chain_update(part)))
    }

    pub fn decode(&self, frames: &[Bytes]) -> Result<Request, WireError> {
        let delimiter = frames.iter().position(|frame| frame == DELIMITER);
        let (route, rest) = frames.split_at(delimiter.ok_or(WireError::Frames)?);
        let [_, signature, header, _, metadata, content, ..] = rest else {
            return Err(WireError::Frames);
        };
        if let Some(digest) = self.digest(&rest[2..6]) {
            let signature = hex::decode(signature).map_err(|_| WireError::Signature)?;
            digest.verify_slice(&signature).map_err(|_| WireError::Signature)?;
        }
        Ok(Request {
            origin: Origin { route: route.to_vec(), header: serde_json::from_slice(header)? },
            metadata: serde_json::from_slice(metadata)?,
            content: serde_json::from_slice(content)?,
        })
    }

    pub fn encode(&self, message: Message) -> Vec<Bytes> {
        let Message { cause, kind, content } = message;
        let header = json!({
            "date": format!("{:.6}", jiff::Timestamp::now()),
            "msg_id": Uuid::new_v4().to_string(),
            "msg_type": kind,
            "session": self.session,
            "username": "hornbook",
            "version": PROTOCOL_VERSION,
        });
        let parent = if cause.header.is_null() { json!({}) } else { cause.header };
        let parts = [header, parent, json!({}), content].map(|part| part.to_string().into());
        let signature = self.digest(&parts).map(|mac| hex::encode(mac.finalize().into_bytes()));
        let mut frames = cause.route;
        frames.extend([DELIMITER.into(), signature.unwrap_or_default().into()]);
        frames.extend(parts);
        frames
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frames(key: &str) -> Vec<Bytes> {
        let origin = Origin { route: vec!["client".into()], header: Value::Null };
        Codec::new(key).encode(origin.message("execute_request", json!({"code": "a."})))
    }

    #[test]
    fn a_reply_goes_back_along_the_route() {
        let codec = Codec::new("key");
        let request = codec.decode(&frames("key")).unwrap();
        assert_eq!(request.content["code"], "a.");
        let reply = codec.encode(request.origin.reply(json!({})));
        assert_eq!(reply[0], "client");
        assert_eq!(codec.decode(&reply).unwrap().origin.kind(), "execute_reply");
    }

    #[test]
    fn wrong_missing_and_stale_signatures_are_refused() {
        let mut edited = frames("key");
        edited[6] = r#"{"code": "b."}"#.into();
        for frames in [frames("other"), frames(""), edited] {
            assert!(matches!(Codec::new("key").decode(&frames), Err(WireError::Signature)));
        }
    }

    #[test]
    fn an_empty_key_turns_signing_off() {
        assert_eq!(frames("")[2], "");
        assert!(Codec::new("").decode(&frames("")).is_ok());
    }

    #[test]
    fn a_short_message_is_refused() {
        let whole = frames("key");
        for length in 0..whole.len() {
            assert!(matches!(Codec::new("key").decode(&whole[..length]), Err(WireError::Frames)));
        }
    }
}
