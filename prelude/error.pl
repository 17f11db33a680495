% Checking the types of arguments, and raising the standard error terms.

:- multifile(has_type/2).

%! type_error(+Type, @Culprit)
%  Raises the error that Culprit is not of Type.
%  ?- catch(type_error(list, a), error(E, _), true), E == type_error(list, a).
type_error(Type, Culprit) :- raise(type_error(Type, Culprit)).

%! domain_error(+Domain, @Culprit)
%  Raises the error that Culprit has the right type but lies outside Domain.
%  ?- catch(domain_error(even, 1), error(E, _), true), E == domain_error(even, 1).
domain_error(Domain, Culprit) :- raise(domain_error(Domain, Culprit)).

%! existence_error(+Kind, @Culprit)
%  Raises the error that there is no Kind called Culprit.
%  ?- catch(existence_error(key, a), error(E, _), true), E == existence_error(key, a).
existence_error(Kind, Culprit) :- raise(existence_error(Kind, Culprit)).

%! existence_error(+Kind, @Culprit, @Place)
%  Raises the error that there is no Kind called Culprit in Place.
%  ?- catch(existence_error(key, a, []), error(E, _), true), E == existence_error(key, a, []).
existence_error(Kind, Culprit, Place) :- raise(existence_error(Kind, Culprit, Place)).

%! permission_error(+Action, +Kind, @Culprit)
%  Raises the error that Action is not allowed on Culprit, which is a Kind.
%  ?- catch(permission_error(open, door, 1), error(E, _), true), E == permission_error(open, door, 1).
permission_error(Action, Kind, Culprit) :- raise(permission_error(Action, Kind, Culprit)).

%! instantiation_error(@Culprit)
%  Raises the error that Culprit is not bound far enough.
%  ?- catch(instantiation_error(_), error(E, _), true), E == instantiation_error.
instantiation_error(_) :- raise(instantiation_error).

%! uninstantiation_error(@Culprit)
%  Raises the error that Culprit should have been unbound.
%  ?- catch(uninstantiation_error(a), error(E, _), true), E == uninstantiation_error(a).
uninstantiation_error(Culprit) :- raise(uninstantiation_error(Culprit)).

%! resource_error(+Resource)
%  Raises the error that Resource has run out.
%  ?- catch(resource_error(fuel), error(E, _), true), E == resource_error(fuel).
resource_error(Resource) :- raise(resource_error(Resource)).

%! representation_error(+Limit)
%  Raises the error that a value is beyond Limit.
%  ?- catch(representation_error(size), error(E, _), true), E == representation_error(size).
representation_error(Limit) :- raise(representation_error(Limit)).

%! syntax_error(+Reason)
%  Raises the error that some text is malformed.
%  ?- catch(syntax_error(bad_date), error(E, _), true), E == syntax_error(bad_date).
syntax_error(Reason) :- raise(syntax_error(Reason)).

raise(Error) :- throw(error(Error, _)).

%! must_be(+Type, @Term)
%  Raises an error unless Term is of Type, such as integer, nonneg, positive_integer, boolean,
%  callable, pair, text, list, list(Type), between(Low, High) or oneof(List).
%  Clauses of error:has_type/2 add types.
%  ?- must_be(list(atom), [a]), catch(must_be(integer, a), error(E, _), true), E == type_error(integer, a).
must_be(Type, Term) :- ( is_of_type(Type, Term) -> true ; complain(Type, Term) ).

%! is_of_type(+Type, @Term)
%  Term is of Type, which is one of those of must_be/2.
%  ?- is_of_type(between(1, 3), 2), \+ is_of_type(nonneg, -1).
is_of_type(Type, Term) :-
    ( var(Type) -> instantiation_error(Type) ; has_type(Type, Term) -> true ).

added_type(Type) :- catch(clause(has_type(Type, _), _), error(permission_error(_, _, _), _), true).

built_in_type(Type) :-
    memberchk(Type,
              [ integer, nonneg, positive_integer, list, atom, boolean, callable, var, nonvar, any,
                acyclic, atomic, between(_, _), char, chars, code, codes, compound, constant,
                cyclic, float, ground, list(_), list_or_partial_list, negative_integer, number,
                oneof(_), pair, proper_list, rational, stream, string, symbol, text, type ]).

has_type(acyclic, X) :- acyclic_term(X).
has_type(any, _).
has_type(atom, X) :- atom(X).
has_type(atomic, X) :- atomic(X).
has_type(between(Low, High), X) :-
    ( integer_bounds(Low, High) -> integer(X) ; number(X) ),
    X >= Low,
    ( High == infinite -> true ; X =< High ).
has_type(boolean, X) :- ( X == true -> true ; X == false ).
has_type(callable, X) :- callable(X).
has_type(char, X) :- atom(X), atom_length(X, 1).
has_type(chars, X) :- has_type(list(char), X).
has_type(code, X) :- integer(X), X >= 0, X =< 0x10ffff.
has_type(codes, X) :- has_type(list(code), X).
has_type(compound, X) :- compound(X).
has_type(constant, X) :- atomic(X).
has_type(cyclic, X) :- cyclic_term(X).
has_type(float, X) :- float(X).
has_type(ground, X) :- ground(X).
has_type(integer, X) :- integer(X).
has_type(list, X) :- is_list(X).
has_type(list(Type), X) :- is_list(X), forall(member(Element, X), is_of_type(Type, Element)).
has_type(list_or_partial_list, X) :- list_end(X, End), ( var(End) -> true ; End == [] ).
has_type(negative_integer, X) :- integer(X), X < 0.
has_type(nonneg, X) :- integer(X), X >= 0.
has_type(nonvar, X) :- nonvar(X).
has_type(number, X) :- number(X).
has_type(oneof(Choices), X) :- ground(X), \+ \+ memberchk(X, Choices).
has_type(pair, X) :- nonvar(X), X = _-_.
has_type(positive_integer, X) :- integer(X), X > 0.
has_type(proper_list, X) :- is_list(X).
has_type(rational, X) :- integer(X).
has_type(stream, X) :- is_stream(X).
has_type(string, X) :- string(X).
has_type(symbol, X) :- atom(X).
has_type(text, X) :- ( atom(X) ; string(X) ; has_type(chars, X) ; has_type(codes, X) ), !.
has_type(type, X) :- nonvar(X), \+ \+ ( built_in_type(X) ; added_type(X) ).
has_type(var, X) :- var(X).

integer_bounds(Low, High) :- integer(Low), ( integer(High) ; High == inf ; High == infinite ), !.

% Raises the most exact error for a Term that is known not to be of the type.
complain(Type, _) :- \+ has_type(type, Type), !, existence_error(type, Type).
complain(var, Term) :- !, uninstantiation_error(Term).
complain(_, Term) :- var(Term), !, instantiation_error(Term).
complain(ground, Term) :- !, instantiation_error(Term).
complain(list, Term) :- !, complain_of_list(list, Term).
complain(proper_list, Term) :- !, complain_of_list(proper_list, Term).
complain(list_or_partial_list, Term) :- !, type_error(list, Term).
complain(list(Type), Term) :- !, complain_of_elements(Type, Term).
complain(chars, Term) :- !, complain_of_elements(char, Term).
complain(codes, Term) :- !, complain_of_elements(code, Term).
complain(cyclic, Term) :- !, domain_error(cyclic_term, Term).
complain(acyclic, Term) :- !, domain_error(acyclic_term, Term).
complain(oneof(_), Term) :- \+ ground(Term), !, instantiation_error(Term).
complain(text, Term) :- \+ ground(Term), !, instantiation_error(Term).
complain(Type, Term) :- type_error(Type, Term).

complain_of_list(Type, Term) :-
    list_end(Term, End),
    ( var(End) -> instantiation_error(Term) ; type_error(Type, Term) ).

complain_of_elements(Type, Term) :-
    ( is_list(Term) -> maplist(must_be(Type), Term) ; complain_of_list(list(Type), Term) ).

% End is what follows the last cell of List, or some cell if the list is cyclic.
% A mark is dropped at doubling distances; meeting it again shows a cycle.
list_end(List, End) :- list_end(List, List, 1, 1, End).

list_end(List, Mark, Steps, Stride, End) :-
    (   nonvar(List), List = [_|Rest], \+ same_term(Rest, Mark)
    ->  (   Steps =:= Stride
        ->  Longer is Stride * 2, list_end(Rest, Rest, 1, Longer, End)
        ;   More is Steps + 1, list_end(Rest, Mark, More, Stride, End)
        )
    ;   End = List
    ).
