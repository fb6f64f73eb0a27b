#!/bin/sh
# Install motjuste in .venv, with the dependency versions of constraints.txt.
# usage: from_source.sh [EXTRA], such as dev or training.
set -eu
cd "$(dirname "$0")/.."

constraints=installers/constraints.txt
python_versions="3.11 3.12 3.13 3.14"
torch_index_url=${MOTJUSTE_TORCH_INDEX_URL:-https://download.pytorch.org/whl/cpu}

# Print the first interpreter with a supported version, trying the default one first.
find_python() {
    for version in $python_versions; do set -- "$@" "python$version"; done
    for candidate in python3 "$@"; do
        version=$("$candidate" -c 'import sys; print("%d.%d" % sys.version_info[:2])' 2>/dev/null) ||
            continue
        case " $python_versions " in *" $version "*) echo "$candidate" && return ;; esac
    done
    echo "No supported Python on PATH: install one of the versions $python_versions." >&2
    return 1
}

# On Linux, Qt's wheels leave these libraries to the system.
# shellcheck disable=SC2086
install_qt_libraries() {
    packages="libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 fonts-dejavu-core
        libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxcb-xkb1"
    if command -v apt-get >/dev/null && ! dpkg -s $packages >/dev/null 2>&1; then
        echo "Installing Qt's system libraries."
        if [ "$(id -u)" = 0 ]; then sudo=; else sudo=sudo; fi
        $sudo apt-get update -qq
        $sudo apt-get install -y -q --no-install-recommends $packages
    fi
}

run_pip_install() {
    .venv/bin/python -m pip install --constraint "$constraints" "$@"
}

# On Linux, PyPI's torch depends on CUDA. pip's configured sources may have the CPU build (a mirror,
# a directory of wheels), so they are tried before PyTorch's index.
install_cpu_torch() {
    requirement="$(grep '^torch==' "$constraints")+cpu"
    echo "No NVIDIA GPU found: installing the CPU build of PyTorch (200 MB)."
    run_pip_install --no-deps "$requirement" 2>/dev/null ||
        run_pip_install --no-deps --index-url "$torch_index_url" --timeout 15 --retries 1 \
            "$requirement" ||
        echo "The CPU build is unavailable: installing PyPI's build, which includes CUDA (3 GB)" \
            "and also runs on the CPU. To use a mirror instead, press Ctrl+C and set" \
            "MOTJUSTE_TORCH_INDEX_URL." >&2
}

python=$(find_python)
install_qt_libraries
"$python" -m venv .venv

if [ "$(uname -s)" = Linux ]; then
    if nvidia-smi --list-gpus >/dev/null 2>&1; then
        echo "NVIDIA GPU found: installing the CUDA build of PyTorch (3 GB)."
    else
        install_cpu_torch
    fi
fi
# pip does not apply constraints to an isolated build environment.
run_pip_install --requirement installers/build-requirements.txt
run_pip_install --no-build-isolation --editable ".${1:+[$1]}"
