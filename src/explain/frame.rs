//! Where an observed search stands, as terms on the heap.

use std::rc::Rc;

use crate::compile::Callee;
use crate::database::{Origin, Procedure};
use crate::heap::{Atom, Cell, Compound, Heap, Text, View};
use crate::vm::{ELLIPSIS, Machine, Throws};

/// How many of the goals that are waiting a site keeps.
const WAITING: usize = 3;

fn count(cell: Cell) -> usize {
    cell.as_i64().unwrap_or(0) as usize
}

pub fn text(cell: Cell) -> Option<Text> {
    match cell.view() {
        View::String(text) => Some(text),
        _ => None,
    }
}

/// A list of `"Name" = Variable`.
pub fn scope<'a>(heap: &mut Heap, variables: impl IntoIterator<Item = (&'a str, Cell)>) -> Throws<Cell> {
    heap.list_of(variables, |heap, (name, variable)| {
        let name = heap.string(name)?;
        Ok(heap.compound(Atom::EQUALS, &[name, variable])?)
    })
}

/// The names and values in a [`scope`].
pub fn named(scope: Cell) -> impl Iterator<Item = (Text, Cell)> {
    scope.items().filter_map(|pair| {
        let [name, value] = pair.unpack(Atom::EQUALS)?;
        Some((text(name)?, value))
    })
}

/// The first few of `goals`, and an ellipsis if there are more.
pub fn first_few(heap: &mut Heap, goals: impl Iterator<Item = Cell>) -> Vec<Cell> {
    let mut few: Vec<Cell> = goals.take(WAITING + 1).collect();
    if let Some(last) = few.get_mut(WAITING) {
        *last = heap.atoms.constant(ELLIPSIS).cell();
    }
    few
}

/// Where a goal is written. A program can make one up, so any term will do: `[]` says nothing.
#[derive(Clone, Copy)]
pub struct Site(pub Cell);

impl Site {
    pub const NONE: Site = Site(Cell::NIL);

    pub fn new(heap: &mut Heap, scope: Cell, waiting: &[Cell], place: Origin, position: usize) -> Throws<Site> {
        let [source, offset] = [place.source, place.offset].map(|part| Cell::count(part as usize));
        let waiting = heap.list(waiting)?;
        let parts = [scope, waiting, source, offset, Cell::count(position)];
        Ok(Site(heap.structure("$site", &parts)?))
    }

    fn part(self, index: usize) -> Cell {
        self.0.arg(index).unwrap_or(Cell::NIL)
    }

    /// The variables of the clause or the query.
    pub fn scope(self) -> Cell {
        self.part(0)
    }

    /// The [`first_few`] goals that follow in the clause.
    pub fn waiting(self) -> impl Iterator<Item = Cell> {
        self.part(1).items()
    }

    pub fn place(self) -> Origin {
        origin(self.part(2), self.part(3))
    }

    /// How many goals come before it in the clause.
    pub fn position(self) -> usize {
        count(self.part(4))
    }
}

fn origin(source: Cell, offset: Cell) -> Origin {
    Origin { source: count(source) as u32, offset: count(offset) as u32 }
}

/// What a frame's goal calls.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Nothing: it stands for the query, or for the goal that is being explained.
    Top,
    /// A predicate of the program.
    Own,
    /// A predicate of the library. Only its calls back to the program are seen.
    Library,
    Negation,
    /// A predicate inside which nothing is seen: one that is tabled, or that the user skips.
    Closed,
}

const KINDS: [Kind; 5] = [Kind::Top, Kind::Own, Kind::Library, Kind::Negation, Kind::Closed];

/// The arguments of a frame. Those from `Level` on start as `[]`.
#[derive(Clone, Copy)]
pub enum Field {
    Goal,
    Module,
    Site,
    Kind,
    Id,
    Parent,
    Depth,
    /// The choice point of its Fail port, which exists for as long as the frame is in use.
    Level,
    /// Where the clause that it is running was read.
    Source,
    Offset,
    /// The goal as the tracer showed it at its Call port.
    Shown,
    /// For the search tree: its node, its variables as a scope, and the goals that wait for it.
    Node,
    Variables,
    Waiting,
}

/// One call of a goal.
#[derive(Clone, Copy)]
pub struct Frame(Cell);

impl Frame {
    pub fn top(heap: &mut Heap, goal: Cell, scope: Cell) -> Throws<Frame> {
        let site = Site::new(heap, scope, &[], Origin::default(), 0)?;
        Frame::new(heap, (goal, Atom::USER), site, Kind::Top, 0, None)
    }

    pub fn new(
        heap: &mut Heap,
        (goal, module): (Cell, Atom),
        site: Site,
        kind: Kind,
        id: usize,
        parent: Option<Frame>,
    ) -> Throws<Frame> {
        let depth = parent.map_or(0, |up| up.depth() + usize::from(kind != Kind::Negation));
        let mut fields = [Cell::NIL; Field::Waiting as usize + 1];
        fields[..Field::Level as usize].copy_from_slice(&[
            goal,
            module.cell(),
            site.0,
            Cell::count(kind as usize),
            Cell::count(id),
            parent.map_or(Cell::NIL, Frame::cell),
            Cell::count(depth),
        ]);
        Ok(Frame(heap.structure("$frame", &fields)?))
    }

    /// `cell` came from [`Frame::cell`], by way of the library's clauses alone.
    pub fn of(cell: Cell) -> Frame {
        Frame(cell)
    }

    pub fn cell(self) -> Cell {
        self.0
    }

    fn fields(self) -> Compound {
        self.0.as_compound().expect("a frame is a compound")
    }

    pub fn get(self, field: Field) -> Cell {
        self.fields().arg(field as usize)
    }

    /// Changes a field until backtracking.
    pub fn set(self, heap: &mut Heap, field: Field, value: Cell) -> Throws<()> {
        Ok(heap.set_arg(self.fields(), field as usize, value)?)
    }

    /// Changes a field for good, so that the Fail port finds it too.
    pub fn set_count(self, heap: &mut Heap, field: Field, value: usize) {
        heap.set_arg_lasting(self.fields(), field as usize, Cell::count(value));
    }

    pub fn goal(self) -> Cell {
        self.get(Field::Goal)
    }

    pub fn module(self) -> Atom {
        self.get(Field::Module).as_atom().unwrap_or(Atom::USER)
    }

    /// The predicate that its goal calls.
    pub fn procedure(self, m: &Machine) -> Option<Rc<Procedure>> {
        let (module, functor) = (self.module(), self.goal().as_callable()?.functor);
        m.resolve_loaded(Callee { module, functor })
    }

    pub fn site(self) -> Site {
        Site(self.get(Field::Site))
    }

    pub fn kind(self) -> Kind {
        KINDS[count(self.get(Field::Kind))]
    }

    /// Greater for a later call.
    pub fn id(self) -> usize {
        count(self.get(Field::Id))
    }

    /// As the tracer counts it, which leaves out negations.
    pub fn depth(self) -> usize {
        count(self.get(Field::Depth))
    }

    pub fn parent(self) -> Option<Frame> {
        Some(Frame(self.get(Field::Parent))).filter(|parent| !parent.0.is_nil())
    }

    /// This frame and those above it.
    pub fn upwards(self) -> impl Iterator<Item = Frame> {
        std::iter::successors(Some(self), |frame| frame.parent())
    }

    /// Whether going back to the choice point `level` would end the call.
    pub fn is_newer_than(self, level: Cell) -> bool {
        self.kind() != Kind::Top && is_newer(self.get(Field::Level), level)
    }

    /// Where the clause that it is running was read, once it has one.
    pub fn clause(self) -> Option<Origin> {
        let source = self.get(Field::Source);
        (!source.is_nil()).then(|| origin(source, self.get(Field::Offset)))
    }

    pub fn set_clause(self, heap: &mut Heap, origin: Origin) -> Throws<()> {
        self.set(heap, Field::Source, Cell::count(origin.source as usize))?;
        self.set(heap, Field::Offset, Cell::count(origin.offset as usize))
    }
}

/// Compares two results of [`Machine::level`].
pub fn is_newer(level: Cell, other: Cell) -> bool {
    level.as_i64() > other.as_i64()
}

/// The arguments of a context. Those from `Proof` on start as `[]`.
#[derive(Clone, Copy)]
pub enum State {
    /// The innermost call that is running.
    Frame,
    /// The recording that observes, or `[]` for the tracer.
    Recording,
    Top,
    /// The frames that have exited, the last first.
    Proof,
    /// For the search tree: the node that the next one hangs from, and whether that is aside.
    Node,
    Aside,
    /// The variables that have a name in the tree, and those whose values go on the next edge.
    Names,
    Pending,
}

/// The state of one observed goal.
#[derive(Clone, Copy)]
pub struct Context(Compound);

impl Context {
    pub fn current(m: &Machine) -> Option<Context> {
        m.trace_state().as_compound().map(Context)
    }

    /// Makes a new context the current one, until backtracking.
    pub fn enter(m: &mut Machine, top: Frame, recording: Cell) -> Throws<Context> {
        let mut parts = [Cell::NIL; State::Pending as usize + 1];
        parts[..State::Proof as usize].copy_from_slice(&[top.0, recording, top.0]);
        let context = m.heap.structure("$context", &parts)?;
        m.set_trace_state(context)?;
        Ok(Context::current(m).expect("the context was just set"))
    }

    pub fn get(self, part: State) -> Cell {
        self.0.arg(part as usize)
    }

    /// Changes a part until backtracking.
    pub fn set(self, heap: &mut Heap, part: State, value: Cell) -> Throws<()> {
        Ok(heap.set_arg(self.0, part as usize, value)?)
    }

    pub fn frame(self) -> Frame {
        Frame(self.get(State::Frame))
    }

    pub fn top(self) -> Frame {
        Frame(self.get(State::Top))
    }

    pub fn recording(self) -> Option<usize> {
        self.get(State::Recording).as_i64().map(|id| id as usize)
    }
}
