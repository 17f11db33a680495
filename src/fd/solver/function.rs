//! The functions of constraint expressions, other than sums. Their values are those of is/2.

use super::{Halt, Int, Outcome};
use crate::arith::{self, ArithError, Context};

/// Declares each function, with the evaluable function that it stands for.
macro_rules! functions {
    ($($(#[$doc:meta])* $name:ident = $evaluable:ident,)*) => {
        /// A function of one or two integers.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Function { $($(#[$doc])* $name,)* }

        impl Function {
            pub const ALL: &[Function] = &[$(Function::$name,)*];

            pub fn evaluable(self) -> arith::Function {
                match self { $(Function::$name => arith::Function::$evaluable,)* }
            }
        }
    };
}

functions! {
    Times = Multiply,
    Abs = Abs,
    /// Division that rounds towards zero.
    Quotient = IntDivide,
    /// Division that rounds down.
    Div = Div,
    /// Division that leaves no remainder.
    Exact = Rdiv,
    Mod = Mod,
    Rem = Rem,
    Power = Caret,
    Min = Min,
    Max = Max,
    BitAnd = BitAnd,
    BitOr = BitOr,
    BitXor = Xor,
    BitNot = BitNot,
    ShiftLeft = ShiftLeft,
    ShiftRight = ShiftRight,
    Msb = Msb,
    Lsb = Lsb,
    Popcount = Popcount,
}

use Function::*;

impl Function {
    /// The function that Prolog knows by this name.
    pub fn named(name: &str) -> Option<Function> {
        Function::ALL.iter().copied().find(|function| function.evaluable().name() == name)
    }

    pub fn arity(self) -> usize {
        self.evaluable().arity()
    }

    pub fn divides(self) -> bool {
        matches!(self, Quotient | Div | Exact | Mod | Rem)
    }

    /// Whether every first argument gives a value, with the second one if that is known.
    pub fn is_total_for(self, second: Option<Int>) -> bool {
        match self {
            Quotient | Div | Mod | Rem => second.is_some_and(|divisor| !divisor.is_zero()),
            Power => second.is_some_and(|exponent| !exponent.is_negative()),
            _ => !matches!(self, Exact | Msb | Lsb | Popcount),
        }
    }

    /// The value, if there is one and it is an integer. A function of one argument ignores `y`.
    pub fn apply(self, x: &Int, y: &Int, context: &mut Context) -> Outcome<Option<Int>> {
        let function = self.evaluable();
        match function.apply(&[x.to_number(), y.to_number()][..function.arity()], context) {
            Ok(value) => Ok(Int::from_number(value)),
            Err(ArithError::TooLarge) => Err(Halt::TooBig),
            Err(_) => Ok(None),
        }
    }
}
