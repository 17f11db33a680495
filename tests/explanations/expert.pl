why(Question) :- format("I ask to learn whether ~w.~n", [Question]).
trace :- write(own), nl.
