//! Arithmetic as predicates, for goals that were not compiled.

use super::builtins;
use crate::compile::Relation;
use crate::heap::Cell;
use crate::vm::{Machine, Throws};

builtins! { "Arithmetic";
    "is(?Number, +Expression)" => is, "Number is the value of Expression.", "X is 1 + 2, X == 3";
    "<(+Left, +Right)" => |m, [left, right]| m.compare_values(Relation::Less, left, right),
        "The value of Left is less than that of Right.", "1 < 1 + 1";
    "=<(+Left, +Right)" => |m, [left, right]| m.compare_values(Relation::AtMost, left, right),
        "The value of Left is at most that of Right.", "2 =< 1 + 1";
    "=:=(+Left, +Right)" => |m, [left, right]| m.compare_values(Relation::Equal, left, right),
        "The two expressions have equal values.", "2.0 =:= 1 + 1";
    "=\\=(+Left, +Right)" => |m, [left, right]| m.compare_values(Relation::Unequal, left, right),
        "The two expressions have different values.", "1 =\\= 1 + 1";
    ">=(+Left, +Right)" => |m, [left, right]| m.compare_values(Relation::AtLeast, left, right),
        "The value of Left is at least that of Right.", "2 >= 1 + 1";
    ">(+Left, +Right)" => |m, [left, right]| m.compare_values(Relation::Greater, left, right),
        "The value of Left is greater than that of Right.", "3 > 1 + 1";
}

fn is(m: &mut Machine, [result, expression]: [Cell; 2]) -> Throws<bool> {
    let value = m.evaluate(expression)?;
    let value = m.heap.number(&value)?;
    Ok(m.unify(result, value))
}
