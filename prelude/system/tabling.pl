% The part of tabling that runs the program's own predicates: the modes lattice and po.

%! '$$join_answers'(+Joins, +Values, +Table, +Index)
'$$join_answers'(Joins, Values, Table, Index) :-
    ( join_all(Joins) -> '$$set_answer'(Values, Table, Index) ),
    fail.

join_all([]).
join_all([Join|Joins]) :- join(Join), join_all(Joins).

join(lattice(Join, Old, New, Kept)) :- call(Join, Old, New, Kept).
join(po(Prefers, Old, New, Kept)) :- ( call(Prefers, Old, New) -> Kept = Old ; Kept = New ).
