// Pages in the Web Platform Tests' format load this file. The runner needs only `harness_results`.
