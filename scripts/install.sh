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

case "$1" in
postgres)
    echo "PostgreSQL 15 or later was not found. Installing it." >&2
    if has brew; then brew install postgresql@17
    elif has apt-get; then apt_install postgresql
    elif has dnf; then as_root dnf install -y postgresql-server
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
