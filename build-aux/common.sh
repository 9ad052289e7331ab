# shellcheck shell=bash
# Shared by the scripts that build Twiddle. Messages go to stderr.

source_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_dir=${TWIDDLE_BUILD_DIR:-$source_dir/_build}
targets=()

# The names of the installed packages, and the other names that they provide.
installed_names() {
  dpkg-query -W -f '${db:Status-Status} ${Architecture} ${Package} ${Provides}\n' |
    grep -E "^installed (all|$(dpkg --print-architecture)) " | tr ' ,' '\n'
}

# missing_needs GROUP...: for each need in packages.txt that is not met, a line of its packages.
missing_needs() {
  local installed group packages
  installed=$(installed_names)
  while read -r group packages; do
    [[ " $* " == *" $group "* ]] || continue
    grep -qxF "${packages// /$'\n'}" <<<"$installed" || echo "$packages"
  done <"$source_dir/build-aux/packages.txt"
}

# Without --no-remove, the tests' pulseaudio would take a desktop's PipeWire away.
apt_install=(apt-get install -y -qq --no-install-recommends --no-remove)

can_install() {
  "${apt_install[@]}" --simulate "$@" </dev/null &>/dev/null
}

# choose_packages NEED...: the first package of each need that apt can install.
choose_packages() {
  local need package chosen=("${@%% *}")
  if ! can_install "${chosen[@]}"; then
    chosen=()
    for need; do
      for package in $need; do
        can_install "$package" && chosen+=("$package") && break
      done
    done
  fi
  ((${#chosen[@]} == 0)) || printf '%s\n' "${chosen[@]}"
}

# install_needs NEED...
install_needs() {
  local chosen as_root=()
  if ((EUID != 0)); then
    as_root=(sudo)
    command -v sudo >/dev/null || {
      echo "There is no sudo here. As root, run: apt-get install ${*%% *}"
      return 1
    }
  fi
  echo "Missing: ${*%% *}"
  "${as_root[@]}" apt-get update -qq || echo "Trying the old package lists."
  mapfile -t chosen < <(choose_packages "$@")
  ((${#chosen[@]})) || return 0
  echo "Installing: ${chosen[*]}"
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive "${apt_install[@]}" "${chosen[@]}" || return
  installed_something=true
}

# install_packages GROUP...
install_packages() {
  local needs
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "There is no apt here, so nothing is installed for you. Twiddle needs a C compiler, Meson," \
      "and the development files of GTK 4, libadwaita, GStreamer, libsndfile and a few more." \
      "docs/building.md lists them, with the commands for Fedora and Arch."
    return 0
  fi
  mapfile -t needs < <(missing_needs "$@")
  ((${#needs[@]})) || return 0
  # What apt is known to refuse must not ask for a password at every start.
  if [[ -z $(apt-get indextargets) || -n $(choose_packages "${needs[@]}") ]]; then
    install_needs "${needs[@]}" || return
    mapfile -t needs < <(missing_needs "$@")
  fi
  ((${#needs[@]} == 0)) ||
    echo "Going on without what apt lacks, or cannot install beside your packages: ${needs[*]%% *}." \
      "Meson stops if the build needs one, and a test that needs one reports a skip."
} </dev/null >&2

# build [MESON OPTION...]: configures $build_dir where needed, and builds $targets or everything.
build() {
  local last_options=$build_dir/last-options
  if [[ ! -e $build_dir/build.ninja ]]; then
    meson setup "$build_dir" "$source_dir" "$@" || return
  elif [[ $* != "$(cat "$last_options" 2>/dev/null)" || -v installed_something ]]; then
    meson setup --reconfigure "$build_dir" "$source_dir" "$@" || return
  fi
  echo "$*" >"$last_options"
  ninja -C "$build_dir" "${targets[@]}" || return
  ln -sf src/cli/twiddle-cli "$build_dir/twiddle-cli"
  [[ ! -e $build_dir/src/ui/twiddle ]] || ln -sf src/ui/twiddle "$build_dir/twiddle"
} </dev/null >&2
