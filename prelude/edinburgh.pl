% Predicates of DEC-10 Prolog that textbooks use.

%! display(@Term)
%  Writes Term without operators or list notation.
%  ?- with_output_to(string(S), display(1+2)), S == "+(1,2)".
display(Term) :- current_output(Stream), display(Stream, Term).

%! display(+Stream, @Term)
%  Like display/1, on Stream.
%  ?- with_output_to(string(S), (current_output(O), display(O, 1+2))), S == "+(1,2)".
display(Stream, Term) :-
    write_term(Stream, Term, [quoted(true), ignore_ops(true), no_lists(true)]).

%! unknown(-Old, +New)
%  Gets and sets what a call to an undefined predicate does: trace (an error) or fail.
%  ?- unknown(Old, Old), Old == trace.
unknown(Old, New) :-
    current_prolog_flag(unknown, Was),
    ( Was == error -> Old = trace ; Old = Was ),
    ( New == trace -> set_prolog_flag(unknown, error) ; set_prolog_flag(unknown, New) ).
