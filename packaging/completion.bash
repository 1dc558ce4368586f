# Completion for mazed and maze. All of it is read from --help, so it cannot fall behind.

# _mazed_rows FIRST LAST: the words that begin the rows of the help from one heading to another.
_mazed_rows() { sed -n "/^$1/,/^$2/s/^  \([a-z][a-z]*\) .*/\1/p" <<<"$help"; }

_mazed_mazes() { "${program%d}d" --help 2>/dev/null | sed -n 's/^Bundled mazes: //p' | tr -d ,; }

# _mazed_values ARGUMENT TEXT: what a flag may be set to, as far as its help says.
_mazed_values() {
    local list=${2##*: }
    list=${list% (*}
    if [[ $1 == BOOL ]]; then
        echo true false
    elif [[ $1 == MAZE ]]; then
        _mazed_mazes
    elif [[ $list =~ ^[a-z]+(, [a-z]+)*,?\ or\ [a-z]+$ ]]; then
        sed -e 's/,//g' -e 's/ or / /' <<<"$list"
    fi
}

_mazed() {
    local program=${1/#\~/$HOME} typed=$2 previous=$3 commands=() word help words takes_file=
    help=$("$program" --help 2>/dev/null)
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ $word == -- ]]; then
            return
        elif _mazed_rows Commands '$' | grep -qxF -- "$word"; then
            commands+=("$word")
            help=$("$program" "${commands[@]}" --help 2>/dev/null)
        fi
    done

    local flag=$'\n'"  ${previous//[^a-z-]/} ([A-Z][^ ]*) +([^"$'\n'"]*)"
    if [[ $previous == --* && $help =~ $flag ]]; then
        [[ ${BASH_REMATCH[1]} != @(FILE*|DIR|MAZE) ]] || takes_file=yes
        words=$(_mazed_values "${BASH_REMATCH[@]:1}")
    elif [[ $typed == -* ]]; then
        words=$(sed -n 's/^  \(--[a-z-]*\).*/\1/p' <<<"$help")" --version"
    else
        words=$(_mazed_rows Usage '\(Flags\|Example\)')
        [[ ${help%%$'\n'*} != *MAZE* ]] || words+=" $(_mazed_mazes)" takes_file=yes
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
    if [[ $takes_file ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$typed")
    fi
}

complete -o default -F _mazed mazed maze
