#!/usr/bin/env bash
# Usage: validate.sh schema|desktop|metainfo|manual PATH
set -euo pipefail
export LC_ALL=C.UTF-8

need() {
  command -v "$1" >/dev/null || { echo "$1 is not installed" && exit 77; }
}

# Fails on any line of complaint.
silent() {
  ! grep .
}

case $1 in
schema)
  glib-compile-schemas --strict --dry-run "$2"
  ;;
desktop)
  need desktop-file-validate
  desktop-file-validate "$2" 2>&1 | silent
  ;;
metainfo)
  need appstreamcli
  # The project has no web address to state. Every other error and warning counts.
  report=$(appstreamcli validate --no-net --no-color "$2" || true)
  echo "$report"
  grep -q 'Validation' <<<"$report"
  { grep -E '^[EW]:' <<<"$report" | grep -v url-homepage-missing || true; } | silent
  ;;
manual)
  need groff
  groff -man -ww -z "$2" 2>&1 | silent
  ;;
*)
  exit 2
  ;;
esac
