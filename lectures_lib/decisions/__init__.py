"""From a belief to an action: expected utility, the value of information, and lotteries.

Read in the book's order: decision, utility, rules, sensitivity, follow_up, lotteries, choices.
The other modules supply the steps that `Decision` names, and print its tables.
"""
