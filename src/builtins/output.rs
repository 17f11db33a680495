//! Writing terms.

use super::builtins;
use crate::heap::Cell;
use crate::syntax::{WriteOptions, Writer};
use crate::vm::{Exception, Machine, Throws};

builtins! { "Writing terms";
    "write(@Term)" => |m, [term]| write(m, term, WriteOptions::WRITE), "Writes Term.", "write(a)";
    "writeq(@Term)" => |m, [term]| write(m, term, WriteOptions::WRITEQ), "Writes Term so that it can be read back.", "writeq(a)";
    "nl" => |m, []| put(m, "\n"), "Starts a new line.", "nl";
}

fn write(m: &mut Machine, term: Cell, options: WriteOptions) -> Throws<bool> {
    let text = Writer::new(&m.heap, &m.operators, options).text(term);
    put(m, &text)
}

fn put(m: &mut Machine, text: &str) -> Throws<bool> {
    m.streams
        .put_str(m.streams.current_output(), text)
        .map_err(|error| Exception::error(error.to_string()))?;
    Ok(true)
}
