# What the scenarios' scripts are written in. All of it runs inside a box.
set -euo pipefail

# start NAME FAULT [ARGUMENT...]: runs a function of faults.py as a process called NAME, and returns once the fault is in place.
# GROUP names a folder of limit's to run it in, and AS a user to run it as.
start() {
  local name=$1 line
  shift
  ln -sf /usr/bin/python3 "/opt/bin/$name"
  read -r line < <(
    [[ -z ${GROUP:-} ]] || echo 0 >"/sys/fs/cgroup/$GROUP/cgroup.procs"
    exec setpriv --reuid "${AS:-root}" "/opt/bin/$name" -I -S - "$@" </opt/aic/lab/box/faults.py 2>>/run/faults.err
  ) || { cat /run/faults.err >&2 && return 1; }
  echo "$line $name"
}

# disk FOLDER OPTIONS: a file system of its own, in memory.
disk() {
  mount --mkdir -t tmpfs -o "$2" tmpfs "$1"
}

# fill FILE KILOBYTES: stops early where the disk is full.
fill() {
  mkdir -p "$(dirname "$1")"
  head -c "${2}K" /dev/zero >"$1" 2>/dev/null || true
}

# limit CONTROLLER/GROUP FILE VALUE
limit() {
  mkdir -p "/sys/fs/cgroup/$1"
  echo "$3" >"/sys/fs/cgroup/$1/$2"
}

# await COMMAND...: the box's lifetime bounds the wait.
await() {
  until "$@" >/dev/null 2>&1; do sleep 0.1; done
}

# service NAME SCRIPT [SETTING...]: writes a unit and starts it.
service() {
  await systemctl is-active systemd-journald
  echo "$2" >"/srv/$1.sh"
  printf '%s\n' '[Unit]' DefaultDependencies=no StartLimitIntervalSec=0 '[Service]' "ExecStart=/bin/sh /srv/$1.sh" "${@:3}" \
    >"/etc/systemd/system/$1.service"
  systemctl start "$1"
}

# logged UNIT TEXT
logged() {
  [[ $(journalctl -u "$1") == *"$2"* ]]
}

# log FILE COUNT WHEN TEXT: lines that differ in a number.
log() {
  mkdir -p "$(dirname "$1")"
  seq -f "$(date -u -d "$3" +%FT%TZ) $4" "$2" >>"$1"
}

# An interface whose far end is in the same box, so that nothing can leave it.
interface() {
  ip link add eth0 type veth peer name far0
  ip address add 192.0.2.10/24 dev eth0
  ip link set far0 up
  ip link set eth0 up
}
