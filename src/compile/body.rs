//! Code for a clause's body: what each goal becomes, and calls.

use super::branches::{Arm, arms};
use super::generator::Generator;
use super::instr::{Inspection, Operands};
use super::relations::comparison;
use super::{Callee, Control, Instr, Operand, PRIVILEGED, Var, conjuncts};
use crate::heap::{Atom, Cell, Compound, Functor};
use crate::term::OutOfMemory;

/// Constructs nested deeper than this are left to `'$$call'/3`, which bounds the recursion here.
const MAX_DEPTH: usize = 24;

/// So is a body with more subterms than this, since liveness is quadratic at worst.
const MAX_SUBTERMS: usize = 20_000;

pub(super) type Emitted = Result<(), OutOfMemory>;

/// Whether a program's own definition of this predicate makes compiled code wrong. These are the
/// ones that are compiled in place and that programs may redefine.
pub fn is_inlined(name: &str, arity: usize) -> bool {
    matches!((name, arity), ("not" | "ignore", 1) | ("forall", 2) | ("nb_setarg", 3))
        || arity == 2 && comparison(name).is_some()
}

/// Where a goal stands.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub module: Atom,
    /// The level that `!` cuts to, or `None` for the clause's own.
    pub cut: Option<Var>,
    /// Whether `exclusive` holds after such a cut.
    pub exclusive_after_cut: bool,
    /// Whether nothing follows the goal, so that its code must end in a return or a last call.
    pub last: bool,
    pub depth: usize,
}

impl Scope {
    pub(super) fn before_more(self) -> Scope {
        Scope { last: false, ..self }
    }
}

impl Generator<'_> {
    pub fn body(&mut self, body: Cell, module: Atom) -> Emitted {
        let scope = Scope { module, cut: None, exclusive_after_cut: true, last: true, depth: 0 };
        // Shared subterms count each time, as they would be compiled each time.
        if body.tree_size_exceeds(MAX_SUBTERMS) { self.interpret(body, scope) } else { self.goal(body, scope) }
    }

    pub(super) fn goal(&mut self, goal: Cell, scope: Scope) -> Emitted {
        let scope = Scope { depth: scope.depth + 1, ..scope };
        if scope.depth > MAX_DEPTH {
            return self.interpret(goal, scope);
        }
        match Control::of(goal) {
            Some(Control::And(..)) => {
                let mut goals = conjuncts(goal).peekable();
                while let Some(goal) = goals.next() {
                    self.goal(goal, Scope { last: scope.last && goals.peek().is_none(), ..scope })?;
                }
                Ok(())
            }
            Some(Control::In(module, goal)) => self.goal(goal, Scope { module, ..scope }),
            Some(_) => self.disjunction(goal, &arms(goal), scope),
            None if let Some([rest, culprit]) = goal.unpack(Atom::GUARDED).filter(|_| self.ends_alone(scope)) => {
                self.goal = goal;
                self.call_system("$$guard_caller", &[culprit], scope)?;
                self.goal(rest, scope)
            }
            None => {
                self.goal = goal;
                match goal.as_callable() {
                    Some(call) => self.simple_goal(goal, call, scope)?,
                    None => self.call(Atom::CALL, &[goal], scope)?,
                }
                self.end(scope);
                Ok(())
            }
        }
    }

    /// Whether a goal is the last of its clause, with no choice point that needs the frame.
    fn ends_alone(&self, scope: Scope) -> bool {
        scope.last && self.state.exclusive
    }

    fn end(&mut self, scope: Scope) {
        if scope.last {
            self.emit(Instr::Return);
        }
    }

    fn simple_goal(&mut self, goal: Cell, call: Compound, scope: Scope) -> Emitted {
        if self.settled.guards.contains(&goal) {
            return Ok(());
        }
        if let Some(check) = self.as_check(goal) {
            self.wake();
            return self.check(check, None);
        }
        let args: Vec<Cell> = call.args().collect();
        let name = self.program.heap().text(call.name());
        let callee = Callee { module: scope.module, functor: call.functor };
        let general = |this: &mut Self| this.call(call.name(), &args, scope);
        if let (Some(relation), &[left, right]) = (comparison(&name), args.as_slice())
            && self.program.is_imported(callee)
        {
            return self.constraint(relation, [left, right], general);
        }
        let succeed = Arm::plain(Atom::TRUE.cell());
        match (&*name, args.as_slice()) {
            ("true", []) => Ok(()),
            ("fail" | "false", []) => {
                self.fail();
                Ok(())
            }
            ("!", []) => {
                self.cut(scope.cut, scope.exclusive_after_cut);
                Ok(())
            }
            ("=", &[left, right]) => self.unify(left, right),
            ("is", &[result, expression]) => {
                self.wake();
                self.is(result, expression)
            }
            ("\\=", &[left, right]) => self.negation(scope, |this, _| this.unify(left, right)),
            ("\\+" | "not", &[inner]) if self.program.is_built_in(callee) => {
                self.disjunction(goal, &[Arm::when(inner, Atom::FAIL), succeed], scope)
            }
            ("once", &[inner]) => {
                self.disjunction(goal, &[Arm::when(inner, Atom::TRUE), Arm::plain(Atom::FAIL.cell())], scope)
            }
            ("ignore", &[inner]) if self.program.is_built_in(callee) => {
                self.disjunction(goal, &[Arm::when(inner, Atom::TRUE), succeed], scope)
            }
            ("forall", &[condition, action]) if self.program.is_built_in(callee) => {
                self.negation(scope, |this, scope| {
                    this.opaque(condition, scope)?;
                    this.disjunction(action, &[Arm::when(action, Atom::FAIL), succeed], scope)
                })
            }
            ("arg", &[index, term, argument]) => {
                self.inspect(Inspection::Argument, &[index, term], &[argument], general)
            }
            ("nb_setarg", &[index, term, value]) if self.program.is_built_in(callee) => {
                self.inspect(Inspection::SetArgument, &[index, term, value], &[], general)
            }
            ("functor", &[term, name, arity]) if self.is_fresh(term) => {
                self.inspect(Inspection::Skeleton, &[name, arity], &[term], general)
            }
            ("functor", &[term, name, arity]) => {
                self.inspect(Inspection::NameAndArity, &[term], &[name, arity], general)
            }
            ("compare", &[order, left, right]) if self.is_order(order) => self.compare_terms(order, left, right),
            ("findall", &[template, inner, list]) => self.findall(template, inner, list, scope),
            (name, _) if name.starts_with(PRIVILEGED) && !self.program.is_trusted() => {
                self.call(Atom::CALL, &[goal], scope)
            }
            _ => general(self),
        }
    }

    fn call(&mut self, name: Atom, args: &[Cell], scope: Scope) -> Emitted {
        let callee = Callee { module: scope.module, functor: Functor::new(name, args.len()) };
        let args = self.operands(args)?;
        self.emit_call(callee, args, scope.last);
        Ok(())
    }

    fn emit_call(&mut self, callee: Callee, args: Operands, last: bool) {
        if last && self.program.may_recurse(callee) {
            self.emit(Instr::LastCall { callee, args, exclusive: self.state.exclusive });
        } else {
            self.emit(Instr::Call { callee, args });
        }
    }

    pub(super) fn call_system(&mut self, name: &'static str, args: &[Cell], scope: Scope) -> Emitted {
        let name = self.program.heap().atoms.constant(name);
        self.call(name, args, Scope { module: Atom::SYSTEM, last: false, ..scope })
    }

    /// Leaves `goal` to the interpreter of control constructs.
    fn interpret(&mut self, goal: Cell, scope: Scope) -> Emitted {
        let level = scope.cut.unwrap_or_else(|| {
            let target = self.temporary();
            self.emit(Instr::Level { target, entry: true });
            target
        });
        let mut args = self.operands(&[goal, scope.module.cell()])?;
        args.push(Operand::Value(level));
        let functor = Functor::new(self.program.heap().atoms.constant("$$call"), 3);
        self.emit_call(Callee { module: Atom::SYSTEM, functor }, args, scope.last);
        self.end(scope);
        Ok(())
    }

    pub(super) fn fail(&mut self) {
        self.wake();
        self.emit(Instr::Fail);
    }

    pub(super) fn cut(&mut self, level: Option<Var>, exclusive: bool) {
        self.wake();
        // With no choice point since the clause was entered, its own cut has nothing to remove.
        if level.is_some() || !self.state.exclusive {
            self.emit(Instr::Cut(level));
        }
        self.state.exclusive = exclusive;
    }
}
