//! Time stamps and dates, for the years -9999 to 9999. A stamp is seconds since the start of 1970.

use jiff::tz::{Offset, TimeZone};
use jiff::{Span, Timestamp, ZonedDateTime, civil};
use thiserror::Error;

/// Why a date could not be converted or written.
#[derive(Clone, Debug, Eq, Error, PartialEq)]
pub enum DateError {
    /// `representation_error(time)`.
    #[error("the date is not between the years -9999 and 9999")]
    OutOfRange,
    /// `existence_error(format, Directive)`.
    #[error("{0} is not a directive of format_time")]
    UnknownDirective(String),
}

fn out_of_range<E>(_: E) -> DateError {
    DateError::OutOfRange
}

/// A time zone.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Zone {
    /// The machine's.
    Local,
    /// `'UTC'`.
    Utc,
    /// So many seconds west of Greenwich.
    West(i32),
}

impl Zone {
    fn rules(self) -> Result<TimeZone, DateError> {
        Ok(match self {
            Self::Local => TimeZone::try_system().unwrap_or(TimeZone::UTC),
            Self::Utc => TimeZone::UTC,
            Self::West(seconds) => TimeZone::fixed(-Offset::from_seconds(seconds).map_err(out_of_range)?),
        })
    }

    fn at(self, stamp: f64) -> Result<ZonedDateTime, DateError> {
        if !stamp.is_finite() {
            return Err(DateError::OutOfRange);
        }
        let time = Timestamp::from_second(stamp.floor() as i64).map_err(out_of_range)?;
        Ok(time.to_zoned_datetime(self.rules()?))
    }
}

/// The first six arguments of `date/9`. In [`Date::stamp`] a field may overflow into the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Date {
    /// The year.
    pub year: i64,
    /// The month, from 1.
    pub month: i64,
    /// The day of the month, from 1.
    pub day: i64,
    /// The hour.
    pub hour: i64,
    /// The minute.
    pub minute: i64,
    /// The second, with its fraction.
    pub second: f64,
}

/// The last three arguments of `date/9`, where `None` is written `-`.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct ZoneDetails {
    /// Seconds west of Greenwich.
    pub west: i32,
    /// The zone's short name.
    pub name: Option<String>,
    /// Whether it is summer time.
    pub daylight_saving: Option<bool>,
}

impl Date {
    /// The date at `stamp`, for `stamp_date_time/3`.
    pub fn at(stamp: f64, zone: Zone) -> Result<(Self, ZoneDetails), DateError> {
        let time = zone.at(stamp)?;
        let date = Self {
            year: time.year().into(),
            month: time.month().into(),
            day: time.day().into(),
            hour: time.hour().into(),
            minute: time.minute().into(),
            second: f64::from(time.second()) + (stamp - stamp.floor()),
        };
        let info = time.time_zone().to_offset_info(time.timestamp());
        let details = ZoneDetails {
            west: -info.offset().seconds(),
            name: (!matches!(zone, Zone::West(_))).then(|| info.abbreviation().into()),
            daylight_saving: (zone == Zone::Local).then(|| info.dst().is_dst()),
        };
        Ok((date, details))
    }

    /// The stamp of this date, for `date_time_stamp/2`.
    pub fn stamp(&self, zone: Zone) -> Result<f64, DateError> {
        let year = self.year.try_into().map_err(out_of_range)?;
        let minute = || {
            let span = Span::new();
            let time = civil::DateTime::new(year, 1, 1, 0, 0, 0, 0)?;
            let time = time.checked_add(span.try_months(self.month.saturating_sub(1))?)?;
            let time = time.checked_add(span.try_days(self.day.saturating_sub(1))?)?;
            time.checked_add(span.try_hours(self.hour)?)?.checked_add(span.try_minutes(self.minute)?)
        };
        let minute = zone.rules()?.to_timestamp(minute().map_err(out_of_range)?);
        Ok(minute.map_err(out_of_range)?.as_second() as f64 + self.second)
    }
}

/// Fills a template of `format_time/3`, with English names. The result is at most a dozen times
/// as long as the template.
pub fn format_time(template: &str, stamp: f64, zone: Zone) -> Result<String, DateError> {
    let time = zone.at(stamp)?;
    let mut pattern = String::new();
    let mut rest = template.chars();
    while let Some(character) = rest.next() {
        if character != '%' {
            pattern.push(character);
            continue;
        }
        let (mut digits, mut colon) = (None, false);
        let letter = loop {
            match rest.next() {
                Some(':') => colon = true,
                Some(digit @ '0'..='9') => digits = digit.to_digit(10),
                letter => break letter.unwrap_or('\0'),
            }
        };
        match letter {
            'c' | '+' => pattern.push_str("%a %b %e %H:%M:%S %Y"),
            'x' | 'D' => pattern.push_str("%m/%d/%y"),
            'X' => pattern.push_str("%T"),
            'r' => pattern.push_str("%I:%M:%S %p"),
            'z' if colon => pattern.push_str("%:z"),
            'f' => {
                let width = digits.unwrap_or(6);
                let scale = 10_u64.pow(width);
                let fraction = ((stamp - stamp.floor()) * scale as f64).round() as u64;
                pattern.push_str(&format!("{:01$}", fraction.min(scale - 1), width as usize));
            }
            _ if "aAbBCdeFgGhHIjklmMnpPRsStTuUVwWyYzZ%".contains(letter) => pattern.extend(['%', letter]),
            _ => return Err(DateError::UnknownDirective(format!("%{letter}"))),
        }
    }
    jiff::fmt::strtime::format(pattern, &time).map_err(out_of_range)
}
