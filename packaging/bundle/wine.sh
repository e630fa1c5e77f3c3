#!/bin/sh
# Runs build.py on a Windows Python under Wine, to make the Windows zip on Linux.
# It needs wine and micromamba, and takes a Python that has pip.
set -eu
python=$1
cd "$(dirname "$0")/../.."
for program in wine micromamba; do
    command -v $program >/dev/null || { echo "Install $program first." >&2; exit 1; }
done

work=$PWD/build/wine
export WINEPREFIX="$work/prefix" WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=" LC_ALL=C.UTF-8
export WINEPATH='C:\python;C:\python\Library\bin'
windows_python=$WINEPREFIX/drive_c/python
trap 'wineserver -k || true' EXIT

if [ ! -e "$work/ready" ]; then
    rm -rf "$work"
    mkdir -p "$work"
    wine wineboot --init
    wine winecfg -v win10
    # Python 3.12 asks WMI for the version of Windows, which Wine 8 cannot answer.
    micromamba create --quiet --yes --root-prefix "$work/mamba" --prefix "$windows_python" \
        --platform win-64 --channel conda-forge python=3.11
    # Run from Linux, micromamba adds a lib/ that hides Lib/ from Wine.
    rm -rf "$windows_python/lib"
    touch "$work/ready"
fi

# The wheels are fetched from here, where pip's settings are. It goes by this system's markers,
# so what only Windows needs is named.
"$python" -m pip download --quiet --disable-pip-version-check --dest "$work/wheels" \
    --platform win_amd64 --python-version 3.11 --only-binary :all: --constraint constraints.txt \
    ".[bundle]" setuptools colorama pefile pywin32-ctypes

# Python under Wine needs pipes or a terminal for its streams, and not files.
: | { PIP_CONFIG_FILE=nul PIP_NO_INDEX=1 PIP_FIND_LINKS=build/wine/wheels \
    wine "$windows_python/python.exe" packaging/bundle/build.py 2>&1 && touch "$work/built"; } | cat
rm "$work/built" 2>/dev/null || { echo "The zip was not built." >&2; exit 1; }
