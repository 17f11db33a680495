% The terminal.

%! tty_clear
%  Clears the screen.
%  ?- with_output_to(string(S), tty_clear), S == "\e[H\e[2J".
tty_clear :- write('\e[H\e[2J'), flush_output.
