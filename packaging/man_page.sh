#!/usr/bin/env bash
# usage: man_page.sh RINGSIDE OUT.gz
# Writes the man page from the program's own help, so that the two cannot differ.
set -euo pipefail
ringside=$1

# An option is a tagged paragraph, and its text may be on the next line.
as_troff() {
    sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e 's/…/.../g' | awk '
        /^(Usage|Examples?):/ { print ".PP"; print; next }
        /^[A-Z][A-Za-z]*:$/ || /^ *$/ || /\\-\\-help/ { next }
        /^  ringside / { print ".br"; print substr($0, 3); next }
        /^ +/ && !/^         / { sub(/^ +/, ""); print ".TP"; sub(/  +/, "\n\\\\\\&"); print "\\fB" $0; next }
        { sub(/^ +/, ""); print "\\&" $0 }' | sed '/^\\fB/s/$/\\fR/'
}

{
    echo ".TH RINGSIDE 1 \"\" \"$("$ringside" --version)\" \"User Commands\""
    printf '%s\n' '.SH NAME' 'ringside \- measure and explore multi-GPU training and serving' '.SH DESCRIPTION'
    "$ringside" --help | as_troff
    for command in $("$ringside" --help | sed -nE 's/^  ([a-z]+)  .*/\1/p'); do
        echo ".SH \"RINGSIDE ${command^^}\""
        "$ringside" "$command" --help | as_troff
    done
    printf '%s\n' '.SH SEE ALSO' 'The manual is in \fIshare/doc/ringside\fR.'
} | gzip -9n >"$2"
