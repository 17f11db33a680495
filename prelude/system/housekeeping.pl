% What programs for SWI-Prolog ask of it that needs no doing here.

%! garbage_collect_atoms
%  The same as garbage_collect/0, which collects atoms too.
%  ?- garbage_collect_atoms.
garbage_collect_atoms :- garbage_collect.

%! garbage_collect_clauses
%  The same as garbage_collect/0, which collects erased clauses too.
%  ?- garbage_collect_clauses.
garbage_collect_clauses :- garbage_collect.

%! trim_stacks
%  The same as garbage_collect/0.
%  ?- trim_stacks.
trim_stacks :- garbage_collect.

%! require(+Indicators)
%  Has no effect: the library's predicates are loaded when they are called.
%  ?- require([append/3]).
require(Indicators) :- must_be(nonvar, Indicators).

%! is_dict(@Term)
%  Always fails, as there are no dicts.
%  ?- \+ is_dict(f(a)).
is_dict(_) :- fail.

%! notrace(:Goal)
%  Runs Goal once, with the tracer off.
%  ?- notrace(member(X, [1, 2])), X == 1.
notrace(Goal) :- ( tracing -> setup_call_cleanup(notrace, once(Goal), trace) ; once(Goal) ).

%! version
%  Reports the version of Hornbook on user_error.
%  ?- version.
version :- current_prolog_flag(hornbook_version, Version), format(user_error, "Hornbook ~w~n", [Version]).
