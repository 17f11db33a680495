% Shortest routes on a map with cycles, by tabling.
%
%     ?- shortest(harbour, summit, Distance, Route).
%     ?- distance(harbour, Place, Distance).

road(harbour, market, 4).
road(harbour, mill, 2).
road(mill, market, 1).
road(market, bridge, 5).
road(mill, bridge, 8).
road(mill, forest, 10).
road(bridge, forest, 2).
road(bridge, summit, 6).
road(forest, summit, 3).
road(island, lighthouse, 1).

% Roads go both ways, so without a table any search could go back and forth for ever.
link(From, To, Length) :- road(From, To, Length).
link(From, To, Length) :- road(To, From, Length).

% For each pair of places, the table keeps only the least distance.
:- table distance(_, _, min).

distance(Place, Place, 0).
distance(From, To, Distance) :-
    distance(From, Via, Before),
    link(Via, To, Length),
    Distance is Before + Length.

% The same with the route, last place first. shorter/3 picks which of two answers to keep.
:- table trip(_, _, lattice(shorter/3)).

trip(Place, Place, 0-[Place]).
trip(From, To, Distance-[To|Visited]) :-
    trip(From, Via, Trip),
    Trip = Before-Visited,
    link(Via, To, Length),
    Distance is Before + Length.

shorter(Old-OldRoute, New-NewRoute, Best) :-
    ( New < Old -> Best = New-NewRoute ; Best = Old-OldRoute ).

shortest(From, To, Distance, Route) :-
    trip(From, To, Trip),
    Trip = Distance-Backwards,
    reverse(Backwards, Route).
