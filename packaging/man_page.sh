#!/bin/sh
# Usage: man_page.sh PROGRAM TEMPLATE OUTPUT
# Puts the --help of a program and of all its commands in place of the template's @HELP@, so that
# the two cannot differ.
set -eu
program=$1

# all_help [COMMAND...]
all_help() (
    help=$("$program" "$@" --help)
    printf '%s\n' "$help"
    for command in $(printf '%s\n' "$help" | sed -n '/^Commands/,/^$/s/^  \([a-z][a-z-]*\).*/\1/p'); do
        all_help "$@" "$command"
    done
)

to_roff() {
    sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/'/\\\\(aq/g" -e 's/~/\\(ti/g' | awk '
        function end_example() { if (in_example) print ".RE"; in_example = 0 }
        /^Usage: / {
            end_example()
            sub(/^Usage: /, "")
            if (++commands == 2) print ".SH COMMANDS"
            print (commands == 1 ? ".SH SYNOPSIS\n.B " $0 "\n.SH DESCRIPTION" : ".SS " $0)
            is_new = had_text = are_examples = 0
            next
        }
        /^$/ { end_example(); is_new = had_text; had_text = 0; heading = ""; next }
        # It waits for a row, since --help is left out of the commands and may be the only one.
        is_new && /^[A-Z][^.]*:$/ { heading = substr($0, 1, length($0) - 1); had_text = 1; next }
        commands > 1 && /^  \\-\\-help/ { next }
        heading {
            print (commands == 1 ? ".SS " heading : ".PP\n\\fI" heading "\\fR")
            are_examples = heading == "Examples"
            heading = ""
            is_new = 0
        }
        /^   / { sub(/^ +/, "") }
        match($0, /^  \\-\\-[a-z\\-]+(, [a-z\\-]+| [A-Z][^ ]*)?/) ||
        (!are_examples && match($0, /^  [^ ]+( [^ ]+)*/)) {
            print ".TP\n.B " substr($0, 3, RLENGTH - 2)
            $0 = substr($0, RLENGTH + 1)
            sub(/^ +/, "")
        }
        /^  / { print (in_example++ ? ".br" : ".RS 4") "\n\\&" substr($0, 3); had_text = 1; next }
        { end_example(); print (is_new ? ".PP\n" : "") "\\&" $0; is_new = 0; had_text = 1 }
        END { end_example() }'
}

help=$(all_help)
version=$("$program" --version)
{
    sed -e '/@HELP@/,$d' -e "s/@VERSION@/$version/" "$2"
    printf '%s\n' "$help" | to_roff
    sed -e '1,/@HELP@/d' "$2"
} >"$3"
