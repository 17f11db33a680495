ripe(fig).
ripe(pear).
ripe(plum).
sweet(pear).
pick(X) :- ripe(X), sweet(X), !.
pick(nothing).
