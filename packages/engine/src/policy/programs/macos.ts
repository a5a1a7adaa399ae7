import { asks, blocked, reader, type Family } from '../rule.ts';

/** What macOS has in place of Linux's tools. */
export const macos: Family = {
  programs: [
    reader('vm_stat', 'shows memory', '-c=', 'number?'),
    reader('memory_pressure', 'shows memory', '-Q'),
    {
      ...reader(
        'sw_vers',
        'names the system',
        '-productName -productVersion -buildVersion --productName --productVersion --buildVersion',
      ),
      style: 'words',
    },
    {
      ...reader(
        'system_profiler',
        'describes the hardware',
        '-json -xml -detailLevel= -listDataTypes -timeout=',
        'text*',
      ),
      style: 'words',
    },
    reader('ioreg', 'lists devices', '-abflrtx -cdknpw='),
    reader('nettop', 'shows traffic by process', '-cdnPx -JklLmpst='),
    reader('otool', 'describes a program', '-hlL', 'plain+'),
    reader('mdls', 'describes files', '', 'path+'),
    reader('kextstat', 'lists kernel extensions', '-kl -b='),
    { ...reader('mdfind', 'lists files', '-0 -count -name= -onlyin=path', 'any?'), style: 'words' },
    {
      names: 'mdutil',
      does: "shows Spotlight's state",
      safe: [{ flags: '-asv', needs: '-s', operands: 'path*' }],
      confirm: [{ does: "changes Spotlight's index" }],
    },
    {
      names: 'kmutil',
      does: 'lists kernel extensions',
      safe: [{ verbs: 'showloaded', flags: '--list-only' }],
      confirm: [{ does: 'changes kernel extensions' }],
    },
    {
      names: 'codesign',
      does: 'shows a signature',
      safe: [{ flags: '-dv --display --verbose=?', needs: '-d --display', operands: 'path+' }],
      confirm: [{ does: 'signs or verifies a program' }],
    },
    {
      names: 'log',
      does: 'reads the system log',
      safe: [
        {
          verbs: 'show|stream',
          flags:
            '--last= --start= --end= --predicate=any --process= --style= --level= --info --debug --source --no-pager --timeout= --color=',
        },
      ],
      dangerous: [{ verbs: 'erase', does: 'deletes logs' }],
      confirm: [{ verbs: 'config|collect', does: 'changes or copies the system log' }],
    },
    {
      names: 'launchctl',
      does: 'shows services',
      safe: [
        { verbs: 'list|print-disabled|blame|error|version', operands: 'text*' },
        { verbs: 'limit', operands: 'text?' },
      ],
      dangerous: [{ verbs: 'reboot', does: 'restarts the host' }],
      confirm: [{ does: 'changes a service or prints its environment', runs: true }],
    },
    {
      names: 'diskutil',
      does: 'describes disks',
      style: 'words',
      safe: [{ verbs: 'list|info, apfs list|listSnapshots', flags: '-plist -all', operands: 'text*' }],
      dangerous: [{ matching: /erase|delete|partition|reformat|zeroDisk|randomDisk/i, does: 'destroys a volume' }],
      confirm: [{ does: 'changes disks or mounts', blind: true }],
    },
    {
      names: 'scutil',
      does: 'shows the network configuration',
      safe: [{ verbs: '--dns|--proxy|--nwi' }, { verbs: '--get', operands: 'text' }],
      confirm: [{ does: 'changes the network configuration' }],
    },
    {
      names: 'networksetup',
      does: 'shows the network configuration',
      safe: [
        {
          verbs:
            '-listallhardwareports|-listallnetworkservices|-listnetworkserviceorder|-getinfo|-getdnsservers|-getsearchdomains|-getwebproxy|-getsecurewebproxy|-getairportnetwork|-getMTU',
          operands: 'text?',
        },
      ],
      confirm: [{ does: 'changes the network configuration' }],
    },
    {
      names: 'ipconfig',
      does: 'shows an interface',
      safe: [{ verbs: 'getifaddr|getpacket|getsummary', operands: 'text' }],
      confirm: [{ does: 'changes an interface' }],
    },
    {
      names: 'pmset',
      does: 'shows power settings',
      safe: [{ verbs: '-g', operands: 'text?' }],
      confirm: [{ does: 'changes power settings' }],
    },
    {
      names: 'csrutil fdesetup',
      does: 'shows a protection',
      safe: [{ verbs: 'status' }],
      dangerous: [{ does: "changes the system's protection" }],
    },
    {
      names: 'spctl',
      does: 'shows a protection',
      safe: [{ verbs: '--status' }],
      confirm: [{ does: 'assesses programs or changes what may run' }],
    },
    {
      names: 'tmutil',
      does: 'shows backups',
      safe: [{ verbs: 'status|listlocalsnapshots|listbackups|latestbackup|destinationinfo', operands: 'path?' }],
      dangerous: [{ matching: /^(?:delete|thin)/, does: 'deletes backups' }],
      confirm: [{ does: 'changes backups' }],
    },
    {
      names: 'pkgutil',
      does: 'queries packages',
      safe: [{ verbs: '--pkgs|--pkg-info|--files|--file-info', operands: 'text?' }],
      confirm: [{ does: 'changes package receipts' }],
    },
    {
      names: 'xcode-select',
      does: 'names the developer tools',
      safe: [{ verbs: '-p|--print-path' }],
      confirm: [{ does: 'installs or switches the developer tools' }],
    },
    {
      names: 'xattr',
      does: 'lists attributes',
      safe: [{ flags: '-lrvx', operands: 'path+' }],
      confirm: [{ does: 'changes attributes' }],
    },
    {
      names: 'plutil',
      does: 'prints a property list',
      safe: [{ verbs: '-p|-lint', operands: 'file+' }],
      confirm: [{ does: 'changes a property list' }],
    },
    asks('defaults dscl dscacheutil', 'reads or changes settings, which may hold secrets'),
    asks('open osascript caffeinate pbcopy pbpaste purge', 'acts on the desktop or runs a program', {
      runs: true,
    }),
    blocked('security nvram', 'reads the keychain or changes the firmware'),
  ],
  examples: {
    safe: `
      vm_stat 1
      sw_vers -productVersion
      log show --last 5m --style compact
      diskutil apfs list
      pmset -g therm`,
    confirm: `
      launchctl kickstart system/x
      xattr -d com.apple.quarantine app
      xcode-select --install`,
    dangerous: `
      diskutil eraseDisk APFS x disk2
      security dump-keychain`,
    unknown: `
      memory_pressure -l critical`,
  },
};
