"""What the API and the pages share: the club behind them, the language, and the cache."""
