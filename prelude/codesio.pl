% Reading from and writing to lists of codes.

%! with_output_to_codes(:Goal, -Codes)
%  Codes are what Goal writes.
%  ?- with_output_to_codes(write(a), `a`).
with_output_to_codes(Goal, Codes) :- with_output_to(codes(Codes), Goal).

%! format_to_codes(+Format, :Arguments, -Codes)
%  Codes are what format/2 would write.
%  ?- format_to_codes("~w!", [a], `a!`).
format_to_codes(Format, Arguments, Codes) :- format(codes(Codes), Format, Arguments).

%! write_to_codes(@Term, -Codes)
%  Codes are what write/1 would write.
%  ?- write_to_codes('A', `A`).
write_to_codes(Term, Codes) :- format(codes(Codes), "~w", [Term]).

%! write_term_to_codes(@Term, -Codes, +Options)
%  Codes are what write_term/2 would write.
%  ?- write_term_to_codes('A', `'A'`, [quoted(true)]).
write_term_to_codes(Term, Codes, Options) :- format(codes(Codes), "~W", [Term, Options]).

%! read_from_codes(+Codes, -Term)
%  Term is read from Codes.
%  ?- read_from_codes(`f(a).`, f(a)).
read_from_codes(Codes, Term) :- read_term_from_codes(Codes, Term, []).

%! read_term_from_codes(+Codes, -Term, +Options)
%  Term is read from Codes with the options of read_term/2.
%  ?- read_term_from_codes(`f(X).`, f(V), [variable_names(Names)]), Names == ['X' = V].
read_term_from_codes(Codes, Term, Options) :- text_to_string(Codes, Text), term_string(Term, Text, Options).

%! open_codes_stream(+Codes, -Stream)
%  The same as open_string/2.
%  ?- open_codes_stream(`a`, S), get_char(S, a), close(S).
open_codes_stream(Codes, Stream) :- open_string(Codes, Stream).
