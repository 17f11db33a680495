% Older names for the predicates of library(codesio). In spite of the names, they give codes.

%! with_output_to_chars(:Goal, -Codes)
%  An older name for with_output_to_codes/2.
%  ?- with_output_to_chars(write(a), `a`).
with_output_to_chars(Goal, Codes) :- with_output_to_codes(Goal, Codes).

%! format_to_chars(+Format, :Arguments, -Codes)
%  An older name for format_to_codes/3.
%  ?- format_to_chars("~w!", [a], `a!`).
format_to_chars(Format, Arguments, Codes) :- format_to_codes(Format, Arguments, Codes).

%! write_to_chars(@Term, -Codes)
%  An older name for write_to_codes/2.
%  ?- write_to_chars('A', `A`).
write_to_chars(Term, Codes) :- write_to_codes(Term, Codes).

%! atom_to_chars(+Atom, -Codes)
%  An older name for atom_codes/2.
%  ?- atom_to_chars(a, `a`).
atom_to_chars(Atom, Codes) :- atom_codes(Atom, Codes).

%! number_to_chars(+Number, -Codes)
%  An older name for number_codes/2.
%  ?- number_to_chars(12, `12`).
number_to_chars(Number, Codes) :- number_codes(Number, Codes).

%! read_from_chars(+Codes, -Term)
%  An older name for read_from_codes/2.
%  ?- read_from_chars(`f(a).`, f(a)).
read_from_chars(Codes, Term) :- read_from_codes(Codes, Term).

%! read_term_from_chars(+Codes, -Term, +Options)
%  An older name for read_term_from_codes/3.
%  ?- read_term_from_chars(`f(a).`, f(a), []).
read_term_from_chars(Codes, Term, Options) :- read_term_from_codes(Codes, Term, Options).

%! open_chars_stream(+Codes, -Stream)
%  An older name for open_codes_stream/2.
%  ?- open_chars_stream(`a`, S), get_char(S, a), close(S).
open_chars_stream(Codes, Stream) :- open_codes_stream(Codes, Stream).
