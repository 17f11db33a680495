% The recorded database: terms kept under a key, apart from the program.

:- dynamic(record/2).

%! recorda(+Key, +Term)
%  Keeps Term before the others under Key. Of a compound key, only the name and arity count.
%  ?- recorda(k, 2), recorda(k, 1), findall(X, recorded(k, X), [1, 2]).
recorda(Key, Term) :- key(Key, General), asserta(record(General, Term)).

%! recorda(+Key, +Term, -Reference)
%  The same, and gives a reference for erase/1.
%  ?- recorda(k, 1, Ref), erase(Ref), \+ recorded(k, _).
recorda(Key, Term, Reference) :- key(Key, General), asserta(record(General, Term), Reference).

%! recordz(+Key, +Term)
%  Keeps Term after the others under Key.
%  ?- recordz(k, 1), recordz(k, 2), findall(X, recorded(k, X), [1, 2]).
recordz(Key, Term) :- key(Key, General), assertz(record(General, Term)).

%! recordz(+Key, +Term, -Reference)
%  The same, and gives a reference for erase/1.
%  ?- recordz(k, 1, Ref), erase(Ref), \+ recorded(k, _).
recordz(Key, Term, Reference) :- key(Key, General), assertz(record(General, Term), Reference).

%! recorded(?Key, ?Term)
%  Term is kept under Key.
%  ?- recordz(k, 1), recorded(k, X), X == 1.
recorded(Key, Term) :- record(Key, Term).

%! recorded(?Key, ?Term, ?Reference)
%  The same, with its reference.
%  ?- recordz(k, 1, Ref), recorded(Key, X, Ref), Key-X == k-1.
recorded(Key, Term, Reference) :- clause(record(Key, Term), true, Reference).

%! current_key(?Key)
%  Some term is kept under Key.
%  ?- recordz(k, 1), recordz(k, 2), findall(Key, current_key(Key), [k]).
current_key(Key) :- distinct(Key, record(Key, _)).

%! instance(+Reference, -Term)
%  Term is the record, or the clause as Head :- Body, that Reference refers to.
%  ?- assertz(p(1), Ref), instance(Ref, Clause), Clause == (p(1) :- true).
instance(Reference, Term) :-
    must_be(nonvar, Reference),
    clause(Module:Head, Body, Reference),
    ( context_module(Module) -> Head = record(_, Term) ; Term = (Head :- Body) ).

key(Key, General) :-
    (   compound(Key)
    ->  compound_name_arity(Key, Name, Arity), compound_name_arity(General, Name, Arity)
    ;   ( atom(Key) ; integer(Key) ; Key == [] )
    ->  General = Key
    ;   must_be(nonvar, Key), type_error(key, Key)
    ).
