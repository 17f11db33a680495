% Terms whose arguments have names, with predicates to make, read and change them.

:- op(1150, fx, record).

:- dynamic(declared/3).
:- multifile(declared/3).

%! record(:Records)
%  A directive. For point(x:integer=0, label), where types and defaults are optional, it defines
%  point_x/2, point_data/3, default_point/1, is_point/1, make_point/2,3, set_x_of_point/2,3,
%  nb_set_x_of_point/2, set_point_field/3 and set_point_fields/3,4.
%  ?- open_string(":- record point(x = 0, y).", S), load_files(points, [stream(S)]), make_point([y(2)], P), P == point(0, 2).
record(Qualified) :-
    strip_module(Qualified, Module, Records),
    '$declare_by_clauses'(record(Records), '$record':record_clauses(Module)).

%! current_record(?Name, :Record)
%  Record is how the record Name was declared.
%  ?- \+ current_record(point, _).
current_record(Name, Qualified) :- strip_module(Qualified, Module, Record), declared(Name, Module, Record).

record_clauses(Module, Record) -->
    { must_be(compound, Record),
      compound_name_arguments(Record, Name, Declarations),
      foldl(field, Declarations, Fields, 1, _),
      same_length(Fields, Values),
      compound_name_arguments(Term, Name, Values)
    },
    ['$record':declared(Name, Module, Record)],
    whole_clauses(Name, Module, Fields, Term),
    for_each([getter, data, setter, destructive_setter(set_, setarg), destructive_setter(nb_set_, nb_setarg), option_setter],
             Fields, Module, Term).

field(Declaration, field(Index, Name, Type, Default), Index, Next) :-
    must_be(nonvar, Declaration),
    ( Declaration = (Typed = Default) -> true ; Typed = Declaration ),
    ( nonvar(Typed), Typed = Name:Type -> true ; Name = Typed, Type = any ),
    must_be(atom, Name),
    Next is Index + 1.

whole_clauses(Name, Module, Fields, Term) -->
    { findall(Default, member(field(_, _, _, Default), Fields), Defaults),
      findall(Type, member(field(_, _, Type, _), Fields), Types),
      compound_name_arguments(Initial, Name, Defaults),
      compound_name_arguments(Term, Name, Values),
      atomic_list_concat([set_, Name, '_field'], Set),
      goal([default_, Name], [Initial], DefaultHead),
      goal([is_, Name], [Candidate], Is),
      goal([make_, Name], [Options, New], Make),
      goal([make_, Name], [Options, New, Rest], MakeLeaving),
      goal([Set, s], [Options, Old, New], SetAll),
      goal([Set, s], [Options, Old, New, Rest], SetLeaving)
    },
    [ DefaultHead,
      (Is :- nonvar(Candidate), Candidate = Term, '$record':all_typed(Types, Values, Module)),
      (Make :- '$record':set_fields(Options, Module:Set, Initial, New, [])),
      (MakeLeaving :- '$record':set_fields(Options, Module:Set, Initial, New, Rest)),
      (SetAll :- '$record':set_fields(Options, Module:Set, Old, New, [])),
      (SetLeaving :- '$record':set_fields(Options, Module:Set, Old, New, Rest))
    ].

% Each kind is made for all fields before the next, so that a predicate's clauses are together.
for_each(Kinds, Fields, Module, Term, Clauses, Tail) :-
    functor(Term, Record, _),
    findall(Clause,
            ( member(Kind, Kinds), member(Field, Fields), field_clause(Kind, Field, Record, Module, Term, Clause) ),
            Clauses, Tail).

field_clause(getter, field(Index, Name, _, _), Record, _, Term, Head) :-
    arg(Index, Term, Value),
    goal([Record, '_', Name], [Term, Value], Head).
field_clause(data, field(Index, Name, _, _), Record, _, Term, Head) :-
    arg(Index, Term, Value),
    goal([Record, '_data'], [Name, Term, Value], Head).
field_clause(setter, field(Index, Name, Type, _), Record, Module, Term, (Head :- Check)) :-
    replaced(Index, Term, Value, New),
    goal([set_, Name, '_of_', Record], [Value, Term, New], Head),
    check(Type, Value, Module, Check).
field_clause(destructive_setter(Prefix, How), field(Index, Name, Type, _), Record, Module, _, (Head :- Check, Change)) :-
    goal([Prefix, Name, '_of_', Record], [Value, Term], Head),
    check(Type, Value, Module, Check),
    Change =.. [How, Index, Term, Value].
field_clause(option_setter, field(Index, Name, Type, _), Record, Module, Term, (Head :- Check)) :-
    replaced(Index, Term, Value, New),
    Option =.. [Name, Value],
    goal([set_, Record, '_field'], [Option, Term, New], Head),
    check(Type, Value, Module, Check).

goal(Parts, Arguments, Goal) :- atomic_list_concat(Parts, Name), Goal =.. [Name|Arguments].

replaced(Index, Term, Value, New) :-
    Term =.. [Name|Values],
    nth1(Index, Values, _, Others),
    nth1(Index, NewValues, Value, Others),
    New =.. [Name|NewValues].

check(Type, Value, Module, Check) :- ( Type == any -> Check = true ; Check = '$record':require_type(Type, Value, Module) ).

% What the clauses call as they run.

set_fields(Options, Set, Old, New, Rest) :-
    ( var(Options) -> instantiation_error(Options) ; set_each(Options, Set, Old, New, Rest) ).

set_each([], _, Term, Term, []).
set_each([Option|Options], Set, Old, New, Rest) :-
    must_be(nonvar, Option),
    ( call(Set, Option, Old, Next) -> Later = Rest ; Rest = [Option|Later], Next = Old ),
    set_fields(Options, Set, Next, New, Later).

all_typed([], [], _).
all_typed([Type|Types], [Value|Values], Module) :-
    ( record_type(Type, Module, Name) -> is_record(Name, Value, Module) ; is_of_type(Type, Value) ),
    all_typed(Types, Values, Module).

require_type(Type, Value, Module) :-
    (   record_type(Type, Module, Name)
    ->  must_be(nonvar, Value),
        ( is_record(Name, Value, Module) -> true ; type_error(record(Module:Name), Value) )
    ;   must_be(Type, Value)
    ).

record_type(Type, Module, Name) :-
    (   Type = record(Name) -> true
    ;   atom(Type), declared(Type, _, _), \+ is_of_type(type, Type),
        atom_concat(is_, Type, Test), current_predicate(Module:Test/1)
    ->  Name = Type
    ).

is_record(Name, Value, Module) :- atom_concat(is_, Name, Test), call(Module:Test, Value).
