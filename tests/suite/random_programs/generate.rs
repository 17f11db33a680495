//! Writes random programs that always end: each predicate calls only later ones, or itself on the
//! tail of a list.

use std::fmt::Write;

use fastrand::Rng;

const PREDICATES: usize = 4;
const VARIABLES: [&str; 6] = ["A", "B", "C", "D", "E", "_"];
const CONSTANTS: [&str; 12] = ["a", "b", "[]", "0", "1", "2", "0", "1", "-1", "1.5", "\"s\"", "1152921504606846976"];

const TYPE_TESTS: [&str; 8] = ["var", "nonvar", "atom", "integer", "float", "number", "atomic", "compound"];

struct Generator {
    random: Rng,
    /// What the names of this program's predicates start with.
    prefix: String,
    arities: [usize; PREDICATES],
    /// The predicate whose clause is being written.
    current: usize,
}

/// A program, with a clause for `case(Seed, Goal)` for each of its queries.
pub fn program(seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    let arities = [(); PREDICATES].map(|()| random.usize(..=4) + usize::from(random.u8(..30) == 0) * 6);
    let mut generator = Generator { random, prefix: format!("p{seed}_"), arities, current: 0 };
    let mut text = String::new();
    for (index, arity) in arities.into_iter().enumerate() {
        generator.current = index;
        if generator.random.u8(..6) == 0 {
            writeln!(text, ":- dynamic {}{index}/{arity}.", generator.prefix).unwrap();
        }
        for _ in 0..generator.random.usize(1..=5) {
            writeln!(text, "{}.", generator.clause()).unwrap();
        }
    }
    for index in [0, 0, 0, 1, 2] {
        writeln!(text, "case({seed}, {}).", generator.call(index)).unwrap();
    }
    text
}

impl Generator {
    fn pick(&mut self, choices: &[&str]) -> String {
        choices[self.random.usize(..choices.len())].to_owned()
    }

    fn term(&mut self, depth: usize) -> String {
        match self.random.u8(..if depth == 0 { 14 } else { 20 }) {
            0..9 => self.pick(&VARIABLES),
            9..14 => self.pick(&CONSTANTS),
            14 | 15 => format!("[{}|{}]", self.term(depth - 1), self.term(depth - 1)),
            16 => format!("[{}, {}]", self.term(depth - 1), self.term(depth - 1)),
            17 => format!("f({})", self.term(depth - 1)),
            18 => format!("g({}, {})", self.term(depth - 1), self.term(depth - 1)),
            _ => format!("h({})", self.terms(4, depth - 1).join(", ")),
        }
    }

    fn terms(&mut self, count: usize, depth: usize) -> Vec<String> {
        (0..count).map(|_| self.term(depth)).collect()
    }

    fn expression(&mut self, depth: usize) -> String {
        match self.random.u8(..if depth == 0 { 6 } else { 8 }) {
            0..3 => self.pick(&VARIABLES[..3]),
            3..6 => self.pick(&CONSTANTS[3..10]),
            _ => {
                let operator = self.pick(&["+", "-", "*", "//", "mod"]);
                format!("({} {operator} {})", self.expression(depth - 1), self.expression(depth - 1))
            }
        }
    }

    fn goal_of(&self, index: usize, args: &[String]) -> String {
        let args = if args.is_empty() { String::new() } else { format!("({})", args.join(", ")) };
        format!("{}{index}{args}", self.prefix)
    }

    fn call(&mut self, index: usize) -> String {
        let args = self.terms(self.arities[index], 1);
        self.goal_of(index, &args)
    }

    fn clause(&mut self) -> String {
        let arity = self.arities[self.current];
        let mut args = self.terms(arity, 2);
        let mut goals: Vec<_> = (0..self.random.usize(..4)).map(|_| self.goal(2)).collect();
        // Guards and a cut after them take part in choosing the clause.
        if self.random.u8(..3) == 0 {
            let variable = self.pick(&VARIABLES[..3]);
            let guard = match self.random.bool() {
                true => format!("{}({variable})", self.pick(&TYPE_TESTS)),
                false => format!("{variable} {} {}", self.pick(&["<", ">=", "=:="]), self.pick(&["0", "1", "A"])),
            };
            goals.insert(0, guard + &self.pick(&["", ", !"]));
        }
        if arity > 0 && self.random.u8(..4) == 0 {
            // The depth is counted down in the first argument, whatever the others become.
            let mut passed = self.terms(arity, 1);
            (args[0], passed[0]) = (format!("[{}|T]", self.term(0)), "T".to_owned());
            goals.insert(0, "short_list(T)".to_owned());
            goals.push(self.goal_of(self.current, &passed));
        }
        let head = self.goal_of(self.current, &args);
        if goals.is_empty() { head } else { format!("{head} :- {}", goals.join(", ")) }
    }

    fn goals(&mut self, depth: usize) -> String {
        let goals: Vec<_> = (0..self.random.usize(1..=2)).map(|_| self.goal(depth - 1)).collect();
        format!("({})", goals.join(", "))
    }

    /// A call of a built-in whose usual cases are compiled in place.
    fn inspection(&mut self) -> String {
        let small = ["_", "0", "1", "2"];
        match self.random.u8(..4) {
            // SWI-Prolog stops early if the index that it enumerates is also in the other arguments.
            0 => format!("arg({}, {}, {})", self.pick(&small), self.term(1), self.term(1)),
            1 => format!("functor({}, {}, {})", self.term(1), self.pick(&["A", "D", "E", "f", "g"]), self.pick(&small)),
            // The order of variables differs between systems.
            2 => format!("ground(A), compare({}, A, {})", self.pick(&["D", "E", "<", "="]), self.pick(&CONSTANTS)),
            _ => format!(
                "ground(B), ({} {} B -> note(yes) ; note(no))",
                self.pick(&CONSTANTS),
                self.pick(&["@<", "@=<", "@>", "@>="])
            ),
        }
    }

    fn goal(&mut self, depth: usize) -> String {
        if self.random.u8(..12) == 0 {
            return self.inspection();
        }
        match self.random.u8(..if depth == 0 { 26 } else { 38 }) {
            0..7 if self.current + 1 < PREDICATES => {
                let index = self.random.usize(self.current + 1..PREDICATES);
                self.call(index)
            }
            0..9 => format!("member({}, [{}])", self.term(0), self.terms(3, 1).join(", ")),
            9..12 => format!("{} = {}", self.term(1), self.term(2)),
            12 | 13 => format!("{} {} {}", self.term(1), self.pick(&["\\=", "==", "\\=="]), self.term(1)),
            14 => format!("{}({})", self.pick(&TYPE_TESTS), self.term(0)),
            15 | 16 => {
                format!("{} {} {}", self.expression(0), self.pick(&["<", ">=", "=:=", "=\\="]), self.expression(1))
            }
            17 => format!("{} is {}", self.term(0), self.expression(2)),
            18 | 19 => "!".to_owned(),
            20 => format!("note({})", self.term(1)),
            21 => format!("{}(fact({}))", self.pick(&["assertz", "asserta"]), self.terms(2, 1).join(", ")),
            22 => format!("{}(fact({}))", self.pick(&["retract", "call"]), self.terms(2, 0).join(", ")),
            23 => format!("avoid({}, {})", self.term(0), self.pick(&CONSTANTS)),
            24 => self.pick(&["true", "fail", "throw(a)", "throw(f(A))"]),
            25 => format!("{} = {}", self.pick(&VARIABLES), self.pick(&CONSTANTS[3..9])),
            26 | 27 => format!("({} ; {})", self.goals(depth), self.goals(depth)),
            28..31 => format!("({} -> {} ; {})", self.goals(depth), self.goals(depth), self.goals(depth)),
            31 => format!("({} *-> {} ; {})", self.goals(depth), self.goals(depth), self.goals(depth)),
            32 => format!("({} -> {})", self.goals(depth), self.goals(depth)),
            33 | 34 => format!("{}({})", self.pick(&["\\+", "\\+", "once", "ignore", "call"]), self.goals(depth)),
            35 => format!("findall({}, {}, {})", self.term(1), self.goals(depth), self.pick(&VARIABLES)),
            36 => format!("forall({}, {})", self.goals(depth), self.goals(depth)),
            _ => format!(
                "catch({}, {}, {})",
                self.goals(depth),
                self.pick(&["a", "f(B)", "error(_, _)"]),
                self.goals(depth)
            ),
        }
    }
}
