#!/usr/bin/env bash
# Builds the Debian packages and the source archive into build/packages, and checks them.
# The maintainer is DEBFULLNAME and DEBEMAIL, or else the author of the last commit.
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=packaging/packages.sh
source packaging/packages.sh
build=build/release
out=build/packages

install_missing "${build_packages[@]}" git dpkg-dev file lintian appstream desktop-file-utils shared-mime-info
cmake --preset release
cmake --build "$build" --parallel "$(nproc)" --target man_page

version=$("$build/bin/ringside" --version | cut -d' ' -f2)
maintainer="${DEBFULLNAME:-$(git log -1 --format=%an)} <${DEBEMAIL:-$(git log -1 --format=%ae)}>"
printf 'ringside (%s) unstable; urgency=medium\n\n  * Built from commit %s.\n\n -- %s  %s\n' \
    "$version" "$(git log -1 --format=%h)" "$maintainer" "$(date --rfc-email --date="$(git log -1 --format=%cI)")" |
    gzip -9n >"$build/packaging/changelog.gz"

rm -rf "$out"/*.deb "$out/_CPack_Packages"
(umask 022 && cpack --config "$build/CPackConfig.cmake" -B "$out" -D CPACK_DEBIAN_PACKAGE_MAINTAINER="$maintainer")
rm -r "$out/_CPack_Packages"
git archive --prefix="ringside-$version/" --output="$out/ringside-$version.tar.gz" HEAD

desktop-file-validate "$build"/share/applications/*.desktop
appstreamcli validate --no-net "$build"/share/metainfo/*.xml
mime=$(mktemp --directory)
cp -r "$build/share/mime/packages" "$mime"
XDG_DATA_DIRS=$(dirname "$mime") update-mime-database "$mime" 2>/dev/null
grep -q ringside "$mime/globs2"
rm -r "$mime"
lintian --fail-on error,warning "$out"/*.deb
ls "$out"
