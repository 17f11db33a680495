% Finding and counting subterms. The _term predicates unify; the _var predicates compare with ==.

%! sub_term(?Part, +Term)
%  Part is Term or lies within it. Enumerates from the top down and from left to right.
%  ?- findall(X, sub_term(X, f(g(a))), L), L == [f(g(a)), g(a), a].
sub_term(Term, Term).
sub_term(Part, Term) :- compound(Term), arg(_, Term, Argument), sub_term(Part, Argument).

%! sub_var(@Part, @Term)
%  Part is identical to some subterm of Term.
%  ?- sub_var(X, f(X)), \+ sub_var(X, f(_)).
sub_var(Part, Term) :- sub_term(Found, Term), Found == Part.

%! contains_term(?Part, +Term)
%  Part unifies with some subterm of Term.
%  ?- contains_term(g(_), f(g(a))).
contains_term(Part, Term) :- sub_term(Part, Term), !.

%! contains_var(@Part, @Term)
%  The first solution of sub_var/2.
%  ?- contains_var(X, f(X)).
contains_var(Part, Term) :- sub_var(Part, Term), !.

%! free_of_term(@Part, @Term)
%  Part unifies with no subterm of Term.
%  ?- free_of_term(b, f(a)).
free_of_term(Part, Term) :- \+ sub_term(Part, Term).

%! free_of_var(@Part, @Term)
%  Part is identical to no subterm of Term.
%  ?- free_of_var(_, f(_)).
free_of_var(Part, Term) :- \+ sub_var(Part, Term).

%! occurrences_of_term(@Part, @Term, ?Count)
%  Count subterms of Term unify with Part.
%  ?- occurrences_of_term(a, f(a, _, b), N), N == 2.
occurrences_of_term(Part, Term, Count) :- aggregate_all(count, sub_term(Part, Term), Count).

%! occurrences_of_var(@Part, @Term, ?Count)
%  Count subterms of Term are identical to Part.
%  ?- occurrences_of_var(X, f(X, _, X), N), N == 2.
occurrences_of_var(Part, Term, Count) :-
    aggregate_all(count, sub_var(Part, Term), Count).

%! sub_term_shared_variables(+Part, +Term, -Variables)
%  Variables are those of Part, a subterm of Term, that also occur elsewhere in Term.
%  ?- sub_term_shared_variables(g(X, Y), f(g(X, Y), Y), L), L == [Y].
sub_term_shared_variables(Part, Term, Variables) :-
    variable_counts(Part, Inside),
    variable_counts(Term, Overall),
    ord_subtract(Inside, Overall, Shared),
    pairs_keys(Shared, Variables).

variable_counts(Term, Counts) :-
    foldsubterms(note_variable, Term, Occurrences, []),
    msort(Occurrences, Sorted),
    clumped(Sorted, Counts).

note_variable(Term, [Term|Tail], Tail) :- var(Term).
