"""Where both of the zip's programs begin."""

import sys
from pathlib import Path

if Path(sys.executable).stem.lower() == "papayoo-league":
    from papayoo_cli.main import main
else:
    from papayoo_cli.launcher import main

main()
