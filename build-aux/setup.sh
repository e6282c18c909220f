# shellcheck shell=bash
# Set-up shared by run, test and demo. Sourced; it expects $source_dir.

# GTK depends on some session bus. Without dbus-x11, apt would bring the one that needs systemd.
build_packages=(
  adwaita-icon-theme dbus-x11 fonts-cantarell gcc gettext glib-networking graphviz itstool
  libadwaita-1-dev libarchive-dev libc6-dev libcsv-dev libglib2.0-dev-bin libgraphviz-dev libgsl-dev
  libgtk-4-dev libjson-glib-dev libnats-dev libopenblas-dev libpng-dev librsvg2-common
  libsecret-1-dev libsoup-3.0-dev libuchardet-dev libxml2-dev libxml2-utils libxxhash-dev
  libyajl-dev meson ninja-build pkg-config
)

is_debian() {
  command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

as_root() {
  if [[ $EUID -eq 0 ]]; then "$@"; else sudo "$@"; fi
}

# install_packages [PACKAGE...]: what the build needs, and these too.
install_packages() {
  local package missing=()

  is_debian || return 0

  for package in "${build_packages[@]}" "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
      missing+=("$package")
  done
  [[ ${#missing[@]} -gt 0 ]] || return 0

  echo "Installing ${missing[*]}" >&2
  as_root apt-get update -qq >&2
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2
}

# Installing a server would start it as a service, so its package is only unpacked.
unpack_server() {
  local folder=${source_dir:?}/_build-servers

  if is_debian && [[ ! -d $folder/usr/share/doc/$1 ]]; then
    mkdir -p "$folder"
    cd "$folder" || return
    apt-get download -qq "$1" || { as_root apt-get update -qq && apt-get download -qq "$1"; }
    dpkg -x "$1"_*.deb .
    rm "$1"_*.deb
  fi
}

# Debian's Alertmanager reads its templates from a fixed path, and does not start without them.
install_alertmanager_templates() {
  local path=/usr/share/prometheus/alertmanager

  if is_debian && [[ ! -f $path/default.tmpl ]]; then
    as_root install -D -m 644 -t "$path" "${source_dir:?}/_build-servers$path"/*.tmpl
  fi
}

# build FOLDER [MESON OPTION...]: quiet unless it fails, and silent on standard output.
build() {
  local folder=${source_dir:?}/$1 log
  shift

  if [[ ! -f $folder/build.ninja ]]; then
    echo "Building Plumbline in $folder" >&2
    if ! log=$(meson setup "$@" "$folder" "$source_dir" 2>&1); then
      echo "$log" >&2
      is_debian ||
        echo "Install your distribution's equivalents of these Debian packages: ${build_packages[*]}" >&2
      return 1
    fi
  fi

  if ! log=$(ninja -C "$folder" 2>&1); then
    echo "$log" >&2
    return 1
  fi
}
