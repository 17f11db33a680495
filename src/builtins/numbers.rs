//! Relations between numbers, and the state of the random generator.

use dashu_int::IBig;
use dashu_int::ops::{BitTest, NthRoot, UnsignedAbs};

use super::{args, builtins};
use crate::arith::Twister;
use crate::arith::{self, Function};
use crate::heap::{Atom, Cell, Tag, View};
use crate::term::Number;
use crate::vm::{Exception, Machine, Outcome, Part, Throws};

builtins! { "Relations between numbers";
    "succ(?Number, ?Next)" => succ, "Next is one more than Number, and neither is negative.", "succ(X, 4), X == 3";
    "plus(?Left, ?Right, ?Sum)" => plus, "Sum is Left + Right. Two of the three integers must be known.", "plus(1, X, 3), X == 2";
    "divmod(+Dividend, +Divisor, -Quotient, -Remainder)" => divmod,
        "Quotient is Dividend div Divisor, and Remainder is Dividend mod Divisor.", "divmod(-7, 2, Q, R), Q/R == -4/1";
    "nth_integer_root_and_remainder(+N, +Integer, -Root, -Remainder)" => integer_root,
        "Integer is Root^N + Remainder, with Root as far from zero as it can be.", "nth_integer_root_and_remainder(2, 10, Root, R), Root/R == 3/1";
    "rational(@Term, -Numerator, -Denominator)" => |m, [term, above, below]| Ok(term.is_integer() && m.unify(above, term) && m.unify(below, Cell::count(1))),
        "Term is the integer Numerator, and Denominator is 1: there are no fractions.", "rational(3, N, D), N/D == 3/1";
    "float_class(+Float, -Class)" => float_class, "Class is nan, infinite, zero, subnormal or normal.", "float_class(0.0, C), C == zero";
    "float_parts(+Float, -Mantissa, ?Base, -Exponent)" => float_parts,
        "Float is Mantissa * Base^Exponent, where Base is 2.", "float_parts(12.0, M, 2, E), M/E == 0.75/4";
    "bounded_number(?Low, ?High, +Number)" => bounded_number,
        "Low < Number < High. Unbound bounds become the neighbours of Number.", "bounded_number(L, H, 1), L/H == 0/2";
    "current_arithmetic_function(?Head)" => current_function, "Head is a function that is/2 evaluates.", "current_arithmetic_function(sin(_))";
    "set_random(+Option)" => set_random,
        "Restarts the random numbers from seed(Integer), seed(random) or a state(State) of random_property/1.",
        "set_random(seed(1)), X is random(99), set_random(seed(1)), X =:= random(99)";
    "random_property(?Property)" => random_property,
        "Property is state(State), from which set_random/1 repeats the random numbers that follow.",
        "random_property(state(S)), X is random(99), set_random(state(S)), X =:= random(99)";
    "$between_error(+Culprit)" => between_error, "", "";
}

fn between_error(_: &mut Machine, [culprit]: [Cell; 1]) -> Outcome {
    Err(Exception::expected("integer", culprit).blaming(Part::indicator("between", 3)))
}

/// An integer of any size.
#[inline]
fn integer(term: Cell) -> Throws<Number> {
    let number = term.number().filter(|_| term.is_integer());
    number.ok_or_else(|| Exception::expected("integer", term))
}

fn big(term: Cell) -> Throws<IBig> {
    match integer(term)? {
        Number::Big(value) => Ok(value),
        _ => args::integer(term).map(IBig::from),
    }
}

fn float(term: Cell) -> Throws<f64> {
    term.float_value().ok_or_else(|| Exception::expected("float", term))
}

pub(super) fn unify_number(m: &mut Machine, target: Cell, number: &Number) -> Throws<bool> {
    let number = m.heap.number(number)?;
    Ok(m.unify(target, number))
}

/// Unifies `target` with `left + sign * right`.
#[inline(always)]
fn unify_sum(m: &mut Machine, target: Cell, left: Cell, sign: i64, right: Cell) -> Throws<bool> {
    match Cell::small_int(left.int_value() + sign * right.int_value()) {
        Some(sum) if left.both_are(Tag::Int, right) => Ok(m.unify(target, sum)),
        _ => unify_number(m, target, &(big(left)? + sign * big(right)?).into()),
    }
}

fn succ(m: &mut Machine, [number, next]: [Cell; 2]) -> Throws<bool> {
    let (known, target, sign) = match number.is_var() {
        true => (next, number, -1),
        false => (number, next, 1),
    };
    match integer(known)? {
        Number::Int(0) if sign < 0 => Ok(false),
        Number::Int(0..) => unify_sum(m, target, known, sign, Cell::count(1)),
        Number::Big(value) if value > IBig::ZERO => unify_number(m, target, &(value + sign).into()),
        _ => Err(Exception::domain("not_less_than_zero", known)),
    }
}

fn plus(m: &mut Machine, terms @ [left, right, sum]: [Cell; 3]) -> Throws<bool> {
    if let Some(&wrong) = terms.iter().find(|term| !term.is_var() && !term.is_integer()) {
        return Err(Exception::type_error("integer", wrong));
    }
    match (left.is_var(), right.is_var()) {
        (true, _) => unify_sum(m, left, sum, -1, right),
        (_, true) => unify_sum(m, right, sum, -1, left),
        _ => unify_sum(m, sum, left, 1, right),
    }
}

fn divmod(m: &mut Machine, [dividend, divisor, quotient, remainder]: [Cell; 4]) -> Throws<bool> {
    let operands = [integer(dividend)?, integer(divisor)?];
    if operands[1] == Number::Int(0) {
        return Err(Exception::formal("evaluation_error", ["zero_divisor".into()]));
    }
    let whole = m.operate(Function::Div, &operands)?;
    let rest = m.operate(Function::Mod, &operands)?;
    Ok(unify_number(m, quotient, &whole)? && unify_number(m, remainder, &rest)?)
}

fn integer_root(m: &mut Machine, [degree, number, root, remainder]: [Cell; 4]) -> Throws<bool> {
    let n = usize::try_from(args::integer(degree)?).ok().filter(|&n| n > 0);
    let n = n.ok_or_else(|| Exception::domain("not_less_than_one", degree))?;
    let number = big(number)?;
    if number < IBig::ZERO && n % 2 == 0 {
        return Err(Exception::formal("evaluation_error", ["undefined".into()]));
    }
    let size = (&number).unsigned_abs();
    let (found, power) = if n >= size.bit_len() {
        (number.signum(), number.signum())
    } else {
        let found = number.signum() * IBig::from(NthRoot::nth_root(&size, n));
        (found.clone(), found.pow(n))
    };
    Ok(unify_number(m, root, &found.into())? && unify_number(m, remainder, &(number - power).into())?)
}

fn float_class(m: &mut Machine, [number, class]: [Cell; 2]) -> Throws<bool> {
    use std::num::FpCategory;
    let own = m.heap.atom(match float(number)?.classify() {
        FpCategory::Nan => "nan",
        FpCategory::Infinite => "infinite",
        FpCategory::Zero => "zero",
        FpCategory::Subnormal => "subnormal",
        FpCategory::Normal => "normal",
    })?;
    Ok(m.unify(class, own))
}

fn float_parts(m: &mut Machine, [number, mantissa, base, exponent]: [Cell; 4]) -> Throws<bool> {
    let (fraction, power) = libm::frexp(float(number)?);
    Ok(m.unify(base, Cell::count(2))
        && unify_number(m, mantissa, &Number::Float(fraction))?
        && unify_number(m, exponent, &Number::Int(power.into()))?)
}

fn bounded_number(m: &mut Machine, [low, high, number]: [Cell; 3]) -> Throws<bool> {
    let value = |term: Cell| term.number().ok_or_else(|| Exception::expected("number", term));
    let middle = value(number)?;
    if !low.is_var() || !high.is_var() {
        let less = |a: &Number, b: &Number| arith::compare(a, b).is_some_and(|order| order.is_lt());
        let (low, high) = (value(low)?, value(high)?);
        return Ok(less(&low, &middle) && less(&middle, &high));
    }
    let (below, above) = match middle {
        Number::Float(x) if !x.is_finite() => return Ok(false),
        Number::Float(x) => (Number::Float(x.next_down()), Number::Float(x.next_up())),
        _ => ((big(number)? - IBig::ONE).into(), (big(number)? + IBig::ONE).into()),
    };
    Ok(unify_number(m, low, &below)? && unify_number(m, high, &above)?)
}

fn current_function(m: &mut Machine, [head]: [Cell; 1]) -> Outcome {
    let (head, _) = crate::vm::strip_module(head, Atom::USER);
    if !head.is_var() {
        let head = args::callable(head)?;
        return Ok(Function::lookup(&m.heap.text(head.name()), head.arity()).is_some().into());
    }
    let mut heads = Vec::new();
    for declaration in Function::ALL {
        let name = m.heap.intern(declaration.function.name())?;
        heads.push(match declaration.function.arity() {
            0 => name.cell(),
            arity => m.heap.skeleton(name, arity)?,
        });
    }
    m.unify_each(head, &heads)
}

fn set_random(m: &mut Machine, [option]: [Cell; 1]) -> Throws<bool> {
    let setting = option.as_compound().filter(|setting| setting.arity() == 1);
    let setting = setting.ok_or_else(|| Exception::expected("random_option", option))?;
    let (name, value) = (m.heap.text(setting.name()), setting.arg(0));
    m.arith.random = match (&*name, value.view()) {
        ("seed", View::Atom(word)) if &*m.heap.text(word) == "random" => None,
        ("seed", View::Float(seed)) => Some(Twister::seeded(&seed.to_bits().into())),
        ("seed", View::Int(seed)) => Some(Twister::seeded(&seed.cast_unsigned().into())),
        ("seed", View::Big) => Some(Twister::seeded(&big(value)?)),
        ("state", View::Int(_) | View::Big) => {
            let state = big(value)?.try_into().ok();
            let twister = state.as_ref().and_then(Twister::from_state);
            Some(twister.ok_or_else(|| Exception::domain("state", value))?)
        }
        ("seed", _) => return Err(Exception::expected("seed", value)),
        ("state", _) => return Err(Exception::expected("state", value)),
        _ => return Err(Exception::domain("random_option", option)),
    };
    Ok(true)
}

fn random_property(m: &mut Machine, [property]: [Cell; 1]) -> Throws<bool> {
    let state = m.heap.number(&IBig::from(m.arith.random().state()).into())?;
    let state = m.heap.structure("state", &[state])?;
    Ok(m.unify(property, state))
}
