"""The pure core: the rules of a set-up, the step to the next moment, the log, and views."""
