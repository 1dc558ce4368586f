"""The source asks nothing of libc that musl lacks."""

import shutil
import subprocess
from pathlib import Path

import pytest

from support.paths import ROOT

FOLDERS = "base", "protocol", "engine", "server", "client"
# Only these of the system's headers, so that none of glibc's can stand in.
LIBRARIES = """archive.h archive_entry.h asm asm-generic csv.h curses.h event2 jansson.h
               jansson_config.h libtelnet.h linux ncurses.h ncurses_dll.h openssl png.h pngconf.h
               pnglibconf.h sqlite3.h term.h unctrl.h unicode utf8proc.h wslay""".split()


@pytest.mark.long
@pytest.mark.skipif(not shutil.which("musl-gcc"), reason="./dev test installs musl-gcc")
def test_every_file_compiles_against_musls_headers(tmp_path):
    triplet = subprocess.check_output(["cc", "-print-multiarch"], text=True).strip()
    flags = ["-std=c11", "-fsyntax-only", "-Werror", "-D_GNU_SOURCE", "-D_XOPEN_SOURCE=700",
             '-DMAZED_VERSION="0"', "-I."]
    for number, folder in enumerate([Path("/usr/include", triplet), Path("/usr/include")]):
        (tmp_path / str(number)).mkdir()
        flags += ["-isystem", tmp_path / str(number)]
        for name in LIBRARIES:
            if (folder / name).exists():
                (tmp_path / str(number) / name).symlink_to(folder / name)
    flags += ["-isystem", "/usr/include/postgresql"]
    sources = [file for folder in FOLDERS for file in (ROOT / folder).rglob("*.c")
               if "starters" not in file.parts]
    done = subprocess.run(["musl-gcc", *flags, *sources], cwd=ROOT, capture_output=True, text=True)
    assert len(sources) > 100 and done.returncode == 0, done.stderr
