#!/bin/bash
# The first process of a box: builds a root in which nothing of the machine is writable, moves into it, and prints its own
# pid as the machine numbers it. Usage: enter.sh ROOT CHECKOUT NODE idle|systemd HIERARCHY...
set -euo pipefail
root=$1 checkout=$2 node=$3 init=$4
shift 4
read -r outer_pid _ </proc/self/stat

mount -t tmpfs -o size=64m,mode=755 root "$root"
cd "$root"
mkdir -p dev/shm etc home old opt/aic opt/bin proc run srv sys tmp usr var/log var/tmp
chmod 1777 tmp var/tmp home
for folder in bin lib lib64 sbin; do ln -s "usr/$folder" "$folder"; done
touch opt/bin/node
mount --bind -o ro /usr usr
mount --bind -o ro "$checkout" opt/aic
mount --bind -o ro "$node" opt/bin/node
cp -a /etc/alternatives /etc/ld.so.cache /etc/os-release etc/
printf 'root:x:0:0::/home/root:/bin/sh\nalice:x:1500:1500::/home/alice:/bin/sh\n' >etc/passwd
printf 'root:x:0:\nalice:x:1500:\n' >etc/group
echo 'nameserver 192.0.2.53' >etc/resolv.conf
# As in any container, there is no kernel log, so one box's faults do not show in another.
cp -a /dev/{null,zero,urandom,random,tty,fuse} dev/
ln -s /proc/self/fd dev/fd

mount -t proc proc proc
mount -t sysfs -o ro sysfs sys
if [[ $init == systemd ]]; then
  # systemd would otherwise set sysctls, which are the machine's.
  mount --bind -o ro proc/sys proc/sys
  mount -t cgroup2 cgroup2 sys/fs/cgroup
else
  mount -t tmpfs -o size=64k cgroups sys/fs/cgroup
  for controller in "$@"; do
    [[ $controller == unified ]] || mount --mkdir -t cgroup -o "$controller" cgroup "sys/fs/cgroup/$controller"
  done
fi
pivot_root . old
umount -l /old
hostname lab
ip link set lo up

if [[ $init == idle ]]; then
  echo "$outer_pid"
  sleep infinity &
  wait
fi

# Only these units exist: the stock ones would go about booting a machine.
mkdir -p /etc/systemd/system /run/log/journal
cp /opt/aic/lab/box/units/* /etc/systemd/system/
tr -d - </proc/sys/kernel/random/uuid >/etc/machine-id
printf '[Journal]\nReadKMsg=no\nAudit=\nRuntimeMaxUse=16M\n' >/etc/systemd/journald.conf
for generators in /usr/lib/systemd/system-generators /usr/lib/systemd/system; do mount -t tmpfs -o ro,size=4k none $generators; done
echo "$outer_pid"
exec env container=aic-lab setpriv --bounding-set -sys_boot,-sys_time,-sys_module,-sys_rawio,-syslog,-audit_control \
  /usr/lib/systemd/systemd --system --unit=lab.target >/dev/null 2>&1
