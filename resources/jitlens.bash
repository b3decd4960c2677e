# Bash completion for jitlens. Commands, options, tables and charts are read from the program's own help.

# _jitlens_listed HEADING: the first word of each line under a heading of the help on standard input
_jitlens_listed() {
  sed -n "/^$1:/,/^\$/s/^  \([a-z][a-z0-9-]*\).*/\1/p"
}

_jitlens() {
  local program=${1/#\~/$HOME} current=$2 previous=$3 command=${COMP_WORDS[1]} help words=
  COMPREPLY=()
  # What follows -- is the recorded program's own command line.
  [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " == *" -- "* ]] && return

  help=$("$program" --help 2>/dev/null)
  if ((COMP_CWORD > 1)) && _jitlens_listed '[A-Za-z]*ommands' <<<"$help" | grep -qxF -- "$command"; then
    help=$("$program" "$command" --help 2>/dev/null)
  fi

  if [[ $current == -* ]]; then
    words=$(grep -oE '^ +(-[a-z], ?)?--[a-z-]+' <<<"$help" | tr , ' ')
  elif [[ $previous =~ ^--[a-z-]+$ ]]; then
    words=$(sed -n "s/^ *$previous [^{]*{\([^}]*\)}.*/\1/p" <<<"$help" | tr , ' ')
  elif ((COMP_CWORD == 1)); then
    words=$(_jitlens_listed '[A-Za-z]*ommands' <<<"$help")
    mapfile -t COMPREPLY < <(compgen -f -- "$current")
    ((${#COMPREPLY[@]} > 0)) && compopt -o filenames 2>/dev/null
  elif ((COMP_CWORD == 2)); then
    words=$(_jitlens_listed Tables <<<"$help"; _jitlens_listed Charts <<<"$help")
  fi
  mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$words" -- "$current")
}

# Where nothing is offered, the shell completes file names.
complete -o default -F _jitlens jitlens
