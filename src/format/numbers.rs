//! Numbers as `format/2` writes them. The digits are exact, and a tie rounds to even, as in C.

use std::fmt::Write;
use std::iter::repeat_n;

use dashu_int::ops::{BitTest, DivRem, UnsignedAbs};
use dashu_int::{IBig, UBig};

/// No float has more digits than this, before or after the point, so the rest are zeros.
const EXACT_DIGITS: usize = 1100;

/// Appends the `text` of an integer, with a point before the last `decimals` and a `separator` between
/// the groups of digits before that.
pub(super) fn integer(out: &mut String, text: &str, decimals: usize, groups: Option<(usize, char)>) {
    let digits = text.trim_start_matches('-');
    out.push_str(&text[..text.len() - digits.len()]);
    let (whole, fraction) = digits.split_at(digits.len().saturating_sub(decimals));
    if whole.is_empty() {
        out.push('0');
    }
    for (index, digit) in whole.chars().enumerate() {
        if let Some((size, separator)) = groups
            && index > 0
            && (whole.len() - index).checked_rem(size) == Some(0)
        {
            out.push(separator);
        }
        out.push(digit);
    }
    if decimals > 0 {
        out.push('.');
        out.extend(repeat_n('0', decimals - fraction.len()));
        out.push_str(fraction);
    }
}

/// A finite number to write in decimal.
#[derive(Clone, Copy)]
pub(super) enum Real<'a> {
    Float(f64),
    Integer(&'a IBig),
}

impl Real<'_> {
    /// `~Nf`.
    pub fn fixed(self, out: &mut String, decimals: usize) {
        let exact = match self {
            Self::Float(value) if let Some(scaled) = scaled(value, decimals) => {
                out.extend(value.is_sign_negative().then_some('-'));
                return integer(out, itoa::Buffer::new().format(scaled), decimals, None);
            }
            Self::Float(value) => {
                let _ = write!(out, "{value:.*}", decimals.min(EXACT_DIGITS));
                EXACT_DIGITS
            }
            Self::Integer(value) => {
                let _ = write!(out, "{value}{}", if decimals > 0 { "." } else { "" });
                0
            }
        };
        out.extend(repeat_n('0', decimals.saturating_sub(exact)));
    }

    /// The mantissa, with so many decimals, and the exponent.
    fn split(self, decimals: usize) -> (String, i64) {
        match self {
            Self::Float(value) => {
                let mut text = format!("{value:.*e}", decimals.min(EXACT_DIGITS));
                let letter = text.find('e').unwrap_or(0);
                let exponent = text[letter + 1..].parse().unwrap_or(0);
                text.truncate(letter);
                text.extend(repeat_n('0', decimals.saturating_sub(EXACT_DIGITS)));
                (text, exponent)
            }
            Self::Integer(value) => {
                let mut digits = rounded_digits(value.unsigned_abs(), decimals + 1);
                let exponent = digits.len() - 1;
                digits.truncate(decimals + 1);
                digits.extend(repeat_n('0', decimals.saturating_sub(exponent)));
                let sign = if *value < IBig::ZERO { "-" } else { "" };
                let point = if decimals > 0 { "." } else { "" };
                (format!("{sign}{}{point}{}", &digits[..1], &digits[1..]), exponent as i64)
            }
        }
    }

    /// `~Ne`.
    pub fn scientific(self, out: &mut String, decimals: usize) {
        let (mantissa, exponent) = self.split(decimals);
        let _ = write!(out, "{mantissa}e{exponent:+03}");
    }

    /// `~Ng`: so many significant digits, without trailing zeros.
    pub fn general(self, out: &mut String, digits: usize) {
        let decimals = digits.saturating_sub(1);
        let (mantissa, exponent) = self.split(decimals);
        if (-4..=decimals as i64).contains(&exponent) {
            let mut text = String::new();
            self.fixed(&mut text, (decimals as i64 - exponent) as usize);
            out.push_str(trimmed(&text));
        } else {
            let _ = write!(out, "{}e{exponent:+03}", trimmed(&mantissa));
        }
    }
}

/// The size of `value` times 10 to the power `decimals`, rounded exactly, if two words suffice.
fn scaled(value: f64, decimals: usize) -> Option<u64> {
    let (fraction, exponent) = libm::frexp(value.abs());
    let mantissa = (fraction * (1_u64 << f64::MANTISSA_DIGITS) as f64) as u64;
    let shift = u32::try_from(f64::MANTISSA_DIGITS as i32 - exponent).ok()?;
    let half = 1_u128.checked_shl(shift)? / 2;
    let product = u128::from(mantissa) * u128::from(10_u64.checked_pow(decimals.try_into().ok()?)?);
    let whole = product >> shift;
    let up = (product - (whole << shift), whole % 2 == 1) > (half, false) && shift > 0;
    (whole + u128::from(up)).try_into().ok()
}

/// The digits of `value`, rounded so that all after the first `significant` are zeros.
fn rounded_digits(value: UBig, significant: usize) -> String {
    let unit = UBig::from(10_u8).pow(value.to_string().len().saturating_sub(significant));
    let (kept, rest) = value.div_rem(&unit);
    let up = (rest << 1, kept.bit(0)) > (unit.clone(), false);
    ((kept + u8::from(up)) * unit).to_string()
}

fn trimmed(text: &str) -> &str {
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { text }
}
