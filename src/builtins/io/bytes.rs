//! Text as bytes, and the streams behind library(memfile).
//!
//! The prelude keeps a memory file's bytes as a string with a character for each.

use super::handles::{self, metered};
use super::options::{give, named};
use crate::builtins::{args, builtins, text};
use crate::heap::Cell;
use crate::stream::{Encoding, StreamId};
use crate::vm::{Exception, Machine, Throws};

builtins! { "Bytes";
    "string_bytes(?String, ?Bytes, +Encoding)" => string_bytes,
        "Bytes is the list of the bytes of String in Encoding, such as utf8.", "string_bytes(\"\\xE9\\\", [195, 169], utf8)";
    "$open_bytes(+Bytes, -Stream)" => open_bytes, "", "";
    "$open_collector(-Stream, -Number)" => open_collector, "", "";
    "$collected(+Number, -Bytes)" => collected, "", "";
}

fn encoded(m: &Machine, text: Cell, encoding: Encoding) -> Throws<Vec<u8>> {
    let (text, mut bytes) = (text::not_number(&m.heap, text)?, Vec::new());
    m.heap.ensure_room(2 * text.len())?;
    encoding.encode(&text, &mut bytes).map_err(|_| Exception::representation("encoding"))?;
    Ok(bytes)
}

fn string_bytes(m: &mut Machine, [string, list, encoding]: [Cell; 3]) -> Throws<bool> {
    let encoding = named(m, encoding, "encoding", Encoding::from_name)?;
    if string.is_var() {
        let text = m.heap.string(&encoding.decode_all(&encoded(m, list, Encoding::Octet)?))?;
        return Ok(m.unify(string, text));
    }
    let bytes = encoded(m, string, encoding)?;
    let bytes = m.heap.list_of(bytes, |heap, byte| heap.int(byte.into()))?;
    Ok(m.unify(list, bytes))
}

fn open_bytes(m: &mut Machine, [bytes, stream]: [Cell; 2]) -> Throws<bool> {
    let bytes = encoded(m, bytes, Encoding::Octet)?;
    let id = metered(m, |streams| streams.open_bytes(bytes))?;
    give(m, stream, handles::name(id))
}

fn open_collector(m: &mut Machine, [stream, number]: [Cell; 2]) -> Throws<bool> {
    let id = metered(m, |streams| Ok(streams.open_collector()))?;
    Ok(give(m, stream, handles::name(id))? && m.unify(number, Cell::count(id.0 as usize)))
}

fn collected(m: &mut Machine, [number, bytes]: [Cell; 2]) -> Throws<bool> {
    let collected = m.streams.take_collected(StreamId(args::natural(number)? as u64));
    let text = m.heap.string(&Encoding::Octet.decode_all(&collected))?;
    Ok(m.unify(bytes, text))
}
