% Runs the cases of random programs, and writes everything that can be observed of each.

:- style_check(-singleton).
:- style_check(-no_effect).
:- set_prolog_flag(optimise_unify, false).
:- discontiguous case/2.
:- dynamic fact/2.

short_list(List) :- is_list(List), \+ List = [_, _, _, _|_].

note(Term) :-
    flag(notes, Count, Count + 1),
    (   Count > 200
    ->  throw(too_long)
    ;   cyclic_term(Term)
    ->  write(cyclic)
    ;   copy_term_nat(Term, Copy), numbervars(Copy, 0, _), writeq(Copy)
    ),
    write(' ').

% A constraint, to see that hooks run where they should.
avoid(Var, Constant) :-
    (   nonvar(Var)
    ->  Var \== Constant
    ;   get_attr(Var, avoid, Others)
    ->  put_attr(Var, avoid, [Constant|Others])
    ;   put_attr(Var, avoid, [Constant])
    ).

avoid:attr_unify_hook(Constants, Other) :- maplist(user:avoid(Other), Constants).

run_cases(Solver) :-
    forall(case(Seed, Goal),
           ( retractall(fact(_, _)),
             flag(notes, _, 0),
             format("~w: ", [Seed]),
             catch(forall(call(Solver, Goal), note(Goal)), Ball, note_ball(Ball)),
             nl )).

note_ball(Ball) :-
    flag(notes, _, 0),
    ( Ball = error(Formal, _) -> functor(Formal, Name, _), note(Name) ; note(Ball) ).

% The same meaning by other means, for which the programs' clauses are never compiled.
interpreted(Goal) :- solve(Goal, Cut), ( Cut == cut -> !, fail ; true ).

% After a cut's continuation has failed, it comes back with Cut = cut, which skips to the clause's end.
solve(!, Cut) :- !, ( true ; Cut = cut ).
solve((A, B), Cut) :- !, solve(A, Cut), ( Cut == cut -> true ; solve(B, Cut) ).
solve((If -> Then ; Else), Cut) :- !, ( interpreted(If) -> solve(Then, Cut) ; solve(Else, Cut) ).
solve((If *-> Then ; Else), Cut) :- !, ( interpreted(If) *-> solve(Then, Cut) ; solve(Else, Cut) ).
solve((A ; B), Cut) :- !, ( solve(A, Cut) ; solve(B, Cut) ).
solve((If -> Then), Cut) :- !, ( interpreted(If) -> solve(Then, Cut) ).
solve(\+ Goal, _) :- !, \+ interpreted(Goal).
solve(once(Goal), _) :- !, once(interpreted(Goal)).
solve(ignore(Goal), _) :- !, ignore(interpreted(Goal)).
solve(call(Goal), _) :- !, interpreted(Goal).
solve(findall(Template, Goal, List), _) :- !, findall(Template, interpreted(Goal), List).
solve(forall(If, Then), _) :- !, forall(interpreted(If), interpreted(Then)).
solve(catch(Goal, Ball, Recovery), _) :- !, catch(interpreted(Goal), Ball, interpreted(Recovery)).
solve(Goal, _) :-
    functor(Goal, Name, _),
    sub_atom(Name, 0, 1, _, p),
    !,
    clause(Goal, Body),
    solve(Body, Cut),
    ( Cut == cut -> !, fail ; true ).
solve(Goal, _) :- call(Goal).
