//! The observer that runs a goal for an explanation, within its budgets.

use rustc_hash::FxHashMap;

use super::event::{Event, Verdict};
use super::failure::Failures;
use super::frame::{Context, Field, Frame};
use super::proof;
use super::search::Search;
use super::selection::Selection;
use super::tree::{Subject, Tree};
use crate::heap::{Atom, AtomMarks, Cell, Functor};
use crate::report::words::counted;
use crate::vm::{Extension, Machine, Outcome, Throws};

/// The largest budget of nodes.
pub const MAX_NODES: usize = 5000;

/// About what a node takes.
const NODE_BYTES: usize = 600;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    /// The proof of each answer in turn, or else why there is none.
    Why,
    /// Why there is no answer, or else the proof of the first.
    WhyNot,
    SearchTree,
}

#[derive(Clone)]
pub struct Settings {
    /// The most nodes in a tree.
    pub nodes: usize,
    /// The most calls that the search for an answer may make.
    pub steps: usize,
    /// The predicates that are shown as one step.
    pub skipped: Vec<Selection>,
}

impl Settings {
    pub const DEFAULT: Settings = Settings { nodes: 200, steps: 250_000, skipped: Vec::new() };
}

pub struct Recording {
    pub question: Question,
    /// Whether the host has asked for the tree, so that it is not to be shown.
    pub is_requested: bool,
    /// Whether there is nothing more to show.
    pub is_over: bool,
    settings: Settings,
    /// The goal, as it was before it ran.
    goal: String,
    steps: usize,
    answers: usize,
    search: Search,
    failures: Failures,
}

impl Recording {
    pub fn new(question: Question, settings: Settings, top: Frame, goal: String) -> Recording {
        Recording {
            question,
            is_requested: false,
            is_over: false,
            search: Search::new(settings.nodes),
            failures: Failures::new(top, settings.nodes),
            settings,
            goal,
            steps: 0,
            answers: 0,
        }
    }

    fn bytes(&self) -> usize {
        let skipped: usize = self.settings.skipped.iter().map(Selection::bytes).sum();
        (1 + self.search.nodes.len()) * NODE_BYTES + self.failures.bytes() + skipped
    }

    pub fn observe(&mut self, m: &mut Machine, context: Context, frame: Frame, event: Event) -> Throws<Verdict> {
        self.search.observe(m, context, frame, event)?;
        if self.question != Question::SearchTree {
            self.failures.observe(m, frame, event);
            if let Event::Exit { .. } = event {
                proof::note_exit(m, context, frame)?;
            }
        }
        Ok(match event {
            Event::Call => self.count_step(context),
            _ => self.verdict(context),
        })
    }

    pub fn count_step(&mut self, context: Context) -> Verdict {
        self.steps += 1;
        self.verdict(context)
    }

    fn is_out_of_steps(&self) -> bool {
        self.steps > self.settings.steps
    }

    pub fn verdict(&mut self, context: Context) -> Verdict {
        let is_full = self.question == Question::SearchTree && self.search.is_stopped;
        if !(self.is_over || is_full || self.is_out_of_steps()) {
            return Verdict::Proceed;
        }
        self.search.stop(context);
        Verdict::FailTo(context.top().get(Field::Level))
    }

    /// Notes an answer, and gives its proof if that is wanted.
    pub fn answer(&mut self, m: &mut Machine, context: Context) -> Throws<Option<Tree>> {
        self.search.answer(m, context)?;
        self.answers += usize::from(self.question != Question::SearchTree || !self.search.is_stopped);
        if self.question == Question::SearchTree {
            return Ok(None);
        }
        (self.steps, self.is_over) = (0, self.question == Question::WhyNot);
        let is_surprise = self.is_over && !self.is_requested;
        Ok(Some(Tree {
            subject: Subject::Proof,
            title: format!("Why {}", self.goal),
            nodes: proof::nodes(m, context, self.settings.nodes),
            summary: match is_surprise {
                true => "The goal does not fail: this is its first proof.".to_owned(),
                false => String::new(),
            },
        }))
    }

    /// What is left to show once the search has ended or been stopped.
    pub fn conclusion(&mut self, m: &Machine) -> Option<Tree> {
        if std::mem::replace(&mut self.is_over, true) {
            None
        } else if self.question == Question::SearchTree || self.is_out_of_steps() {
            Some(self.search_tree())
        } else {
            (self.answers == 0).then(|| Tree {
                subject: Subject::Failure,
                title: format!("Why not {}", self.goal),
                nodes: self.failures.nodes(m, &self.goal),
                summary: String::new(),
            })
        }
    }

    fn search_tree(&mut self) -> Tree {
        let Settings { nodes, steps, .. } = self.settings;
        let answers = counted(self.answers, "answer");
        let summary = if self.is_out_of_steps() {
            let steps = counted(steps, "call");
            format!("Stopped after {steps}: the search may never end. This is how it starts.")
        } else if self.search.is_stopped {
            format!("Stopped at the budget of {}, after {answers}.", counted(nodes, "node"))
        } else {
            format!("{answers}.")
        };
        Tree {
            subject: Subject::Search,
            title: format!("The search for {}", self.goal),
            nodes: std::mem::take(&mut self.search.nodes),
            summary,
        }
    }
}

/// The recordings that are running or can be backtracked into.
#[derive(Default)]
pub struct Recordings {
    pub open: FxHashMap<usize, Box<Recording>>,
    count: usize,
    /// What the host wants to know of its next query, and then the tree for it.
    pub request: Option<(Question, Settings)>,
    pub requested: Option<Tree>,
}

impl Extension for Recordings {
    fn bytes(&self) -> usize {
        self.open.values().map(|it| it.bytes()).sum()
    }

    fn mark_atoms(&self, marks: &mut AtomMarks) {
        (self.open.values()).for_each(|it| it.failures.mark_atoms(marks));
    }
}

impl Recordings {
    pub fn is_busy(&self) -> bool {
        self.request.is_some() || !self.open.is_empty()
    }

    /// Ends a built-in by running `goal` under a new recording. The question `[]` is the host's.
    pub fn call(m: &mut Machine, question: Cell, goal: Cell, options: Cell) -> Outcome {
        let module = m.context().cell();
        let goal = m.heap.compound(Atom::COLON, &[module, goal])?;
        let recordings = m.extensions.get::<Recordings>();
        recordings.count += 1;
        let id = Cell::count(recordings.count);
        m.call_system("$$explain", &[id, question, goal, options])
    }

    pub fn with<T>(m: &mut Machine, id: usize, work: impl FnOnce(&mut Machine, &mut Recording) -> T) -> Option<T> {
        let mut recording = m.extensions.get::<Recordings>().open.remove(&id)?;
        let result = work(m, &mut recording);
        m.extensions.get::<Recordings>().open.insert(id, recording);
        Some(result)
    }

    pub fn skips(m: &Machine, id: usize, functor: Functor) -> bool {
        let recording = (m.extensions.find::<Recordings>()).and_then(|all| all.open.get(&id));
        let mut skipped = recording.into_iter().flat_map(|it| &it.settings.skipped);
        skipped.any(|selection| selection.includes(m, functor))
    }
}
