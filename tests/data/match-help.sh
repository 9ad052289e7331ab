#!/usr/bin/env bash
# Usage: match-help.sh PROGRAM DATA_DIR
# Checks that the manual page and the completion say what the program's --help says.
set -euo pipefail
program=$1
# shellcheck source=data/twiddle.bash
source "$2/twiddle.bash"
manual=$(sed -E '/^\.SH EXAMPLES/,$d; s/\\-/-/g; s/\\f[BIR]//g' "$2/${program##*/}.1")

# completions WORD...: what the shell would offer for the last word.
completions() {
  COMP_WORDS=("$program" "$@")
  COMP_CWORD=$#
  _twiddle "$program" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  printf '%s\n' "${COMPREPLY[@]}"
}

long_options() {
  grep -oE -- '--[a-z][a-z_-]+' | sort -u
}

# Each command, or just the one empty command of a program that has none.
commands=('')
if [[ $program == *-cli ]]; then
  mapfile -t commands < <(completions '')
  diff <(sed -nE '/^\.SH COMMANDS/,/^\.SH OPTIONS/s/^\.B[IR]? ([a-z]+).*/\1/p' <<<"$manual" | sort) \
    <(printf '%s\n' "${commands[@]}" | sort)
fi

all_help=$("$program" --help)
for command in "${commands[@]}"; do
  help=$("$program" ${command:+"$command"} --help)
  all_help+=$'\n'$help
  diff <(long_options <<<"$help") <(completions ${command:+"$command"} -- | sort)

  for option in $(long_options <<<"$help"); do
    for choice in $(completions ${command:+"$command"} "$option" = ''); do
      grep -- "${option}[= ]" <<<"$help" | grep -qwF -- "$choice" ||
        { echo "$command $option has no choice $choice" && exit 1; }
    done
  done
done

echo "Options only in --help (<) or only in the manual page (>):"
diff <(long_options <<<"$all_help") <(long_options <<<"$manual")
[[ $(completions "${commands[0]}" --window ha) == $'hann\nhamming' ]]
if [[ $program == *-cli ]]; then
  [[ $(completions bench -b c) == $'cpu\ncuda\ncufft\ncopy' ]]
fi
