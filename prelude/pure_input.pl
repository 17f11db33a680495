% Running a grammar over a file or stream. The input is read whole before parsing starts.

%! phrase_from_file(:Grammar, +File)
%  Grammar describes the character codes of File.
%  ?- use_module(library(dcg/basics)), tmp_file_stream(text, F, O), write(O, 42), close(O), phrase_from_file(integer(N), F), delete_file(F), N == 42.
phrase_from_file(Grammar, File) :- phrase_from_file(Grammar, File, []).

%! phrase_from_file(:Grammar, +File, +Options)
%  Like phrase_from_file/2, with the Options of open/4.
%  ?- tmp_file_stream(text, F, O), write(O, 42), close(O), phrase_from_file(`42`, F, [encoding(utf8)]), delete_file(F).
phrase_from_file(Grammar, File, Options) :-
    setup_call_cleanup(open(File, read, Stream, Options), read_stream_to_codes(Stream, Codes), close(Stream)),
    phrase(Grammar, Codes).

%! phrase_from_stream(:Grammar, +Stream)
%  Grammar describes the character codes of the rest of Stream.
%  ?- use_module(library(dcg/basics)), open_string("42", S), phrase_from_stream(integer(N), S), close(S), N == 42.
phrase_from_stream(Grammar, Stream) :- read_stream_to_codes(Stream, Codes), phrase(Grammar, Codes).

%! stream_to_lazy_list(+Stream, -Codes)
%  Codes is the rest of Stream.
%  ?- open_string("ab", S), stream_to_lazy_list(S, L), L = [A|_], close(S), A == 0'a.
stream_to_lazy_list(Stream, Codes) :- read_stream_to_codes(Stream, Codes).

%! syntax_error(+Reason)//
%  Raises a syntax error that says how many characters of the input were left.
%  ?- catch(phrase(syntax_error(bad), `ab`), error(E, _), true), E == syntax_error(bad).
syntax_error(Reason, Rest, _) :- length(Rest, Left), throw(error(syntax_error(Reason), end_of_file-Left)).
