"""The pure core: rules, the step from one moment to the next, the log, and views."""
