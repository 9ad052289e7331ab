# shellcheck shell=bash
# Completes twiddle and twiddle-cli from their own --help, so that it cannot fall behind.

_twiddle_words() {
  local program=$1 command=() previous=$3
  [[ $program != *-cli || ${COMP_WORDS[1]} == -* ]] || command=("${COMP_WORDS[1]}")
  [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}

  if [[ $program == *-cli && $COMP_CWORD == 1 && $2 != -* ]]; then
    LC_ALL=C "$program" --help | sed -nE 's/^  ([a-z]+) .*/\1/p'
  elif [[ $2 == -* ]]; then
    LC_ALL=C "$program" "${command[@]}" --help-all | sed -nE 's/^  (-., )?(--[a-z_-]+).*/\2/p'
  elif [[ $previous == -* ]]; then
    LC_ALL=C "$program" "${command[@]}" --help-all |
      sed -nE "s/^  ($previous, --[a-z_-]+|(-., )?$previous)=([^ ]*\|[^ ]*).*/\3/p" | tr '|' ' '
  fi
} 2>/dev/null

_twiddle() {
  local word=${2#=}
  mapfile -t COMPREPLY < <(compgen -W "$(_twiddle_words "${1/#\~/$HOME}" "$word" "$3")" -- "$word")
}

complete -o default -F _twiddle twiddle twiddle-cli
