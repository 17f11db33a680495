//! The operator table and the rules for changing it.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use OperatorType::{Fx, Fy, Xf, Xfx, Xfy, Yf, Yfx};

/// The highest priority of a term.
pub(super) const MAX_PRIORITY: u16 = 1200;
/// The highest priority of an argument that is written without brackets.
pub(super) const ARGUMENT_PRIORITY: u16 = 999;

const DEFAULTS: &[(u16, OperatorType, &str)] = &[
    (1200, Xfx, ":- --> =>"),
    (1200, Fx, ":- ?-"),
    (1150, Fx, "dynamic discontiguous initialization meta_predicate"),
    (1150, Fx, "module_transparent multifile public table volatile"),
    (1150, Fx, "thread_initialization thread_local"),
    (1105, Xfy, "|"),
    (1100, Xfy, ";"),
    (1050, Xfy, "-> *->"),
    (1000, Xfy, ","),
    (900, Fy, r"\+"),
    (800, Xfx, ":="),
    (700, Xfx, r"< = =.. =@= \=@= =:= =< == =\= > >= \= \=="),
    (700, Xfx, "@< @=< @> @>= as is >:< :<"),
    (600, Xfy, ":"),
    (500, Yfx, r"+ - /\ \/"),
    (400, Yfx, "* / // << >> div mod rdiv rem xor"),
    (200, Xfx, "**"),
    (200, Xfy, "^"),
    (200, Fy, r"- + \"),
    (100, Yfx, "."),
    (1, Fx, "$"),
];

/// Where an operator stands among its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fixity {
    /// Before its operand.
    Prefix,
    /// Between its operands.
    Infix,
    /// After its operand.
    Postfix,
}

/// The second argument of `op/3`. An operand marked `y` may have the operator's own priority.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperatorType {
    /// Infix, not associative.
    Xfx,
    /// Infix, grouping to the right.
    Xfy,
    /// Infix, grouping to the left.
    Yfx,
    /// Prefix, repeatable.
    Fy,
    /// Prefix.
    Fx,
    /// Postfix.
    Xf,
    /// Postfix, repeatable.
    Yf,
}

impl OperatorType {
    /// All seven types.
    pub const ALL: [OperatorType; 7] = [Xfx, Xfy, Yfx, Fy, Fx, Xf, Yf];

    /// The type that Prolog calls `name`.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }

    /// The name in Prolog, such as `xfy`.
    pub fn name(self) -> &'static str {
        ["xfx", "xfy", "yfx", "fy", "fx", "xf", "yf"][self as usize]
    }

    /// Where operators of this type stand.
    pub fn fixity(self) -> Fixity {
        match self {
            Fy | Fx => Fixity::Prefix,
            Xfx | Xfy | Yfx => Fixity::Infix,
            Xf | Yf => Fixity::Postfix,
        }
    }
}

/// One definition of an operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operator {
    /// From 1, which binds tightest, to 1200.
    pub priority: u16,
    /// Its position and associativity.
    pub kind: OperatorType,
}

impl Operator {
    /// The highest priority of the operand on its left.
    pub fn left_priority(self) -> u16 {
        self.priority - u16::from(!matches!(self.kind, Yfx | Yf))
    }

    /// The highest priority of the operand on its right.
    pub fn right_priority(self) -> u16 {
        self.priority - u16::from(!matches!(self.kind, Xfy | Fy))
    }
}

/// Why `op/3` refuses a definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OperatorError {
    /// `domain_error(operator_priority, P)`.
    #[error("an operator's priority is between 0 and 1200, not {0}")]
    Priority(i64),
    /// `permission_error(modify, operator, ',')`.
    #[error("the comma operator cannot be changed")]
    ModifyComma,
    /// `permission_error(create, operator, '|')`.
    #[error("`|` can only be an infix operator with a priority above 1000")]
    CreateBar,
}

/// What one name means in each position.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Definitions {
    pub(super) prefix: Option<Operator>,
    pub(super) infix: Option<Operator>,
    pub(super) postfix: Option<Operator>,
}

impl Definitions {
    fn slot(&mut self, fixity: Fixity) -> &mut Option<Operator> {
        match fixity {
            Fixity::Prefix => &mut self.prefix,
            Fixity::Infix => &mut self.infix,
            Fixity::Postfix => &mut self.postfix,
        }
    }
}

/// A table of operators. It starts with SWI-Prolog's.
#[derive(Clone, Debug)]
pub struct Operators {
    table: FxHashMap<Cow<'static, str>, Definitions>,
}

impl Default for Operators {
    fn default() -> Self {
        let mut table: FxHashMap<_, Definitions> = FxHashMap::default();
        table.reserve(100);
        for &(priority, kind, names) in DEFAULTS {
            for name in names.split(' ') {
                let definitions = table.entry(name.into()).or_default();
                *definitions.slot(kind.fixity()) = Some(Operator { priority, kind });
            }
        }
        Operators { table }
    }
}

impl Operators {
    /// The default table.
    pub fn new() -> Self {
        Self::default()
    }

    /// Does what `op/3` does for one name. Priority 0 removes the definition.
    pub fn define(&mut self, priority: i64, kind: OperatorType, name: &str) -> Result<(), OperatorError> {
        let priority = u16::try_from(priority)
            .ok()
            .filter(|&priority| priority <= MAX_PRIORITY)
            .ok_or(OperatorError::Priority(priority))?;
        if name == "," {
            return Err(OperatorError::ModifyComma);
        }
        if name == "|" && (kind.fixity() != Fixity::Infix || (1..=1000).contains(&priority)) {
            return Err(OperatorError::CreateBar);
        }
        let definitions = self.table.entry(name.to_owned().into()).or_default();
        *definitions.slot(kind.fixity()) = (priority > 0).then_some(Operator { priority, kind });
        if *definitions == Definitions::default() {
            self.table.remove(name);
        }
        Ok(())
    }

    /// The definition of `name` in one position.
    pub fn get(&self, name: &str, fixity: Fixity) -> Option<Operator> {
        *self.definitions(name).slot(fixity)
    }

    /// Whether `name` is an operator in any position.
    pub fn contains(&self, name: &str) -> bool {
        self.table.contains_key(name)
    }

    /// Every definition, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Operator)> {
        self.table.iter().flat_map(|(name, all)| {
            let operators = [all.prefix, all.infix, all.postfix].into_iter().flatten();
            operators.map(move |operator| (&**name, operator))
        })
    }

    #[inline]
    pub(super) fn definitions(&self, name: &str) -> Definitions {
        self.table.get(name).copied().unwrap_or_default()
    }
}
