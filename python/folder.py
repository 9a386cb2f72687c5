"""Prints, for configure, the folder under a prefix in which this Python looks for packages, or would look if it were there."""
import site
import sys
import sysconfig
from pathlib import Path

prefix = Path(sys.argv[1])
searched = [folder for folder in map(Path, site.getsitepackages()) if folder.is_relative_to(prefix / "lib")]
usual = Path(sysconfig.get_path("purelib", "posix_prefix", {"base": str(prefix)}))
print((searched[0] if searched else usual).relative_to(prefix))
