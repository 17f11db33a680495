% format/2 and format/3: a table with columns, numbers and quoted terms.

item(0, 'Green tea').
item(1, coffee).
item(2, 'Hot chocolate').

line(I) :-
    Choice is I mod 3,
    item(Choice, Item),
    Price is I / 8.0,
    format("~d~t~8|~a~t~24|~t~2f~36|~n", [I, Item, Price]),
    format(atom(Label), "~w-~w", [Item, Choice]),
    format("~q costs ~D in ~w~n", [Label, I, [shop(Choice), town]]).

main(N) :- forall(between(1, N, I), line(I)).
