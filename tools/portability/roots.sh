# Roots of Debian 13, as folders of $work. Each is kept for the next run.
# shellcheck shell=bash disable=SC2154

INSTALL="apt-get install -qq -y --no-install-recommends -o Dpkg::Use-Pty=0 >/dev/null"

# inside ROOT COMMAND: runs it in the checkout, which the root sees as /src and cannot change.
inside() {
    # shellcheck disable=SC2016 # the inner shell expands these
    unshare --mount sh -ec 'mount --bind /proc "$0/proc"; mount --rbind /dev "$0/dev"
        mount --bind -o ro . "$0/src"
        exec chroot "$0" env -i HOME=/root PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive \
            bash -c "cd /src; $1"' "$work/$1" "$2"
}

# The clean root reaches Debian as this machine does.
copy_clean_root() {
    if [ ! -d "$work/clean/src" ]; then
        rm -rf "$work/clean"
        debootstrap --variant=minbase trixie "$work/clean" >/dev/null &&
            cp /etc/apt/apt.conf.d/* "$work/clean/etc/apt/apt.conf.d" && cp /etc/hosts "$work/clean/etc" &&
            mkdir "$work/clean/src" || return
    fi
    rm -rf "${work:?}/$1"
    cp -a "$work/clean" "$work/$1" && inside "$1" "apt-get update -qq"
}

open_builder() {
    [ -d "$work/builder" ] || copy_clean_root builder || return
    inside builder "tools/deps build window package shims >/dev/null"
}
