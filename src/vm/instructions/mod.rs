//! The instruction set. Each instruction's comment starts with its operands, a word each.
//!
//! | File | Instructions |
//! |---|---|
//! | `terms` | `Assign`, `Build`, `Load`, `LoadFloat`, `Match`, `Pick`, `Unify`, `Reserve` |
//! | `checks` | `TypeTest`, `Identical`, `Distinct` |
//! | `arithmetic` | `Evaluate`, `Compare` |
//! | `calls` | `Call`, `LastCall`, `Shuffle`, `Return`, `Wake`, `Qualify`, `CallClosure` |
//! | `choices` | `Jump`, `Fail`, `Try`, `Discard`, `TryClause`, `RetryClause`, `Level`, `Cut`, `SoftCut` |
//! | `switches` | `Switch`, `IfList`, `SwitchOnOrder`, `SwitchOnType`, `Glance` |
//! | `inspection` | `Argument`, `SetArgument`, `NameAndArity`, `Skeleton`, `Order` |
//! | `answers` | `NextAnswer` |
//! | `routines` | `Outside`, which runs built-ins, linking and the rest, and the machine's own code |
//!
//! `fusion` and `copying` join these into handlers that do more in one go.

mod answers;
mod arithmetic;
mod calls;
mod checks;
mod choices;
mod copying;
mod fusion;
mod inspection;
mod operand;
mod routines;
mod switches;
mod terms;

pub use answers::NextAnswer;
pub use arithmetic::{compare_opcode, evaluate_opcode};
pub use calls::{Qualify, Return, Wake, call_closure_opcode, call_opcode, last_call_opcode, shuffle_opcode};
pub use checks::{Distinct, identical_opcode, type_test_opcode};
pub use choices::{Cut, Discard, Fail, Jump, Level, RetryClause, SoftCut, Try, TryClause};
pub use fusion::fused;
pub use inspection::{Order, inspection_opcode};
pub use operand::{Arg, MAX_SHAPED};
pub use routines::{Action, Outside, Routines, link_instruction};
pub use switches::{
    FEW_KEYS, IfList, SwitchTable, glance_opcode, order_switch_opcode, switch_opcode, type_switch_opcode,
};
pub use terms::{Assign, Load, LoadFloat, MAX_PICKED, Reserve, build_opcode, match_opcode, pick_opcode, unify_opcode};
