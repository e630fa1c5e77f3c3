"""Who may do what: the policy, tokens and sign-ins."""
