# Bash completion for mm and mmplay. Commands, options and limits come from their own help.
# shellcheck shell=bash

# The first word of each indented line of some help, and the second if the first ends in a comma.
_mm_listed() {
    "$@" 2>/dev/null | awk '/^  [-a-z]/ && $1 != "mm" { if (sub(/,$/, "", $1)) print $2; print $1 }'
}

_mm_words() {
    mapfile -t COMPREPLY < <(compgen -W "$1" -- "$2")
}

# _mm_files PREFIX PATTERN: folders, and the files whose names match.
_mm_files() {
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -d -- "$1"; compgen -f -- "$1" | grep -iE "$2")
}

_mm() {
    local current=$2 previous=$3 command=("${1/#\~/$HOME}") names='\.mmb$'
    if [ "${1##*/}" = mm ]; then
        if [ "$COMP_CWORD" -eq 1 ]; then
            _mm_words "$(_mm_listed "${command[@]}" --help) help --help --version" "$current"
            return
        elif [ "${COMP_WORDS[1]}" = help ]; then
            _mm_words "$(_mm_listed "${command[@]}" --help) limits" "$current"
            return
        fi
        command+=("${COMP_WORDS[1]}")
        case ${COMP_WORDS[1]} in
        import) names='\.(bvh|urdf|glb|gltf|fbx|dae)$' ;;
        test) names='\.(mmb?|golden)$' ;;
        *) names='\.mmb?$' ;;
        esac
    fi

    if [ "$previous" = --limit ]; then
        compopt -o nospace 2>/dev/null
        _mm_words "$(_mm_listed "${command[0]}" help limits | sed 's/$/=/')" "$current"
    elif [[ $previous =~ ^(-o|--output|--input|--record)$ ]]; then
        _mm_files "$current" .
    elif [[ $current == -* ]]; then
        _mm_words "$(_mm_listed "${command[@]}" --help)" "$current"
    else
        _mm_files "$current" "$names"
    fi
}

complete -F _mm mm mmplay
