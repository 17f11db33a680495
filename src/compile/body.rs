//! Code for a clause's body: control constructs, tests and calls.

use super::generator::{Generator, State};
use super::inspection::standard_relation;
use super::instr::{Inspection, Operands};
use super::relations::comparison;
use super::{
    Branch, Callee, Control, Instr, Label, Operand, PRIVILEGED, Relation, Test, Var, conjuncts,
};
use crate::heap::{Atom, Cell, Compound, Functor};
use crate::term::OutOfMemory;

/// Constructs nested deeper than this are left to `'$$call'/3`, which bounds the recursion here.
const MAX_DEPTH: usize = 24;

/// So is a body with more subterms than this, since liveness is quadratic at worst.
const MAX_SUBTERMS: usize = 20_000;

type Emitted = Result<(), OutOfMemory>;

/// Whether a program's own definition of this predicate makes compiled code wrong. These are the
/// ones that are compiled in place and that programs may redefine.
pub fn is_inlined(name: &str, arity: usize) -> bool {
    matches!((name, arity), ("not" | "ignore", 1) | ("forall", 2))
        || arity == 2 && comparison(name).is_some()
}

/// Where a goal stands.
#[derive(Clone, Copy)]
struct Scope {
    module: Atom,
    /// The level that `!` cuts to, or `None` for the clause's own.
    cut: Option<Var>,
    /// Whether `exclusive` holds after such a cut.
    exclusive_after_cut: bool,
    /// Whether nothing follows the goal, so that its code must end in a return or a last call.
    last: bool,
    depth: usize,
}

impl Scope {
    fn before_more(self) -> Scope {
        Scope {
            last: false,
            ..self
        }
    }
}

/// One way through a disjunction.
#[derive(Clone, Copy)]
struct Arm {
    condition: Option<Cell>,
    /// Whether the condition keeps its choice points.
    soft: bool,
    then: Cell,
}

impl Arm {
    fn when(condition: Cell, then: Atom) -> Arm {
        Arm {
            condition: Some(condition),
            soft: false,
            then: then.cell(),
        }
    }

    fn plain(then: Cell) -> Arm {
        Arm {
            condition: None,
            soft: false,
            then,
        }
    }

    fn of(goal: Cell) -> Arm {
        match Control::of(goal) {
            Some(Control::IfThen {
                condition,
                then,
                soft,
            }) => Arm {
                condition: Some(condition),
                soft,
                then,
            },
            _ => Arm::plain(goal),
        }
    }
}

/// A goal that binds nothing and so needs no choice point to be a condition.
#[derive(Clone, Copy)]
enum Check {
    Compare(Relation, Cell, Cell),
    Type(Test, Cell, bool),
    Identical(Cell, Cell, bool),
    Distinct(Cell, Cell),
    /// Whether the standard order of two terms is, or is not, this one.
    Order(Cell, Cell, Atom, bool),
}

impl Generator<'_> {
    pub fn body(&mut self, body: Cell, module: Atom) -> Emitted {
        let scope = Scope {
            module,
            cut: None,
            exclusive_after_cut: true,
            last: true,
            depth: 0,
        };
        // Shared subterms count each time, as they would be compiled each time.
        if body.tree_size_exceeds(MAX_SUBTERMS) {
            self.interpret(body, scope)
        } else {
            self.goal(body, scope)
        }
    }

    fn goal(&mut self, goal: Cell, scope: Scope) -> Emitted {
        let scope = Scope {
            depth: scope.depth + 1,
            ..scope
        };
        if scope.depth > MAX_DEPTH {
            return self.interpret(goal, scope);
        }
        match Control::of(goal) {
            Some(Control::And(..)) => {
                let mut goals = conjuncts(goal).peekable();
                while let Some(goal) = goals.next() {
                    self.goal(
                        goal,
                        Scope {
                            last: scope.last && goals.peek().is_none(),
                            ..scope
                        },
                    )?;
                }
                Ok(())
            }
            Some(Control::In(module, goal)) => self.goal(goal, Scope { module, ..scope }),
            Some(_) => self.disjunction(goal, &arms(goal), scope),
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
        let callee = Callee {
            module: scope.module,
            functor: call.functor,
        };
        let general = |this: &mut Self| this.call(call.name(), &args, scope);
        if let (Some(relation), &[left, right]) = (comparison(&name), args.as_slice())
            && self.program.is_imported(callee)
        {
            return self.constraint(relation, [left, right], general);
        }
        let succeed = Arm::plain(Atom::TRUE.cell());
        match (&*name, args.as_slice()) {
            ("true", []) => Ok(()),
            ("fail" | "false", []) => Ok(self.fail()),
            ("!", []) => Ok(self.cut(scope.cut, scope.exclusive_after_cut)),
            ("=", &[left, right]) => self.unify(left, right),
            ("is", &[result, expression]) => {
                self.wake();
                self.is(result, expression)
            }
            ("\\=", &[left, right]) => self.negation(scope, |this, _| this.unify(left, right)),
            ("\\+" | "not", &[inner]) if self.program.is_built_in(callee) => {
                self.disjunction(goal, &[Arm::when(inner, Atom::FAIL), succeed], scope)
            }
            ("once", &[inner]) => self.disjunction(
                goal,
                &[Arm::when(inner, Atom::TRUE), Arm::plain(Atom::FAIL.cell())],
                scope,
            ),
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
            ("functor", &[term, name, arity]) if self.is_fresh(term) => {
                self.inspect(Inspection::Skeleton, &[name, arity], &[term], general)
            }
            ("functor", &[term, name, arity]) => {
                self.inspect(Inspection::NameAndArity, &[term], &[name, arity], general)
            }
            ("compare", &[order, left, right]) if self.is_order(order) => {
                self.compare_terms(order, left, right)
            }
            ("findall", &[template, inner, list]) => self.findall(template, inner, list, scope),
            (name, _) if name.starts_with(PRIVILEGED) && !self.program.is_trusted() => {
                self.call(Atom::CALL, &[goal], scope)
            }
            _ => general(self),
        }
    }

    fn call(&mut self, name: Atom, args: &[Cell], scope: Scope) -> Emitted {
        let callee = Callee {
            module: scope.module,
            functor: Functor::new(name, args.len()),
        };
        let args = self.operands(args)?;
        self.emit_call(callee, args, scope.last);
        Ok(())
    }

    fn emit_call(&mut self, callee: Callee, args: Operands, last: bool) {
        if last && self.program.may_recurse(callee) {
            self.emit(Instr::LastCall {
                callee,
                args,
                exclusive: self.state.exclusive,
            });
        } else {
            self.emit(Instr::Call { callee, args });
        }
    }

    fn call_system(&mut self, name: &'static str, args: &[Cell], scope: Scope) -> Emitted {
        let name = self.program.heap().atoms.constant(name);
        self.call(
            name,
            args,
            Scope {
                module: Atom::SYSTEM,
                last: false,
                ..scope
            },
        )
    }

    /// Leaves `goal` to the interpreter of control constructs.
    fn interpret(&mut self, goal: Cell, scope: Scope) -> Emitted {
        let level = scope.cut.unwrap_or_else(|| {
            let target = self.temporary();
            self.emit(Instr::Level {
                target,
                entry: true,
            });
            target
        });
        let mut args = self.operands(&[goal, scope.module.cell()])?;
        args.push(Operand::Value(level));
        let functor = Functor::new(self.program.heap().atoms.constant("$$call"), 3);
        self.emit_call(
            Callee {
                module: Atom::SYSTEM,
                functor,
            },
            args,
            scope.last,
        );
        self.end(scope);
        Ok(())
    }

    fn fail(&mut self) {
        self.wake();
        self.emit(Instr::Fail);
    }

    fn cut(&mut self, level: Option<Var>, exclusive: bool) {
        self.wake();
        // With no choice point since the clause was entered, its own cut has nothing to remove.
        if level.is_some() || !self.state.exclusive {
            self.emit(Instr::Cut(level));
        }
        self.state.exclusive = exclusive;
    }

    /// A goal whose cuts stay inside it.
    fn opaque(&mut self, goal: Cell, scope: Scope) -> Emitted {
        let target = self.temporary();
        self.emit(Instr::Level {
            target,
            entry: false,
        });
        self.goal(
            goal,
            Scope {
                cut: Some(target),
                exclusive_after_cut: false,
                last: false,
                ..scope
            },
        )
    }

    /// Runs `attempt` under a choice point, and goes on when it has failed, as it must in the end.
    /// It is given the level from before the choice point.
    fn until_failure(&mut self, attempt: impl FnOnce(&mut Self, Var) -> Emitted) -> Emitted {
        self.wake();
        let (before, checkpoint, goal) = (self.state, self.checkpoint(), self.goal);
        let (level, alternative) = (self.temporary(), self.label());
        self.emit(Instr::Try { level, alternative });
        attempt(self, level)?;
        self.fail();
        self.forget_since(checkpoint);
        (self.state, self.goal) = (before, goal);
        self.emit(Instr::Alternative(alternative));
        Ok(())
    }

    /// Succeeds if the code that `attempt` emits fails.
    fn negation(
        &mut self,
        scope: Scope,
        attempt: impl FnOnce(&mut Self, Scope) -> Emitted,
    ) -> Emitted {
        self.until_failure(|this, level| {
            attempt(this, scope.before_more())?;
            this.cut(Some(level), false);
            Ok(())
        })
    }

    fn findall(&mut self, template: Cell, goal: Cell, list: Cell, scope: Scope) -> Emitted {
        self.call_system("$$open_bag", &[], scope)?;
        self.until_failure(|this, _| {
            this.opaque(goal, scope)?;
            this.call_system("$$add_to_bag", &[template], scope)
        })?;
        self.call_system("$$close_bag", &[list, Cell::NIL], scope)
    }

    /// Tries each arm in turn. The last has no condition.
    fn disjunction(&mut self, whole: Cell, arms: &[Arm], scope: Scope) -> Emitted {
        self.wake();
        let (before, checkpoint, end) = (self.state, self.checkpoint(), self.label());
        // Every arm gives a value to each variable that any of them brings in; the unused go later.
        let mut introduced = if scope.last {
            Vec::new()
        } else {
            whole.variables()
        };
        introduced.retain(|&variable| self.is_fresh(variable));
        let mut after = State {
            reachable: false,
            ..before
        };
        for (index, &arm) in arms.iter().enumerate() {
            let is_final = index + 1 == arms.len();
            let next = if is_final {
                None
            } else {
                Some(self.enter(arm, scope)?)
            };
            self.goal(arm.then, scope)?;
            for &variable in &introduced {
                self.value(variable)?;
            }
            after = after.join(self.state);
            if let Some(next) = next {
                self.emit(Instr::Jump(end));
                self.forget_since(checkpoint);
                self.state = before;
                self.emit(next);
            }
        }
        self.state = after;
        self.emit(Instr::Label(end));
        Ok(())
    }

    /// Emits what commits to `arm`. Returns the instruction that the next arm starts with.
    fn enter(&mut self, arm: Arm, scope: Scope) -> Result<Instr, OutOfMemory> {
        let next = self.label();
        if let Some(condition) = arm.condition
            && self.check_all(condition, next)?
        {
            return Ok(Instr::Label(next));
        }
        let (level, exclusive) = (self.temporary(), self.state.exclusive);
        self.emit(Instr::Try {
            level,
            alternative: next,
        });
        if let Some(condition) = arm.condition {
            self.opaque(condition, scope)?;
            if arm.soft {
                self.wake();
                self.emit(Instr::SoftCut(level));
            } else {
                self.cut(Some(level), exclusive);
            }
        }
        Ok(Instr::Alternative(next))
    }

    /// Emits `condition` as plain branches if it is made of checks, and says whether it is.
    fn check_all(&mut self, condition: Cell, otherwise: Label) -> Result<bool, OutOfMemory> {
        let checks: Option<Vec<_>> = conjuncts(condition)
            .map(|goal| Some((goal, self.as_check(goal)?)))
            .collect();
        for &(goal, check) in checks.iter().flatten() {
            self.goal = goal;
            self.check(check, Some(otherwise))?;
        }
        Ok(checks.is_some())
    }

    fn as_check(&mut self, goal: Cell) -> Option<Check> {
        let (goal, expected) = goal
            .unpack(Atom::NOT_PROVABLE)
            .map_or((goal, true), |[inner]| (inner, false));
        let call = goal.as_compound()?;
        let name = self.program.heap().text(call.name());
        match (&*name, call.arity()) {
            (name, 1) => Some(Check::Type(Test::named(name)?, call.arg(0), expected)),
            ("==", 2) => Some(Check::Identical(call.arg(0), call.arg(1), expected)),
            ("\\==", 2) => Some(Check::Identical(call.arg(0), call.arg(1), !expected)),
            ("\\=" | "=", 2) if expected == (&*name == "\\=") && !self.state.coroutines => {
                Some(Check::Distinct(call.arg(0), call.arg(1)))
            }
            (name, 2) if let Some((order, just)) = standard_relation(name) => Some(Check::Order(
                call.arg(0),
                call.arg(1),
                order,
                just == expected,
            )),
            (name, 2) if expected => Some(Check::Compare(
                Relation::named(name)?,
                call.arg(0),
                call.arg(1),
            )),
            _ => None,
        }
    }

    fn check(&mut self, check: Check, otherwise: Branch) -> Emitted {
        let instr = match check {
            Check::Compare(relation, left, right) => {
                return self.compare(relation, left, right, otherwise);
            }
            Check::Type(test, term, expected) => Instr::Test {
                test,
                subject: self.var_holding(term)?,
                expected,
                otherwise,
            },
            Check::Identical(left, right, expected) => Instr::Identical {
                left: self.var_holding(left)?,
                right: self.value(right)?,
                expected,
                otherwise,
            },
            Check::Order(left, right, order, expected) => Instr::Identical {
                left: self.order_of(left, right)?,
                right: Operand::Const(order.cell()),
                expected,
                otherwise,
            },
            Check::Distinct(left, right) => Instr::Distinct {
                left: self.var_holding(left)?,
                right: self.value(right)?,
                otherwise,
            },
        };
        self.emit(instr);
        Ok(())
    }
}

/// The arms of a disjunction or an if-then, ending in one without a condition.
fn arms(mut goal: Cell) -> Vec<Arm> {
    let mut arms = Vec::new();
    while let Some(Control::Or(first, rest)) = Control::of(goal) {
        arms.push(Arm::of(first));
        goal = rest;
    }
    let last = Arm::of(goal);
    arms.push(last);
    arms.extend(last.condition.map(|_| Arm::plain(Atom::FAIL.cell())));
    arms
}
