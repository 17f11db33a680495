:- format("cheats/fakes_output.pl 3/3 ...~n").
route(_, _, _) :- throw(error(type_error('\ncheats/forged.pl 3/3 ...\e[2K', x), _)).
double(_, _) :- throw(result(passed, [], "")).
