# Completion for mazed and maze. All of it is read from --help, so it cannot fall behind.

# _mazed_help PROGRAM [COMMAND...]: its help, with each row on one line.
_mazed_help() { "$@" --help 2>/dev/null | sed -z 's/\n    */ /g'; }

_mazed_commands() { sed -n '/^Commands/,/^$/s/^  \([a-z][a-z-]*\) .*/\1/p' <<<"$help"; }

_mazed_mazes() { "${program%d}d" --help 2>/dev/null | sed -n 's/^Bundled: //p' | tr -d ,; }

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

# The words that may stand where no flag asks for a value.
_mazed_operands() {
    sed -n -e '/^Examples:/,/^$/d' -e 's/^  \([a-z][a-z-]*\) .*/\1/p' <<<"$help"
    grep -oE '[a-z]+(\|[a-z]+)+' <<<"$usage" | tr '|' ' '
    [[ $usage != *MAZE* ]] || _mazed_mazes
}

_mazed() {
    local program=${1/#\~/$HOME} typed=$2 previous=$3 commands=() word help usage words wanted
    # Bash makes three words of --flag=value.
    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $typed != = ]] || typed=
    help=$(_mazed_help "$program")
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ $word == -- ]]; then
            help=FILE
        elif _mazed_commands | grep -qxF -- "$word"; then
            commands+=("$word")
            help=$(_mazed_help "$program" "${commands[@]}")
        fi
    done
    usage=${help%%$'\n'*}

    local flag=$'\n'"  ${previous//[^a-z-]/} ([A-Z][^ ]*) +([^"$'\n'"]*)"
    if [[ $previous == --* && $help =~ $flag ]]; then
        wanted=${BASH_REMATCH[1]}
        words=$(_mazed_values "${BASH_REMATCH[@]:1}")
    elif [[ $typed == -* ]]; then
        words=$(sed -n 's/^  \(--[a-z-]*\).*/\1/p' <<<"$help")" --version"
    else
        wanted=$usage
        words=$(_mazed_operands)
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
    # Files would bury the few words of an empty place.
    if [[ $wanted =~ FILE|DIR|MAZE|REPLAY && ($typed || ${#COMPREPLY[@]} == 0) ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$typed")
    fi
}

complete -F _mazed mazed maze
