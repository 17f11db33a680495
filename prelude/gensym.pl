% Atoms made unique by a counter for each prefix.

:- dynamic(last_number/2).

%! gensym(+Prefix, -Atom)
%  Atom is Prefix followed by the next number, from 1.
%  ?- reset_gensym(node), gensym(node, A), gensym(node, B), A-B == node1-node2.
gensym(Prefix, Atom) :-
    atom_concat(Prefix, '', Key),
    ( retract(last_number(Key, Last)) -> Number is Last + 1 ; Number = 1 ),
    assertz(last_number(Key, Number)),
    atom_concat(Key, Number, Atom).

%! reset_gensym(+Prefix)
%  Starts the numbers for Prefix again.
%  ?- gensym(edge, _), reset_gensym(edge), gensym(edge, A), A == edge1.
reset_gensym(Prefix) :- atom_concat(Prefix, '', Key), retractall(last_number(Key, _)).

%! reset_gensym
%  Starts the numbers for every prefix again.
%  ?- gensym(edge, _), reset_gensym, gensym(edge, A), A == edge1.
reset_gensym :- retractall(last_number(_, _)).
