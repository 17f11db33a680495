//! Templates and dates, against the results of SWI-Prolog.

use super::date::{Date, DateError, Zone, format_time};
use super::*;
use crate::term::Number;

/// Arguments given as their text.
struct Words<'a>(Vec<&'a str>);

impl Arguments for Words<'_> {
    type Error = FormatError;

    fn count(&self) -> usize {
        self.0.len()
    }

    fn integer(&self, index: usize) -> Option<i64> {
        self.0[index].parse().ok()
    }

    fn evaluate(&mut self, index: usize) -> Result<Number, FormatError> {
        let word = self.0[index];
        Ok(word.parse().map_or_else(|_| Number::Float(word.parse().unwrap()), |big: dashu_int::IBig| big.into()))
    }

    fn write(&mut self, index: usize, _: Style, out: &mut String, _: usize) -> Result<bool, FormatError> {
        out.push_str(self.0[index]);
        Ok(true)
    }
}

fn fill(template: &str, words: &str, column: usize) -> Result<String, FormatError> {
    let mut out = String::new();
    format(template, &mut Words(words.split_whitespace().collect()), column, 100_000, &mut out)?;
    Ok(out)
}

#[test]
fn directives_match_swi_prolog() {
    for (template, words, expected) in [
        ("~w ~a ~d~n", "a b 3", "a b 3\n"),
        ("~2d ~2D ~2I", "-5 -123456789 1234567", "-0.05 -1,234,567.89 1_23_45_67"),
        ("~0f ~0f ~2f ~20f", "0.5 1.5 -0.001 0.1", "0 2 -0.00 0.10000000000000000555"),
        ("~2f ~f", "10000000000000000000000001 inf", "10000000000000000000000001.00 inf"),
        ("~e ~1e ~E", "1 125 1.5", "1.000000e+00 1.2e+02 1.500000E+00"),
        ("~g ~g ~2g ~g", "0.1 1e10 123.0 0.00001", "0.1 1e+10 1.2e+02 1e-05"),
        ("~16r ~16R ~r", "-255 255 10", "-ff FF 12"),
        ("~*c~i~2s~~", "3 65 skipped été", "AAAét~"),
        ("~Na~N~Nb~2n", "", "a\nb\n\n"),
        ("~ta~t~6|b", "", "  a   b"),
        ("~`-t~`*t~`+t~8|", "", "--***+++"),
        ("~`-t~`*t~`+t~4|", "", "-**+"),
        ("abcdef~3|g~6|h", "", "abcdefg  h"),
        ("~20e ~1e ~g", "-18446744073709551617 995 100", "-1.84467440737095516170e+19 1.0e+03 100"),
        ("a~+b~+c", "", "a       b       c"),
        ("~`at~`bt~`ct~`dt~3|", "", "acd"),
        ("abcdef~3|g~3+h", "", "abcdefg  h"),
        ("日本~|c~t~4+d", "", "日本c   d"),
        ("a\tb~12|c", "", "a\tb    c"),
    ] {
        assert_eq!(fill(template, words, 0).as_deref(), Ok(expected), "{template}");
    }
    assert_eq!(fill("~t~w~6|", "x", 3).unwrap(), "  x");
    assert_eq!(fill("~70000f", "0.5", 0).unwrap().len(), 70002);
}

#[test]
fn faults_are_named() {
    for (template, words, expected) in [
        ("~w", "", FormatError::Format("not enough arguments")),
        ("~w", "a b", FormatError::Format("too many arguments")),
        ("~z", "", FormatError::UnknownDirective('z')),
        ("~w~d", "a 1.0", FormatError::ArgumentType { directive: 'd', index: 1 }),
        ("~37r", "1", FormatError::Radix(37)),
        ("~c", "1114112", FormatError::CodePoint),
        ("~9999999999999c", "65", FormatError::TooLarge),
        ("~9999999999999f", "1.0", FormatError::TooLarge),
        ("~9999999999999d", "1", FormatError::TooLarge),
        ("a~18446744073709551615|", "", FormatError::TooLarge),
    ] {
        assert_eq!(fill(template, words, 0), Err(expected), "{template}");
    }
}

#[test]
fn callbacks_count_the_arguments_before_them() {
    assert_eq!(callbacks("~w~*c~p~~p~W~`pt~@~z~p"), [(3, Style::Print), (6, Style::Call)]);
}

#[test]
fn dates_convert_both_ways() {
    let (date, zone) = Date::at(-0.75, Zone::West(-3600)).unwrap();
    assert_eq!(date, Date { year: 1970, month: 1, day: 1, hour: 0, minute: 59, second: 59.25 });
    assert_eq!((zone.west, zone.name), (-3600, None));
    assert_eq!(date.stamp(Zone::West(-3600)), Ok(-0.75));
    let overflowing = Date { year: 2020, month: 14, day: 35, hour: 25, minute: 61, second: 1.5 };
    assert_eq!(overflowing.stamp(Zone::Utc), Ok(1615168861.5));
    assert_eq!(Date::at(1e300, Zone::Utc), Err(DateError::OutOfRange));
}

#[test]
fn times_are_written_as_in_swi_prolog() {
    let written = |template| format_time(template, 1499000000.25, Zone::Utc);
    assert_eq!(written("%FT%T.%3f%:z %Z").unwrap(), "2017-07-02T12:53:20.250+00:00 UTC");
    assert_eq!(written("%c|%x|%r").unwrap(), "Sun Jul  2 12:53:20 2017|07/02/17|12:53:20 PM");
    assert_eq!(written("%A %B %j %U %V %s %%").unwrap(), "Sunday July 183 27 26 1499000000 %");
    assert_eq!(written("%Q"), Err(DateError::UnknownDirective("%Q".into())));
}

#[test]
fn fixed_decimals_are_exact() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let bits = random.u32(..64);
        let value = (random.i64(..) >> bits) as f64 * 2_f64.powi(random.i32(-90..10));
        let (decimals, mut text) = (random.usize(..22), String::new());
        numbers::Real::Float(value).fixed(&mut text, decimals);
        assert_eq!(text, format!("{value:.decimals$}"));
    }
}
