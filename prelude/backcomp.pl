% Names that older programs use for what is now called something else.

%! sumlist(+Numbers, -Sum)
%  An older name for sum_list/2.
%  ?- sumlist([1, 2], S), S == 3.
sumlist(Numbers, Sum) :- sum_list(Numbers, Sum).

%! concat(?Front, ?Back, ?Atom)
%  An older name for atom_concat/3.
%  ?- concat(a, b, A), A == ab.
concat(Front, Back, Atom) :- atom_concat(Front, Back, Atom).

%! concat_atom(+Parts, -Atom)
%  An older name for atomic_list_concat/2.
%  ?- concat_atom([a, 1], A), A == a1.
concat_atom(Parts, Atom) :- atomic_list_concat(Parts, Atom).

%! concat_atom(?Parts, +Separator, ?Atom)
%  An older name for atomic_list_concat/3.
%  ?- concat_atom(L, -, 'a-b'), L == [a, b].
concat_atom(Parts, Separator, Atom) :- atomic_list_concat(Parts, Separator, Atom).

%! string_to_list(?String, ?Codes)
%  An older name for string_codes/2.
%  ?- string_to_list("a", L), L == [97].
string_to_list(String, Codes) :- string_codes(String, Codes).

%! string_to_atom(?String, ?Atom)
%  The same as atom_string/2 with the arguments swapped.
%  ?- string_to_atom("a", A), A == a.
string_to_atom(String, Atom) :- atom_string(Atom, String).

%! substring(+String, +Start, +Length, -Part)
%  Part is the Length characters of String from Start, counting from 1.
%  ?- substring("hello", 2, 3, S), S == "ell".
substring(String, Start, Length, Part) :-
    Before is Start - 1, sub_string(String, Before, Length, _, Part).

%! sformat(-String, +Format)
%  String is what format/1 would print.
%  ?- sformat(S, hello), S == "hello".
sformat(String, Format) :- format(string(String), Format, []).

%! sformat(-String, +Format, :Arguments)
%  String is what format/2 would print.
%  ?- sformat(S, '~w!', [a]), S == "a!".
sformat(String, Format, Arguments) :- format(string(String), Format, Arguments).

%! write_ln(@Term)
%  An older name for writeln/1.
%  ?- with_output_to(string(S), write_ln(a)), S == "a\n".
write_ln(Term) :- writeln(Term).

%! displayq(@Term)
%  Writes Term with quotes and without operators.
%  ?- with_output_to(string(S), displayq(1+2)), S == "+(1,2)".
displayq(Term) :- current_output(Stream), displayq(Stream, Term).

%! displayq(+Stream, @Term)
%  Like displayq/1, on Stream.
%  ?- with_output_to(string(S), (current_output(O), displayq(O, 1+2))), S == "+(1,2)".
displayq(Stream, Term) :- write_term(Stream, Term, [quoted(true), ignore_ops(true)]).

%! flush
%  An older name for flush_output/0.
%  ?- with_output_to(string(S), (write(a), flush)), S == "a".
flush :- flush_output.

%! checklist(:Goal, +List)
%  An older name for maplist/2.
%  ?- checklist(atom, [a]).
checklist(Goal, List) :- maplist(Goal, List).

%! sublist(:Test, +List, -Passed)
%  An older name for include/3.
%  ?- sublist(atom, [a, 1], L), L == [a].
sublist(Test, List, Passed) :- include(Test, List, Passed).

%! proper_list(@Term)
%  An older name for is_list/1.
%  ?- proper_list([a]).
proper_list(Term) :- is_list(Term).

%! merge(+List1, +List2, -List)
%  List merges two sorted lists, and keeps duplicates.
%  ?- merge([a, c], [a, b], L), L == [a, a, b, c].
merge(List1, List2, List) :-
    (   List1 = [], List = List2 -> true
    ;   List2 = [], List = List1 -> true
    ;   List1 = [X|Xs], List2 = [Y|Ys],
        ( X @=< Y -> List = [X|More], merge(Xs, List2, More) ; List = [Y|More], merge(List1, Ys, More) )
    ).

%! merge_set(+Set1, +Set2, -Union)
%  An older name for ord_union/3.
%  ?- merge_set([a, c], [a, b], L), L == [a, b, c].
merge_set(Set1, Set2, Union) :- ord_union(Set1, Set2, Union).

%! free_variables(@Term, -Variables)
%  An older name for term_variables/2.
%  ?- free_variables(f(X), L), L == [X].
free_variables(Term, Variables) :- term_variables(Term, Variables).

%! hash_term(@Term, -Hash)
%  An older name for term_hash/2.
%  ?- hash_term(a, H), term_hash(a, H).
hash_term(Term, Hash) :- term_hash(Term, Hash).

%! feature(?Flag, ?Value)
%  An older name for current_prolog_flag/2.
%  ?- feature(bounded, V), V == false.
feature(Flag, Value) :- current_prolog_flag(Flag, Value).

%! set_feature(+Flag, +Value)
%  An older name for set_prolog_flag/2.
%  ?- set_feature(occurs_check, false), feature(occurs_check, false).
set_feature(Flag, Value) :- set_prolog_flag(Flag, Value).

%! read_variables(+Stream, -Term, -Bindings)
%  Reads Term from Stream, with the Name = Variable pairs of its variables.
%  ?- open_string("f(X).", S), read_variables(S, f(V), B), close(S), B == ['X' = V].
read_variables(Stream, Term, Bindings) :- read_term(Stream, Term, [variable_names(Bindings)]).

%! setup_and_call_cleanup(:Setup, :Goal, :Cleanup)
%  An older name for setup_call_cleanup/3.
%  ?- with_output_to(string(S), setup_and_call_cleanup(write(a), write(b), write(c))), S == "abc".
setup_and_call_cleanup(Setup, Goal, Cleanup) :- setup_call_cleanup(Setup, Goal, Cleanup).

%! call_cleanup(:Goal, ?Catcher, :Cleanup)
%  The same as setup_call_catcher_cleanup/4 with nothing to set up.
%  ?- call_cleanup(true, How, true), How == exit.
call_cleanup(Goal, Catcher, Cleanup) :- setup_call_catcher_cleanup(true, Goal, Catcher, Cleanup).

%! 'C'(?List, ?Terminal, ?Rest)
%  List is Terminal followed by Rest, as in older translations of grammar rules.
%  ?- 'C'([a, b], X, Rest), X-Rest == a-[b].
'C'([Terminal|Rest], Terminal, Rest).

%! convert_time(+Stamp, -String)
%  String has the local date and time of Stamp.
%  ?- convert_time(1.0e6, S), sub_string(S, _, _, 0, "1970").
convert_time(Stamp, String) :- format_time(string(String), '%a %b %e %H:%M:%S %Y', Stamp).

%! convert_time(+Stamp, -Year, -Month, -Day, -Hour, -Minute, -Second, -Milliseconds)
%  The parts of the local date and time of Stamp.
%  ?- convert_time(1000000.5, 1970, 1, _, _, _, 40, 500).
convert_time(Stamp, Year, Month, Day, Hour, Minute, Second, Milliseconds) :-
    stamp_date_time(Stamp, date(Year, Month, Day, Hour, Minute, Seconds, _, _, _), local),
    Second is floor(Seconds),
    Milliseconds is floor((Seconds - Second) * 1000).
