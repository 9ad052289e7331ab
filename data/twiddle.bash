# shellcheck shell=bash
# Completes twiddle and twiddle-cli. Commands and options come from their own --help.

_twiddle_choices() {
  case $1 in
  -a | --algorithm | --algorithms) echo dft radix2 radix4 tuned ;;
  -b | --backend | --backends)
    case $2 in
    kernel) echo cuda opencl ;;
    bench) echo cpu cuda opencl fftw ipp mkl cufft copy ;;
    *) echo auto cpu cuda opencl ;;
    esac
    ;;
  --average) [[ $2 == bench ]] && echo mean max || echo mean max quiet ;;
  --channel) echo 1 2 mid side all ;;
  --colours) echo ember ocean ice grey ink ;;
  --fraction) echo 1 3 6 12 24 ;;
  --frequency-axis) echo linear log ;;
  --input) [[ $2 ]] || pactl list short sources | cut -f2 ;;
  --match) echo none loudness ;;
  --method) echo plain reassigned ;;
  --min-level | --max-level) echo auto ;;
  --page) echo analyse compare learn ;;
  --plot) echo time roofline gflops error ;;
  --scale) echo dbfs dbfs/hz ;;
  --smoothing) echo none 1/3 1/6 1/12 ;;
  --theme) echo light dark ;;
  --time-expansion) echo auto ;;
  --weighting) echo z a c ;;
  --window) echo kaiser rectangular hann hamming blackman-harris flat-top ;;
  --workload) echo transform batch spectrum redraw ;;
  esac
}

_twiddle_words() {
  local program=$1 word=$2 previous=$3 command=()
  [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
  if [[ $program == *-cli ]]; then
    command=("${COMP_WORDS[1]}")
    [[ ${command[0]} != -* ]] || command=(transform)
  fi

  if [[ $word == -* ]]; then
    "$program" "${command[@]}" --help | sed -nE 's/^  (-., )?(--[a-z_-]+).*/\2/p'
  elif [[ $program == *-cli && ($COMP_CWORD == 1 || $previous == help) ]]; then
    "$program" --help | sed -nE 's/^  ([a-z]+) .*/\1/p'
  elif [[ $previous == "${command[0]-}" && $previous == generate ]]; then
    echo sine two-tone white pink sweep
  elif [[ $previous == --lesson || ($previous == "${command[0]-}" && $previous == lesson) ]]; then
    "${program%-cli}-cli" lesson --list | sed -nE 's/^  ([a-z-]+) .*/\1/p'
  else
    _twiddle_choices "$previous" "${command[0]-}"
  fi
} 2>/dev/null

_twiddle() {
  local word=${2#=}
  mapfile -t COMPREPLY < <(compgen -W "$(_twiddle_words "${1/#\~/$HOME}" "$word" "$3")" -- "$word")
}

complete -o default -F _twiddle twiddle twiddle-cli
