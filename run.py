"""Start Word Arcade from a checkout. Any Python can read this file, so that an old one can say that it is old."""

import sys
from os.path import dirname, join, realpath

if __name__ == "__main__":
    if sys.version_info < (3, 15):  # noqa: UP036
        sys.exit("Word Arcade needs Python 3.15 or later, and this is Python " + sys.version.split()[0] + ".")
    sys.path.insert(0, join(dirname(realpath(__file__)), "src"))
    from wordarcade.start import main

    sys.exit(main())
