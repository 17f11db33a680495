% Undoing numbervars/3: from '$VAR'(N) terms back to variables.

%! numbervars(+Term)
%  Binds the variables of Term to '$VAR'(0), '$VAR'(1) and so on.
%  ?- numbervars(f(X)), X == '$VAR'(0).
numbervars(Term) :- numbervars(Term, 0, _).

%! varnumbers(+Term, -Copy)
%  Copy is Term with a new variable for each '$VAR'(N).
%  ?- varnumbers(f('$VAR'(0), '$VAR'(1), '$VAR'(0)), T), T =@= f(X, _, X).
varnumbers(Term, Copy) :- varnumbers(Term, 0, Copy).

%! varnumbers(+Term, +Start, -Copy)
%  Like varnumbers/2, for a term that was numbered from Start.
%  ?- varnumbers(f('$VAR'(5)), 5, T), T =@= f(_).
varnumbers(Term, Start, Copy) :- restore(Term, numbered_from(Start), Copy, _).

numbered_from(Start, Number) :- must_be(integer, Number), Number >= Start.

%! varnumbers_names(+Term, -Copy, -Bindings)
%  Copy is Term with a new variable for each '$VAR'(Name), and Bindings lists Name = Variable.
%  ?- varnumbers_names(f('$VAR'('X')), f(V), B), B == ['X' = V].
varnumbers_names(Term, Copy, Bindings) :-
    restore(Term, nonvar, Copy, Variables),
    assoc_to_list(Variables, Pairs),
    maplist(binding, Pairs, Bindings).

binding(Name-Variable, Name = Variable).

restore(Term, Wanted, Copy, Variables) :-
    must_be(acyclic, Term),
    empty_assoc(None),
    foldsubterms(variable_for(Wanted), Term, Copy, None, Variables).

variable_for(Wanted, Term, Variable, Before, After) :-
    nonvar(Term), Term = '$VAR'(Name), call(Wanted, Name),
    ( get_assoc(Name, Before, Variable) -> After = Before ; put_assoc(Name, Before, Variable, After) ).

%! max_var_number(+Term, +Start, -Max)
%  Max is the largest of Start and each N of a '$VAR'(N) in Term.
%  ?- max_var_number(f('$VAR'(3)), 0, M), M == 3.
max_var_number(Term, Start, Max) :- must_be(acyclic, Term), foldsubterms(larger_number, Term, Start, Max).

larger_number(Term, SoFar, Max) :- nonvar(Term), Term = '$VAR'(N), integer(N), Max is max(SoFar, N).
