% Collecting solutions in groups.

%! bagof(?Template, :Goal, -Bag)
%  Bag has Template for each solution of Goal, and is not empty. There is a Bag for each binding of
%  the other variables of Goal, except those marked as in Var^Goal.
%  ?- findall(K-Vs, bagof(V, member(K-V, [b-1, a-2, b-0]), Vs), [a-[2], b-[1, 0]]).
bagof(Template, Quantified, Bag) :-
    '$free_variables'(Template, Quantified, Goal, Witness),
    (   Witness == v
    ->  findall(Template, Goal, Found),
        Found \== [],
        Bag = Found
    ;   findall(Witness-Template, Goal, Pairs),
        '$group_by_witness'(Pairs, [First|Groups]),
        pick(Groups, First, Witness-Bag)
    ).

pick([], Group, Group).
pick([Next|Groups], First, Group) :- ( Group = First ; pick(Groups, Next, Group) ).

%! setof(?Template, :Goal, -Set)
%  As bagof/3, with each Set sorted and without duplicates.
%  ?- setof(V, K^member(K-V, [b-1, a-2, c-1]), Set), Set == [1, 2].
setof(Template, Goal, Set) :- bagof(Template, Goal, Bag), sort(Bag, Set).
