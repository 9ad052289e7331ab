# shellcheck shell=bash
# Shared by the scripts that build Twiddle. Messages go to stderr.

source_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_dir=${TWIDDLE_BUILD_DIR:-$source_dir/_build}

is_debian_12() {
  grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release
}

# missing_packages GROUP...: those of packages.txt that dpkg does not know to be installed.
missing_packages() {
  local group package
  while read -r group package; do
    [[ -n $package && " $* " == *" $group "* ]] || continue
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
      echo "$package"
  done <"$source_dir/build-aux/packages.txt"
}

# install_packages GROUP...
install_packages() {
  local missing as_root=()
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]})) || return 0
  if ! is_debian_12; then
    echo "This is not Debian 12, so nothing is installed for you. Should the build fail," \
      "install your system's equivalents of: ${missing[*]}" >&2
    return 0
  fi
  echo "Installing: ${missing[*]}" >&2
  if ((EUID != 0)); then
    as_root=(sudo)
    command -v sudo >/dev/null || {
      echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    }
  fi
  "${as_root[@]}" apt-get update -qq </dev/null >&2 || echo "Trying the old package lists." >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2 || return
  installed_something=true
}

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

targets=()
