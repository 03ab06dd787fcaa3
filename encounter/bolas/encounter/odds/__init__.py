"""The odds of a command, found by running its rule on dice that are not rolled.

A die is an `Unknown`: a number with every value that it may have. The rule adds and subtracts it like any other, and
runs once more only where a comparison can go both ways. The shortcuts of a `Resolution` (`step`, `chain`, `retry` and
`each_target`) say where such branches come together again. One that the rule does not allow is turned off.
Those that differ only in numbers become one. If the work passes a bound, the rule is sampled instead.
"""
