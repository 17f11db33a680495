//! Known results, and seeded laws across the edges of 60- and 64-bit integers.

use std::cmp::Ordering;

use dashu_int::IBig;

use super::Function as F;
use super::integer::wide;
use super::*;
use crate::term::Number::{self, Float, Int};

fn apply(function: F, args: &[Number]) -> Outcome {
    function.apply(args, &mut Context::new(1 << 20))
}

fn two_to(bits: usize) -> Number {
    (IBig::ONE << bits).into()
}

/// An integer near a power of two at which a representation changes.
fn near_an_edge(random: &mut fastrand::Rng, edges: &[u32]) -> i128 {
    let value = (1i128 << edges[random.usize(..edges.len())]) + random.i128(-3..=3);
    if random.bool() { value } else { -value }
}

#[test]
fn integers_agree_with_128_bit_arithmetic() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let mut pick = || near_an_edge(&mut random, &[0, 5, 31, 32, 53, 59, 60, 61, 62, 63, 64, 100]);
        let (x, y) = (pick(), pick());
        let modulo = x.checked_rem(y).map(|rest| (rest + y) % y);
        let count = y.rem_euclid(120);
        for (function, y, expected) in [
            (F::Add, y, Some(x + y)),
            (F::Subtract, y, Some(x - y)),
            (F::Multiply, y, x.checked_mul(y)),
            (F::IntDivide, y, x.checked_div(y)),
            (F::Rem, y, x.checked_rem(y)),
            (F::Mod, y, modulo),
            (F::Div, y, modulo.map(|rest| (x - rest) / y)),
            (F::BitAnd, y, Some(x & y)),
            (F::BitOr, y, Some(x | y)),
            (F::Xor, y, Some(x ^ y)),
            (F::Max, y, Some(x.max(y))),
            (F::ShiftRight, count, Some(x >> count)),
            (F::ShiftLeft, -count, Some(x >> count)),
            (F::ShiftLeft, count, x.checked_mul(1 << count)),
            (F::Power, count % 4, x.checked_pow(count as u32 % 4)),
        ] {
            if let Some(expected) = expected {
                let result = apply(function, &[wide(x), wide(y)]);
                assert_eq!(result, Ok(wide(expected)), "{function} of {x}, {y}");
            }
        }
        assert_eq!(apply(F::Negate, &[wide(x)]), Ok(wide(-x)));
        assert_eq!(apply(F::Abs, &[wide(x)]), Ok(wide(x.abs())));
        assert_eq!(compare(&wide(x), &wide(y)), Some(x.cmp(&y)));
        let rounded = x as f64;
        assert_eq!(apply(F::Floor, &[Float(rounded)]), Ok(wide(rounded as i128)));
        let order = x.cmp(&(rounded as i128)).then(Ordering::Greater);
        assert_eq!(standard_order(&wide(x), &Float(rounded)), order);
    }
}

#[test]
fn mixed_arguments_follow_swi_prolog() {
    for (function, args, expected) in [
        (F::Divide, [Int(6), Int(3)], Int(2)),
        (F::Divide, [Int(1), Int(2)], Float(0.5)),
        (F::Divide, [Int(i64::MIN), Int(-1)], two_to(63)),
        (F::Caret, [Int(2), Int(-1)], Float(0.5)),
        (F::Caret, [Int(-1), Int(-3)], Int(-1)),
        (F::Power, [Float(2.0), Int(0)], Int(1)),
        (F::Max, [Int(1), Float(1.0)], Float(1.0)),
        (F::Maxr, [Int(1), Float(1.0)], Int(1)),
        (F::CopySign, [Int(2), Float(-0.0)], Int(-2)),
        (F::Lcm, [Int(-4), Int(6)], Int(12)),
        (F::Gcd, [Int(0), Int(0)], Int(0)),
        (F::ShiftRight, [Int(-1), two_to(70)], Int(-1)),
    ] {
        assert_eq!(apply(function, &args), Ok(expected), "{function} of {args:?}");
    }
}

#[test]
fn errors_name_their_cause() {
    let failure = |function, args: &[Number]| apply(function, args).unwrap_err();
    assert_eq!(failure(F::Mod, &[Int(1), Int(0)]), ArithError::zero_divisor(F::Mod));
    assert_eq!(failure(F::Sqrt, &[Int(-1)]), ArithError::UNDEFINED);
    assert_eq!(failure(F::Add, &[two_to(2000), Float(1.0)]), ArithError::OVERFLOW);
    let not_whole = ArithError::not_a("integer", &Float(1.0), F::Rem);
    assert_eq!(failure(F::Rem, &[Float(1.0), Int(2)]), not_whole);
    assert_eq!(failure(F::Rdiv, &[Int(1), Int(3)]), ArithError::Unsupported("rational numbers"));
}

#[test]
fn huge_results_are_refused() {
    for (function, args) in [
        (F::Caret, [Int(7), Int(10_i64.pow(13))]),
        (F::Caret, [Int(-7), two_to(70)]),
        (F::ShiftLeft, [Int(1), Int(i64::MAX)]),
        (F::ShiftRight, [Int(1), Int(i64::MIN)]),
        (F::Multiply, [two_to(5 << 20), two_to(5 << 20)]),
    ] {
        assert_eq!(apply(function, &args), Err(ArithError::TooLarge), "{function}");
    }
}

#[test]
fn a_seed_repeats_random_numbers_within_their_bound() {
    let draw = |bound: &Number| {
        let mut context = Context::default();
        *context.random() = super::Twister::seeded(&7.into());
        let bound = std::slice::from_ref(bound);
        (0..50).map(|_| F::Random.apply(bound, &mut context).unwrap()).collect::<Vec<_>>()
    };
    for bound in [Int(6), two_to(100)] {
        let numbers = draw(&bound);
        assert_eq!(numbers, draw(&bound));
        assert!(numbers.iter().any(|number| *number != numbers[0]));
        assert!(numbers.iter().all(|number| standard_order(number, &bound).is_lt()));
    }
}

#[test]
fn every_declaration_is_found_by_name() {
    for declared in F::ALL {
        assert_eq!(F::lookup(declared.name, declared.arity), Some(declared.function));
    }
    assert_eq!(F::lookup("sin", 2), None);
}

/// An integer of a few words, among them those that make carries and estimates go wrong.
fn awkward_integer(random: &mut fastrand::Rng) -> IBig {
    const EDGES: [u64; 7] = [0, 1, 10, 130, 1 << 63, u64::MAX - 1, u64::MAX];
    let most = [1, 3, 5, 18][random.usize(..4)];
    let words: Vec<u64> =
        (0..random.usize(..=most)).map(|_| EDGES.get(random.usize(..9)).map_or(random.u64(..), |&edge| edge)).collect();
    IBig::from_sign_words(random.bool().into(), &words)
}

#[test]
fn quick_forms_on_words_agree_with_the_functions() {
    fn words(value: &IBig) -> Words<'_> {
        Words::new(*value < IBig::ZERO, value.as_sign_words().1)
    }
    let mut random = fastrand::Rng::with_seed(3);
    let (mut scratch, mut quick) = (Scratch::default(), 0);
    for _ in 0..20_000 {
        let (x, y) = (awkward_integer(&mut random), awkward_integer(&mut random));
        assert_eq!(words(&x).compare(words(&y)), x.cmp(&y));
        assert_eq!(words(&x).to_i64(), i64::try_from(&x).ok());
        for function in Function::ALL.iter().map(|declared| declared.function) {
            if let Some(result) = scratch.apply(function, words(&x), words(&y)) {
                let result = IBig::from_sign_words(result.negative.into(), result.magnitude);
                let expected = apply(function, &[x.clone().into(), y.clone().into()]);
                assert_eq!(Some(result.into()), expected.ok(), "{function} of {x}, {y}");
                quick += 1;
            }
        }
    }
    assert!(quick > 100_000);
}
