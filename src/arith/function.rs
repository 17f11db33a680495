//! The evaluable functions. Each is declared once: its name, arguments, help and meaning.

use std::cmp::Ordering::{Greater, Less};
use std::{f64::consts, fmt};

use super::float::{of_finite, to_integer, unary};
use super::{ArithError, Context, bits, float, integer, now, operators, order};
use crate::term::Number::{self, Float, Int};

/// What the manual says of a function.
#[derive(Clone, Copy, Debug)]
pub struct Declaration {
    /// The function itself.
    pub function: Function,
    /// Its name in Prolog.
    pub name: &'static str,
    /// How many arguments it takes.
    pub arity: usize,
    /// One line of help, which calls the arguments X, Y and Z.
    pub help: &'static str,
}

macro_rules! functions {
    ($this:ident, $context:ident; $($variant:ident $name:literal ($($arg:ident),*) $help:literal => $body:expr;)*) => {
        /// An evaluable function.
        #[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
        #[repr(u8)]
        pub enum Function {
            $(#[doc = $help] $variant,)*
        }

        impl Function {
            /// Every function, at the index `function as usize`.
            pub const ALL: &[Declaration] = &[$(Declaration {
                function: Self::$variant,
                name: $name,
                arity: <[&str]>::len(&[$(stringify!($arg)),*]),
                help: $help,
            },)*];

            /// The function with this name and arity.
            pub fn lookup(name: &str, arity: usize) -> Option<Self> {
                $(if arity == Self::$variant.arity() && name == $name {
                    return Some(Self::$variant);
                })*
                None
            }

            /// Applies the function.
            ///
            /// # Panics
            /// If the number of arguments is not the function's arity.
            pub fn apply(self, args: &[Number], $context: &mut Context) -> Result<Number, ArithError> {
                let $this = self;
                $context.varying_results += u64::from(!self.is_pure());
                match (self, args) {
                    $((Self::$variant, [$($arg),*]) => $body,)*
                    _ => panic!("wrong number of arguments for an arithmetic function"),
                }
            }
        }
    };
}

functions! { this, context;
    Add "+" (x, y) "The sum of X and Y." => operators::add(x, y);
    Subtract "-" (x, y) "X minus Y." => operators::subtract(x, y);
    Multiply "*" (x, y) "The product of X and Y." => operators::multiply(x, y, context);
    Divide "/" (x, y) "X divided by Y: an integer if integers divide exactly, else a float."
        => operators::divide(x, y);
    IntDivide "//" (x, y) "Integer division, rounded toward zero."
        => Ok(integer::divide(x, y, this)?.0);
    Div "div" (x, y) "Integer division, rounded down." => Ok(integer::divide(x, y, this)?.0);
    Mod "mod" (x, y) "The remainder of div, with the sign of Y."
        => Ok(integer::divide(x, y, this)?.1);
    Rem "rem" (x, y) "The remainder of //, with the sign of X."
        => Ok(integer::divide(x, y, this)?.1);
    Negate "-" (x) "X with the opposite sign." => Ok(operators::negate(x));
    Plus "+" (x) "X itself." => Ok(x.clone());
    Eval "eval" (x) "The value of X." => Ok(x.clone());
    Abs "abs" (x) "X without its sign." => Ok(operators::abs(x));
    Sign "sign" (x) "-1, 0 or 1, as X is negative, zero or positive." => Ok(operators::sign(x));
    CopySign "copysign" (x, y) "X with the sign of Y." => Ok(operators::copy_sign(x, y));
    Max "max" (x, y) "The larger of X and Y." => Ok(order::extreme(x, y, Greater));
    Min "min" (x, y) "The smaller of X and Y." => Ok(order::extreme(x, y, Less));
    Maxr "maxr" (x, y) "The larger of X and Y, compared exactly and ignoring NaN."
        => Ok(order::exact_extreme(x, y, Greater));
    Minr "minr" (x, y) "The smaller of X and Y, compared exactly and ignoring NaN."
        => Ok(order::exact_extreme(x, y, Less));
    Cmpr "cmpr" (x, y) "-1, 0 or 1, as X is exactly below, equal to or above Y."
        => order::exact(x, y).map(|order| Int(order as i64)).ok_or(ArithError::UNDEFINED);
    Power "**" (x, y) "X to the power Y." => operators::power(x, y, context);
    Caret "^" (x, y) "X to the power Y." => operators::power(x, y, context);
    Powm "powm" (x, y, z) "X to the power Y, modulo Z." => integer::modular_power(x, y, z);
    Gcd "gcd" (x, y) "The greatest common divisor of X and Y." => integer::gcd(x, y, this);
    Lcm "lcm" (x, y) "The least common multiple of X and Y." => integer::lcm(x, y, context);

    BitAnd "/\\" (x, y) "Bitwise and." => bits::combine(x, y, this, |x, y| x & y, |x, y| x & y);
    BitOr "\\/" (x, y) "Bitwise or." => bits::combine(x, y, this, |x, y| x | y, |x, y| x | y);
    Xor "xor" (x, y) "Bitwise exclusive or."
        => bits::combine(x, y, this, |x, y| x ^ y, |x, y| x ^ y);
    BitNot "\\" (x) "Bitwise complement." => bits::complement(x);
    ShiftLeft "<<" (x, y) "X shifted left by Y bits." => bits::shift(x, y, this, context);
    ShiftRight ">>" (x, y) "X shifted right by Y bits." => bits::shift(x, y, this, context);
    Msb "msb" (x) "The index of the highest set bit of X." => bits::highest(x);
    Lsb "lsb" (x) "The index of the lowest set bit of X." => bits::lowest(x);
    Popcount "popcount" (x) "How many bits of X are set." => bits::count(x);
    GetBit "getbit" (x, y) "Bit Y of X." => bits::get(x, y);

    Float "float" (x) "X as a float." => float::to_float(x).map(Float);
    Integer "integer" (x) "The integer nearest to X." => to_integer(x, f64::round);
    Round "round" (x) "The integer nearest to X." => to_integer(x, f64::round);
    Truncate "truncate" (x) "X rounded toward zero." => to_integer(x, f64::trunc);
    Trunc "trunc" (x) "X rounded toward zero." => to_integer(x, f64::trunc);
    Floor "floor" (x) "X rounded down." => to_integer(x, f64::floor);
    Ceiling "ceiling" (x) "X rounded up." => to_integer(x, f64::ceil);
    Ceil "ceil" (x) "X rounded up." => to_integer(x, f64::ceil);
    FloatIntegerPart "float_integer_part" (x) "The part of X before the point."
        => float::part(x, f64::trunc, x);
    FloatFractionalPart "float_fractional_part" (x) "The part of X after the point."
        => float::part(x, |x| libm::modf(x).0, &Int(0));
    NextToward "nexttoward" (x, y) "The float next to X in the direction of Y."
        => of_finite(x, y, libm::nextafter);
    RoundToward "roundtoward" (_x, _y) "Not supported: X evaluated in the rounding mode Y."
        => Err(ArithError::Unsupported("rounding modes"));
    Rational "rational" (x) "X as an integer, if it is whole. Fractions are not supported."
        => integer::rational(x);
    Rationalize "rationalize" (x) "X as an integer, if it is whole. Fractions are not supported."
        => integer::rational(x);
    Rdiv "rdiv" (x, y) "X divided by Y, if that is whole. Fractions are not supported."
        => integer::exact_quotient(x, y);
    Numerator "numerator" (x) "The integer X itself." => integer::numerator(x, this);
    Denominator "denominator" (x) "1, for an integer X."
        => integer::numerator(x, this).and(Ok(Int(1)));

    Sqrt "sqrt" (x) "The square root of X." => unary(x, f64::sqrt);
    Exp "exp" (x) "e to the power X." => unary(x, f64::exp);
    Log "log" (x) "The natural logarithm of X." => unary(x, f64::ln);
    LogBase "log" (x, y) "The logarithm of Y to base X." => of_finite(y, x, f64::log);
    Log2 "log2" (x) "The logarithm of X to base 2." => unary(x, f64::log2);
    Log10 "log10" (x) "The logarithm of X to base 10." => unary(x, f64::log10);
    Sin "sin" (x) "The sine of X radians." => unary(x, f64::sin);
    Cos "cos" (x) "The cosine of X radians." => unary(x, f64::cos);
    Tan "tan" (x) "The tangent of X radians." => unary(x, f64::tan);
    Cot "cot" (x) "The cotangent of X radians." => unary(x, |x| x.tan().recip());
    Asin "asin" (x) "The angle whose sine is X." => unary(x, f64::asin);
    Acos "acos" (x) "The angle whose cosine is X." => unary(x, f64::acos);
    Atan "atan" (x) "The angle whose tangent is X." => unary(x, f64::atan);
    Acot "acot" (x) "The angle whose cotangent is X." => unary(x, |x| x.recip().atan());
    Atan2 "atan2" (x, y) "The angle of the point (Y, X)." => of_finite(x, y, f64::atan2);
    AtanOfTwo "atan" (x, y) "The angle of the point (Y, X)." => of_finite(x, y, f64::atan2);
    Sinh "sinh" (x) "The hyperbolic sine of X." => unary(x, f64::sinh);
    Cosh "cosh" (x) "The hyperbolic cosine of X." => unary(x, f64::cosh);
    Tanh "tanh" (x) "The hyperbolic tangent of X." => unary(x, f64::tanh);
    Asinh "asinh" (x) "The inverse of sinh." => unary(x, libm::asinh);
    Acosh "acosh" (x) "The inverse of cosh." => unary(x, libm::acosh);
    Atanh "atanh" (x) "The inverse of tanh." => unary(x, libm::atanh);
    Erf "erf" (x) "The error function." => unary(x, libm::erf);
    Erfc "erfc" (x) "One minus the error function." => unary(x, libm::erfc);
    Lgamma "lgamma" (x) "The logarithm of the gamma function's size." => unary(x, libm::lgamma);

    Pi "pi" () "3.14159..." => Ok(Float(consts::PI));
    E "e" () "2.71828..." => Ok(Float(consts::E));
    Inf "inf" () "Positive infinity." => Ok(Float(f64::INFINITY));
    Nan "nan" () "The float that is not a number." => Ok(Float(f64::NAN));
    Epsilon "epsilon" () "The gap between 1.0 and the next float." => Ok(Float(f64::EPSILON));
    MaxInteger "max_integer" () "The largest 64-bit integer." => Ok(Int(i64::MAX));
    MinInteger "min_integer" () "The smallest 64-bit integer." => Ok(Int(i64::MIN));
    Random "random" (x) "A random integer from 0 to X - 1." => integer::random(x, context);
    RandomFloat "random_float" () "A random float between 0 and 1."
        => Ok(Float(context.random().float()));
    CpuTime "cputime" () "The processor time used, in seconds."
        => Ok(Float(super::cpu_time().as_secs_f64()));
    RealTime "realtime" () "Whole seconds since the start of 1970." => Ok(Int(now() as i64));
}

impl Function {
    /// The function's name in Prolog.
    pub const fn name(self) -> &'static str {
        Self::ALL[self as usize].name
    }

    /// How many arguments it takes.
    pub const fn arity(self) -> usize {
        Self::ALL[self as usize].arity
    }

    /// Whether equal arguments always give equal results, so that a compiler may fold a call.
    pub fn is_pure(self) -> bool {
        !matches!(self, Self::Random | Self::RandomFloat | Self::CpuTime | Self::RealTime)
    }
}

impl fmt::Display for Function {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.name(), self.arity())
    }
}
