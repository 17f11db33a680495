% Comparing, mapping and generalising whole terms.

%! variant(@Term1, @Term2)
%  The same as Term1 =@= Term2.
%  ?- variant(f(_), f(_)).
variant(Term1, Term2) :- Term1 =@= Term2.

%! subsumes_chk(@General, @Specific)
%  An older name for subsumes_term/2.
%  ?- subsumes_chk(f(_), f(a)).
subsumes_chk(General, Specific) :- subsumes_term(General, Specific).

%! subsumes(?General, @Specific)
%  Unifies the terms if that binds no variable of Specific.
%  ?- subsumes(f(X), f(a)), X == a.
subsumes(General, Specific) :- subsumes_term(General, Specific), General = Specific.

%! term_subsumer(@Term1, @Term2, -General)
%  General is the most specific term of which both terms are instances.
%  ?- term_subsumer(f(a, a, c), f(b, b, c), G), G =@= f(X, X, c).
term_subsumer(Term1, Term2, General) :-
    must_be(acyclic, Term1), empty_assoc(None), generalise(Term1, Term2, General, None, _).

generalise(Term1, Term2, General, Before, After) :-
    (   compound(Term1), compound(Term2), same_functor(Term1, Term2)
    ->  compound_name_arguments(Term1, Name, Arguments1),
        compound_name_arguments(Term2, Name, Arguments2),
        foldl(generalise, Arguments1, Arguments2, Arguments, Before, After),
        compound_name_arguments(General, Name, Arguments)
    ;   Term1 == Term2 -> General = Term1, After = Before
    ;   get_assoc(Term1-Term2, Before, Variable) -> General = Variable, After = Before
    ;   put_assoc(Term1-Term2, Before, General, After)
    ).

%! same_functor(?Term1, ?Term2)
%  The terms have the same name and arity.
%  ?- same_functor(f(a), T), T =@= f(_).
same_functor(Term1, Term2) :- same_functor(Term1, Term2, _, _).

%! same_functor(?Term1, ?Term2, ?Arity)
%  The terms have the same name, and both have Arity.
%  ?- same_functor(f(a), f(b), N), N == 1.
same_functor(Term1, Term2, Arity) :- same_functor(Term1, Term2, _, Arity).

%! same_functor(?Term1, ?Term2, ?Name, ?Arity)
%  Both terms have Name and Arity.
%  ?- same_functor(A, B, f, 1), A-B =@= f(_)-f(_).
same_functor(Term1, Term2, Name, Arity) :-
    (   compound(Term1)
    ->  compound_name_arity(Term1, Name, Arity),
        \+ atomic(Term2), compound_name_arity(Term2, Name, Arity)
    ;   var(Term1), nonvar(Term2)
    ->  same_functor(Term2, Term1, Name, Arity)
    ;   functor(Term1, Name, Arity), functor(Term2, Name, Arity)
    ).

%! mapargs(:Goal, ?Term1, ?Term2)
%  The terms have the same name, and Goal holds for each pair of their arguments.
%  ?- mapargs(succ, f(1, 2), T), T == f(2, 3).
mapargs(Goal, Term1, Term2) :-
    same_functor(Term1, Term2),
    arguments(Term1, Arguments1), arguments(Term2, Arguments2),
    maplist(Goal, Arguments1, Arguments2).

arguments(Term, Arguments) :-
    ( compound(Term) -> compound_name_arguments(Term, _, Arguments) ; Arguments = [] ).

%! mapsubterms(:Goal, +Term, -NewTerm)
%  Replaces each outermost subterm Old, variables aside, for which call(Goal, Old, New) succeeds.
%  ?- mapsubterms([a, b]>>true, f(a, g(a), X), T), T == f(b, g(b), X).
mapsubterms(Goal, Term, NewTerm) :- rewrite(on_nonvar(Goal), Term, NewTerm, none, _).

on_nonvar(Goal, Old, New, State, State) :- nonvar(Old), call(Goal, Old, New).

%! mapsubterms_var(:Goal, +Term, -NewTerm)
%  Like mapsubterms/3, but Goal is also tried on variables.
%  ?- mapsubterms_var([V, x]>>var(V), f(a, _), T), T == f(a, x).
mapsubterms_var(Goal, Term, NewTerm) :- rewrite(stateless(Goal), Term, NewTerm, none, _).

stateless(Goal, Old, New, State, State) :- call(Goal, Old, New).

%! foldsubterms(:Goal, +Term, +Start, -End)
%  Like foldl/4 over the outermost subterms for which Goal succeeds.
%  ?- foldsubterms([X, A, B]>>(integer(X), B is A + X), f(1, g(2)), 0, S), S == 3.
foldsubterms(Goal, Term, Start, End) :- rewrite(unchanged(Goal), Term, _, Start, End).

unchanged(Goal, Term, Term, Before, After) :- call(Goal, Term, Before, After).

%! foldsubterms(:Goal, +Term, -NewTerm, +Start, -End)
%  Like mapsubterms_var/3, with a state that Goal takes from Start to End.
%  ?- foldsubterms([a, A, A, B]>>succ(A, B), f(a, a), T, 0, N), T-N == f(0, 1)-2.
foldsubterms(Goal, Term, NewTerm, Start, End) :- rewrite(Goal, Term, NewTerm, Start, End).

rewrite(Goal, Term, NewTerm, Before, After) :-
    (   call(Goal, Term, NewTerm, Before, After)
    ->  true
    ;   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        foldl(rewrite(Goal), Arguments, NewArguments, Before, After),
        compound_name_arguments(NewTerm, Name, NewArguments)
    ;   NewTerm = Term, After = Before
    ).

%! term_factorized(+Term, -Skeleton, -Substitution)
%  Skeleton is Term with a variable for each compound that repeats. Substitution lists Var = Part.
%  ?- term_factorized(f(g(a), g(a)), f(X, Y), [Z = g(a)]), X == Y, Y == Z.
term_factorized(Term, Skeleton, Substitution) :-
    empty_assoc(None),
    note_parts(Term, None, Parts),
    factor(Parts, Term, Skeleton),
    assoc_to_list(Parts, Pairs),
    convlist(repeated_part(Parts), Pairs, Substitution).

note_parts(Term, Parts0, Parts) :-
    (   \+ compound(Term)
    ->  Parts = Parts0
    ;   get_assoc(Term, Parts0, _)
    ->  put_assoc(Term, Parts0, repeated(_), Parts)
    ;   put_assoc(Term, Parts0, single, Parts1),
        compound_name_arguments(Term, _, Arguments),
        foldl(note_parts, Arguments, Parts1, Parts)
    ).

factor(Parts, Term, Factored) :-
    (   \+ compound(Term)
    ->  Factored = Term
    ;   get_assoc(Term, Parts, repeated(Variable))
    ->  Factored = Variable
    ;   factor_arguments(Parts, Term, Factored)
    ).

factor_arguments(Parts, Term, Factored) :-
    compound_name_arguments(Term, Name, Arguments),
    maplist(factor(Parts), Arguments, NewArguments),
    compound_name_arguments(Factored, Name, NewArguments).

repeated_part(Parts, Term-repeated(Variable), Variable = Factored) :-
    factor_arguments(Parts, Term, Factored).
