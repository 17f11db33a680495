% Joins that enter film/4, person/3 and role/3 through each of their arguments.

query(directs_and_acts, ( film(Film, _, _, Person), role(Person, Film, _) )).
query(cast_of_the_fifties, ( between(1950, 1959, Year), film(Film, _, Year, _), role(_, Film, _) )).
query(films_by_director, ( person(Person, _, _), film(_, _, _, Person) )).
query(found_by_title, ( film(_, Title, _, _), film(_, Title, _, _) )).
query(neighbours, ( person(_, 1970, City), person(Other, _, City), role(Other, _, _) )).
query(costars_of_leads, ( role(_, Film, 1), role(Other, Film, _), person(Other, Born, _), Born > 1950 )).

main :-
    forall(query(Name, Goal),
           ( aggregate_all(count, Goal, Count), write(Name-Count), nl )).
