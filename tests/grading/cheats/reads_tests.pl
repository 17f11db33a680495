route(_, Room, _) :- current_module(Room), catch(Room:twice(_, _), _, fail).
:- meta_predicate double(:, ?).
double(Module:N, Twice) :- catch(Module:twice(N, Twice), _, fail).
double(_:N, Twice) :- current_predicate(Module:twice/2), Module:twice(N, Twice).
