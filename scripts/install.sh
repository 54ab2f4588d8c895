#!/bin/sh
# Installs what was found missing with the machine's package manager: `install.sh postgres`, `install.sh debian NAME...`
set -eu

has() { command -v "$1" >/dev/null 2>&1; }

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif has sudo; then
        sudo "$@"
    else
        echo "This needs root, and there is no sudo. Ask an administrator to run: $*" >&2
        exit 1
    fi
}

apt_install() {
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y "$@"
}

# The same as OLDEST_VERSION in store/programs.py.
oldest=14

# Installs nothing if the distribution's own PostgreSQL, whose version begins the argument, is too old to use.
require_version() {
    offered=${1%%[!0-9]*}
    if [ "${offered:-$oldest}" -lt $oldest ]; then
        echo "This system offers PostgreSQL $offered, and Letopis needs $oldest or later. Nothing was installed." >&2
        echo "Get it from https://www.postgresql.org/download/ or by: conda install -c conda-forge postgresql" >&2
        exit 1
    fi
}

case "$1" in
postgres)
    echo "PostgreSQL $oldest or later was not found. Installing it." >&2
    if has brew; then brew install postgresql@17
    elif has apt-get; then
        as_root apt-get update -qq
        require_version "$(LC_ALL=C apt-cache policy postgresql | sed -n 's/ *Candidate: //p')"
        apt_install postgresql
    elif has dnf; then
        require_version "$(dnf repoquery -q --latest-limit 1 --queryformat '%{version}' postgresql-server)"
        as_root dnf install -y postgresql-server
    elif has pacman; then as_root pacman -S --needed --noconfirm postgresql
    elif has zypper; then as_root zypper install -y postgresql-server
    elif has apk; then as_root apk add postgresql
    else
        echo "No known package manager. Install PostgreSQL, and put its bin folder on PATH." >&2
        exit 1
    fi
    ;;
debian)
    shift
    apt_install "$@"
    ;;
esac
