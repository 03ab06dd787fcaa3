"""The D6 rules: commands, procedures and status. Each file is named for the rule that it holds."""
