import { asks, blocked, reader, type Family } from '../rule.ts';

const LSBLK = `-ADJMOPSabdfilmnprstyz -EIeowx= -T=? --all --bytes --discard --fs --json --list --nodeps --noheadings --output=
  --output-all --pairs --paths --perms --raw --scsi --sort= --topology --exclude= --include= --inverse --ascii`;
const FINDMNT = `-smkAabCcDefiJlnPRrUuvx -dNOoSt= -TM=path --fstab --mtab --kernel --all --bytes --df --first-only --invert --json
  --list --noheadings --options= --output= --pairs --pseudo --real --raw --submounts --source= --target=path
  --mountpoint=path --types= --uniq --notruncate --verify --verbose`;
const RAW_DEVICE = 'needs the raw device, which the sandbox withholds';

/** Disks, file systems and mounts. */
export const storage: Family = {
  programs: [
    reader('lsblk', 'lists disks', LSBLK, 'path*'),
    reader('findmnt', 'lists mounts', FINDMNT, 'path*'),
    reader('mountpoint', 'tests for a mount', '-dqx', 'path'),
    reader('blkid', 'lists file systems', '-l -ostLU=', 'path*'),
    reader('nfsstat', 'shows NFS activity', '-234cslmnrv -o='),
    reader('quota repquota', 'shows quotas', '-agsuv', 'text*'),
    reader('xfs_info', 'describes a file system', '', 'path'),
    {
      names: 'mount',
      does: 'lists mounts',
      safe: [{ flags: '-lv -t= --types=' }],
      confirm: [{ does: 'mounts a file system' }],
    },
    {
      names: 'swapon',
      does: 'lists swap areas',
      safe: [{ flags: '-s --summary --show=? --noheadings --raw --bytes' }],
      confirm: [{ does: 'turns swap on' }],
    },
    {
      names: 'losetup',
      does: 'lists loop devices',
      safe: [{ flags: '-alJn -O= --all --list --json' }],
      confirm: [{ does: 'changes loop devices' }],
    },
    reader('zramctl', 'lists compressed swap', '-bn --output-all'),
    {
      names: 'zpool zfs btrfs',
      dangerous: [
        { verbs: 'destroy|rollback|labelclear|create, subvolume|device delete|remove', does: 'can destroy data' },
      ],
      confirm: [{ does: RAW_DEVICE }],
    },
    {
      names: 'fdisk sfdisk gdisk sgdisk cfdisk parted',
      dangerous: [
        {
          matching: /^(?!(?:-l|--list)(?: \/dev\/\S+)*$|\/dev\/\S+ print(?: free)?$)/,
          does: 'can rewrite a partition table',
        },
      ],
      confirm: [{ does: RAW_DEVICE, blind: true }],
    },
    {
      names: 'mdadm nvme hdparm dmsetup cryptsetup',
      dangerous: [
        {
          matching: /create|zero|erase|format|sanitize|remove|--stop|--fail|write|showkeys|dump-/i,
          does: 'can destroy data or show a key',
        },
      ],
      confirm: [{ does: RAW_DEVICE, blind: true }],
    },
    asks('smartctl lvs vgs pvs lvdisplay vgdisplay pvdisplay dumpe2fs blockdev', RAW_DEVICE, { blind: true }),
    asks(
      'umount swapoff fstrim resize2fs xfs_growfs growpart lvextend lvcreate vgextend tune2fs',
      'changes disks or mounts',
      { blind: true },
    ),
    blocked(
      'mkfs newfs mke2fs mkswap wipefs blkdiscard badblocks lvremove lvreduce vgremove pvremove pvcreate fsck e2fsck xfs_repair debugfs',
      'can destroy a file system',
    ),
  ],
  examples: {
    safe: `
      lsblk -f /dev/sda
      findmnt -T /var
      mount | grep nfs
      swapon --show`,
    confirm: `
      mount -a
      fdisk -l
      smartctl -H /dev/sda`,
    dangerous: `
      mkfs.ext4 /dev/sdb1
      fdisk /dev/sda
      zfs destroy tank/data`,
    unknown: `
      blkid -g
      findmnt -F other.tab`,
  },
};
