% GNU Prolog's names for global variables, which the classic program nand uses.

g_assign(Name, Value) :- nb_setval(Name, Value).
g_read(Name, Value) :- nb_getval(Name, Value).
