//! Dates as terms and as text.

use super::clock::seconds;
use super::format::Target;
use super::options::{give, truth};
use crate::builtins::{args, builtins, text};
use crate::format::date::{self, Date, DateError, Zone};
use crate::heap::Cell;
use crate::term::Number;
use crate::vm::{Exception, Machine, Part, Throws};

builtins! { "Dates";
    "stamp_date_time(+Stamp, -Date, +Zone)" => stamp_date_time,
        "Date is date(Year, Month, Day, Hour, Minute, Second, Offset, Zone, Summer) at Stamp. Zone is local, 'UTC' or seconds west of Greenwich.",
        "stamp_date_time(0, date(1970, 1, 1, 0, 0, _, _, _, _), 'UTC')";
    "date_time_stamp(+Date, -Stamp)" => |m, [date, stamp]| give(m, stamp, Number::Float(moment(m, date)?.0)),
        "Stamp is the time of a date/9 or date/3 term. A field that is too large carries into the next.",
        "date_time_stamp(date(1970, 1, 1, 0, 1, 0, 0, -, -), 60.0)";
    "format_time(+Output, +Format, +Time)" => format_time,
        "Writes a stamp or a date, with directives such as %Y, %m, %d, %H, %M and %S. Output is as for format/3.",
        "format_time(atom(A), '%d %B %Y', date(2020, 3, 1)), A == '01 March 2020'";
    "format_time(+Output, +Format, +Time, +Locale)" => |m, [output, template, time, _]| format_time(m, [output, template, time]),
        "As format_time/3. Names are always in English.", "format_time(atom(A), '%a', date(2020, 3, 1), posix), A == 'Sun'";
}

impl From<DateError> for Exception {
    fn from(error: DateError) -> Exception {
        match error {
            DateError::OutOfRange => Exception::representation("time"),
            DateError::UnknownDirective(directive) => Exception::existence("format", directive),
        }
    }
}

fn offset(term: Cell) -> Throws<Zone> {
    Ok(Zone::West(args::integer(term)?.try_into().map_err(|_| DateError::OutOfRange)?))
}

fn is_named(m: &Machine, term: Cell, name: &str) -> bool {
    term.as_atom().is_some_and(|atom| *m.heap.text(atom) == *name)
}

fn stamp_date_time(m: &mut Machine, [stamp, target, zone]: [Cell; 3]) -> Throws<bool> {
    let zone = match zone {
        _ if is_named(m, zone, "local") => Zone::Local,
        _ if is_named(m, zone, "UTC") => Zone::Utc,
        _ => offset(zone)?,
    };
    let (date, details) = Date::at(seconds(stamp, "float")?, zone)?;
    let mut fields: Vec<Part> =
        [date.year, date.month, date.day, date.hour, date.minute].map(|field| Number::Int(field).into()).into();
    fields.extend([
        Number::Float(date.second).into(),
        Number::Int(details.west.into()).into(),
        details.name.map_or("-".into(), Into::into),
        details.daylight_saving.map_or("-".into(), truth),
    ]);
    give(m, target, Part::Compound("date", fields))
}

/// The stamp and zone of a date. A field that is unbound takes its lowest value.
fn moment(m: &Machine, term: Cell) -> Throws<(f64, Zone)> {
    let is_date = |date: &crate::heap::Compound| &*m.heap.text(date.name()) == "date" && matches!(date.arity(), 3 | 9);
    let fields = term.as_compound().filter(is_date).ok_or_else(|| Exception::expected("time", term))?;
    let field = |index| fields.args().nth(index).filter(|field| !field.is_var());
    let integer = |index, lowest| field(index).map_or(Ok(lowest), args::integer);
    let date = Date {
        year: args::integer(fields.arg(0))?,
        month: integer(1, 1)?,
        day: integer(2, 1)?,
        hour: integer(3, 0)?,
        minute: integer(4, 0)?,
        second: field(5).map_or(Ok(0.0), |second| seconds(second, "float"))?,
    };
    let zone = match field(6) {
        _ if field(7).is_some_and(|name| is_named(m, name, "UTC")) => Zone::Utc,
        Some(west) => offset(west)?,
        None => Zone::Local,
    };
    Ok((date.stamp(zone)?, zone))
}

fn format_time(m: &mut Machine, [output, template, time]: [Cell; 3]) -> Throws<bool> {
    /// The most that a directive grows by.
    const GROWTH: usize = 12;
    let (target, template) = (Target::parse(m, output)?, text::not_number(&m.heap, template)?);
    let (stamp, zone) = if time.is_number() { (seconds(time, "time")?, Zone::Local) } else { moment(m, time)? };
    m.heap.ensure_room(GROWTH * template.len())?;
    target.deliver(m, &date::format_time(&template, stamp, zone)?)
}
