//! Numbers as `format/2` writes them. The digits are exact, and a tie rounds to even, as in C.

use std::fmt::Write;
use std::iter::repeat_n;

use dashu_int::IBig;

/// No float has more digits than this, before or after the point, so the rest are zeros.
const EXACT_DIGITS: usize = 1100;

/// Appends an integer's digits, with a point before the last `decimals` and a `separator` between
/// the groups of digits before that.
pub(super) fn integer(
    out: &mut String,
    value: &IBig,
    decimals: usize,
    groups: Option<(usize, char)>,
) {
    let text = value.to_string();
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

/// `~Nf` of an integer.
pub(super) fn whole(out: &mut String, value: &IBig, decimals: usize) {
    let _ = write!(out, "{value}");
    if decimals > 0 {
        out.push('.');
        out.extend(repeat_n('0', decimals));
    }
}

/// `~Nf` of a finite float.
pub(super) fn fixed(out: &mut String, value: f64, decimals: usize) {
    let _ = write!(out, "{value:.*}", decimals.min(EXACT_DIGITS));
    out.extend(repeat_n('0', decimals.saturating_sub(EXACT_DIGITS)));
}

/// The mantissa, with so many decimals, and the exponent of a finite float.
fn split(value: f64, decimals: usize) -> (String, i64) {
    let mut text = format!("{value:.*e}", decimals.min(EXACT_DIGITS));
    let letter = text.find('e').unwrap_or(0);
    let exponent = text[letter + 1..].parse().unwrap_or(0);
    text.truncate(letter);
    text.extend(repeat_n('0', decimals.saturating_sub(EXACT_DIGITS)));
    (text, exponent)
}

/// `~Ne` of a finite float.
pub(super) fn scientific(out: &mut String, value: f64, decimals: usize) {
    let (mantissa, exponent) = split(value, decimals);
    let _ = write!(out, "{mantissa}e{exponent:+03}");
}

/// `~Ng` of a finite float: so many significant digits, without trailing zeros.
pub(super) fn general(out: &mut String, value: f64, digits: usize) {
    fn trimmed(text: &str) -> &str {
        if text.contains('.') {
            text.trim_end_matches('0').trim_end_matches('.')
        } else {
            text
        }
    }
    let digits = digits.clamp(1, EXACT_DIGITS);
    let (mantissa, exponent) = split(value, digits - 1);
    if (-4..digits as i64).contains(&exponent) {
        out.push_str(trimmed(&format!(
            "{value:.*}",
            (digits as i64 - 1 - exponent) as usize
        )));
    } else {
        let _ = write!(out, "{}e{exponent:+03}", trimmed(&mantissa));
    }
}
