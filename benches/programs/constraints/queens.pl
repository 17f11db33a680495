% Counts all ways to place 11 queens.

queens(N, Queens) :-
    length(Queens, N),
    domain(Queens, 1, N),
    safe(Queens),
    label_in_order(Queens).

safe([]).
safe([Queen|Queens]) :- no_attack(Queens, Queen, 1), safe(Queens).

no_attack([], _, _).
no_attack([Other|Queens], Queen, Distance) :-
    Queen #\= Other,
    Queen #\= Other + Distance,
    Queen + Distance #\= Other,
    Further is Distance + 1,
    no_attack(Queens, Queen, Further).

answer(Count) :- findall(x, queens(11, _), Solutions), length(Solutions, Count).
