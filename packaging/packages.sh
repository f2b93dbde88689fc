# shellcheck shell=bash
# The Debian 12 packages that Ringside needs, and how to get them. Sourced by bootstrap.sh and by CI.

export build_packages=(
    g++ cmake ninja-build ccache pkg-config
    libfmt-dev libsimdjson-dev nlohmann-json3-dev libcli11-dev libhwy-dev libarchive-dev libisal-dev libfast-float-dev
    libexpat1-dev libsqlite3-dev libopenmpi-dev openmpi-bin
    qt6-base-dev qt6-charts-dev qt6-svg-dev libqt6opengl6-dev libgl-dev qt6-qpa-plugins qt6-wayland libqcustomplot-dev
    fontconfig fonts-liberation fonts-dejavu-core python3-venv
)
export test_packages=(
    libgtest-dev libgmock-dev librapidcheck-dev poppler-utils iproute2 bsdutils patchelf python3 xz-utils fonts-liberation2
    texlive-latex-base
)

install_missing() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian, so nothing is installed. The build needs the equivalents of: $*"
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing${as_root[*]:+ through sudo}: ${missing[*]}"
    "${as_root[@]}" apt-get update
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "${missing[@]}"
}
