#!/usr/bin/env bash
# Checks what build-aux/common.sh asks of apt, which functions stand in for.
# shellcheck disable=SC2317 # common.sh calls them
set -euo pipefail
# shellcheck source=build-aux/common.sh
source "$(dirname "$0")/../../build-aux/common.sh"
source_dir=$(mktemp -d)
trap 'rm -r "$source_dir"' EXIT
cd "$source_dir"
mkdir build-aux
printf '%s\n' '# Comment' '' 'run present' 'run provided' 'run foreign' 'run old-name new-name' \
  'test unknown' 'test conflicting' 'ci unasked' >build-aux/packages.txt
printf '%s\n' 'installed amd64 present ' 'installed all other alias, provided (= 1)' \
  'installed i386 foreign ' 'config-files amd64 new-name ' >status

dpkg() { echo amd64; }
dpkg-query() { cat status; }
sudo() { "$@"; }
env() { "${@:2}"; }
apt-get() {
  case " $* " in
  ' indextargets ') cat lists ;;
  ' update '*) echo update | tee lists >>log ;;
  *' unknown '* | *' old-name '* | *' --no-remove '*'conflicting '*) return 100 ;;
  *' --simulate '*) [[ -s lists ]] ;;
  *) printf '%s\n' "${@:2}" | grep -v '^-' | tee -a log | sed 's/.*/installed amd64 & /' >>status ;;
  esac
}

: >lists
for _ in first again; do # the second time, there is nothing to update or install
  install_packages run test 2>messages
  diff log <(printf '%s\n' update foreign new-name)
  grep -F 'beside your packages: unknown conflicting.' messages
done

unset -f apt-get
PATH='' install_packages run 2>messages
grep -F docs/building.md messages
