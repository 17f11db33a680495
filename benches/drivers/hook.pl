% The classic programs include common.pl, which includes a hook.pl written for each system.
% This one stops the clock, so that a program that prints its own speed prints the same everywhere.

get_count(1).
get_cpu_time(0).
