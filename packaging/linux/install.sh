#!/bin/sh
# Installs DinaLens from the unpacked package.
#
#   ./install.sh [PREFIX]            default ~/.local; /usr/local for all users
#   ./install.sh --remove [PREFIX]
set -eu
id=io.github.dinalens.DinaLens
here=$(cd "$(dirname "$0")" && pwd)

remove=false
if [ "${1:-}" = --remove ]; then
	remove=true
	shift
fi
prefix=${1:-$HOME/.local}
case $prefix in /*) ;; *) prefix=$PWD/$prefix ;; esac
launcher=$prefix/share/applications/$id.desktop
icon=$prefix/share/icons/hicolor/512x512/apps/$id.png
mime=$prefix/share/mime/packages/$id.xml

if $remove; then
	rm -f "$prefix/bin/dinalens" "$prefix/bin/dinalens-cli" "$launcher" "$icon" "$mime"
	echo "Removed DinaLens from $prefix."
else
	install -D -m 755 "$here/dinalens" "$prefix/bin/dinalens"
	install -D -m 755 "$here/dinalens-cli" "$prefix/bin/dinalens-cli"
	install -D -m 644 "$here/icon.png" "$icon"
	install -D -m 644 "$here/mime.xml" "$mime"
	install -D -m 644 "$here/dinalens.desktop" "$launcher"
	# The full path, since a desktop session's PATH often lacks ~/.local/bin.
	printf 'Exec="%s" %%F\n' "$prefix/bin/dinalens" >>"$launcher"
	echo "Installed DinaLens. Find it in the applications menu, or run $prefix/bin/dinalens"
fi
update-mime-database "$prefix/share/mime" >/dev/null 2>&1 || true
update-desktop-database "$prefix/share/applications" >/dev/null 2>&1 || true
