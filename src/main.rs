//! Loads the files and runs the last argument as a goal.

use hornbook::builtins::define;
use hornbook::database::{End, Origin};
use hornbook::heap::{Atom, Cell};
use hornbook::stream::{Access, Buffering, Files};
use hornbook::syntax::Reader;
use hornbook::vm::Machine;

fn main() -> std::io::Result<()> {
    let mut m = Machine::new(1 << 30, &hornbook::library::Standard)?;
    m.streams
        .set_stdout(Box::new(std::io::stdout()), Buffering::Line);
    m.files = Files::new(Access::Everything);
    let mut args: Vec<String> = std::env::args().skip(1).collect();
    if args.first().is_some_and(|arg| arg == "--stress") {
        m.stress_collector();
        args.remove(0);
    }
    let goal = args.pop().unwrap_or_default();
    let mut texts = args
        .iter()
        .map(std::fs::read_to_string)
        .collect::<Result<Vec<_>, _>>()?;
    texts.push(format!(":- {goal}."));
    for text in texts {
        let (mut reader, mut offset) = (Reader::new(), 0);
        while let Some(clause) = reader
            .read(
                &text,
                &mut offset,
                &mut m.heap,
                &m.operators,
                &m.read_options,
            )
            .transpose()
        {
            let term = clause.map_err(std::io::Error::other)?.term;
            let result = match term.unpack(Atom::NECK) {
                Some([goal]) => m.once(goal, Cell::NIL, |_, _| ()),
                None => define::prepare(&mut m, term, Atom::USER)
                    .and_then(|(callee, stored)| {
                        let procedure = define::own_procedure(&mut m, callee)?;
                        m.db.add_clause(&procedure, stored, Origin::default(), End::Back);
                        Ok(Some(()))
                    })
                    .map_err(|error| m.uncaught(error)),
            };
            if !matches!(result, Ok(Some(()))) {
                eprintln!("{result:?}");
            }
        }
    }
    m.streams.flush_all().map_err(std::io::Error::other)
}
