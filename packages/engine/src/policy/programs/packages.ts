import type { Action, Family } from '../rule.ts';

const CHANGES: Action = { does: 'changes packages or talks to a repository' };
const REMOVES = 'removes packages, and whatever depends on them';
const RPM = `-qaRilcdsv -f --query --all --file --info --list --last --requires --provides --whatprovides --whatrequires --changelog
  --scripts --configfiles --qf=format --queryformat=format`;

/** The system's package managers. */
export const packages: Family = {
  programs: [
    {
      names: 'dpkg dpkg-query',
      does: 'queries packages',
      safe: [
        {
          flags:
            '-lLsSpWCV -f= --list --listfiles --status --search --print-avail --show --showformat= --audit --verify --get-selections --print-architecture --print-foreign-architectures --compare-versions --no-pager',
          operands: 'text*',
        },
      ],
      dangerous: [{ when: '-P --purge', does: REMOVES }],
      confirm: [CHANGES],
    },
    {
      names: 'apt apt-get apt-cache apt-mark aptitude',
      does: 'queries packages',
      leading: '-s --simulate --dry-run',
      options: '-aqn --installed --upgradable --upgradeable --manual-installed --all-versions --names-only --recurse',
      safe: [
        {
          verbs: 'list|show|showpkg|search|policy|depends|rdepends|madison|pkgnames|stats|showhold|showmanual|showauto',
          operands: 'text*',
        },
        {
          verbs: 'upgrade|dist-upgrade|full-upgrade',
          flags: '-s --simulate --dry-run',
          needs: '-s --simulate --dry-run',
        },
      ],
      dangerous: [
        { verbs: 'purge|autopurge|autoremove', does: REMOVES },
        { verbs: 'remove', when: '-y --yes --purge', does: REMOVES },
      ],
      confirm: [CHANGES],
    },
    {
      names: 'rpm',
      does: 'queries packages',
      // rpm expands macros, which can run commands, in the names that it is given.
      kinds: { name: /^(?!.*\.rpm$)[\w./*+@()-]+$/, format: /^(?:[^%]|%-?\d*\{\w+(?::(?!expand)\w+)?\})*$/ },
      safe: [
        { flags: RPM, needs: '-q --query', operands: 'name*' },
        {
          flags: '-Vaf --verify --all',
          needs: '-V --verify',
          operands: 'name*',
          start: (head, rest) => [...head, '--noscripts', ...rest],
        },
      ],
      dangerous: [{ when: '-e --erase', matching: /--nodeps/, does: REMOVES }],
      confirm: [CHANGES],
    },
    {
      names: 'dnf yum microdnf',
      does: 'queries packages',
      options: '-qCv --quiet --cacheonly --installed --showduplicates',
      safe: [
        {
          verbs: 'list|info|repolist|provides|whatprovides|search|repoquery, history list|info',
          operands: 'text*',
          start: fromCache,
        },
        { verbs: 'history', start: fromCache },
      ],
      dangerous: [
        { verbs: 'autoremove', does: REMOVES },
        { verbs: 'remove|erase', when: '-y --assumeyes', does: REMOVES },
      ],
      confirm: [CHANGES],
    },
    {
      names: 'apk',
      does: 'queries packages',
      options: '-aeILRsuvW --installed --upgradable --who-owns',
      safe: [{ verbs: 'info|list|policy|version|search|stats', operands: 'text*' }],
      confirm: [CHANGES],
    },
    {
      names: 'pacman',
      does: 'queries packages',
      safe: [{ flags: '-Qcdeiklmnoqstu --query', needs: '-Q --query', operands: 'text*' }],
      dangerous: [{ when: '-R --remove', matching: /--noconfirm|^-R\w*[cd]/, does: REMOVES }],
      confirm: [CHANGES],
    },
    {
      names: 'snap flatpak',
      does: 'lists packages',
      grants: ['systemd'],
      safe: [{ verbs: 'list|services|changes|version|connections', flags: '--all --app', operands: 'text*' }],
      confirm: [{ ...CHANGES, runs: true }],
    },
    {
      names: 'brew',
      does: 'queries packages',
      env: { HOMEBREW_NO_AUTO_UPDATE: '1', HOMEBREW_NO_ANALYTICS: '1' },
      // A formula named by its path or its address is Ruby code that brew would load.
      kinds: { name: /^(?!.*\.rb$)[\w@.+-]+$/ },
      safe: [
        {
          verbs: 'list|ls|leaves|outdated|info|deps|config|--prefix, services list|info',
          flags: '-1lv --versions --formula --cask --installed --tree --json=?',
          operands: 'name*',
        },
      ],
      confirm: [CHANGES],
    },
    {
      names: 'zypper',
      does: 'queries packages',
      leading: '-nq --no-refresh --non-interactive --quiet',
      safe: [
        {
          verbs: 'search|se|info|if|repos|lr|packages|pa|list-updates|lu|locks|ll',
          flags: '-disu --details --installed-only --uri',
          operands: 'text*',
          start: ([program = '', ...head], rest) => [program, '--no-refresh', ...head, ...rest],
        },
      ],
      confirm: [CHANGES],
    },
    { names: 'softwareupdate', does: 'lists past updates', safe: [{ verbs: '--history' }], confirm: [CHANGES] },
    { names: 'port nix nix-env add-apt-repository dpkg-reconfigure', confirm: [CHANGES] },
  ],
  examples: {
    safe: `
      dpkg -l 'libssl*'
      apt list --upgradable
      rpm -qa --qf '%{NAME} %{INSTALLTIME:date}\\n'
      dnf history
      pacman -Qe`,
    confirm: `
      apt-get install -y jq
      rpm -i x.rpm
      rpm -q '%(id)'
      dnf history undo 4
      brew info ./x.rb`,
    dangerous: `
      apt-get autoremove -y
      dpkg --purge nginx`,
    unknown: `
      DEBIAN_FRONTEND=noninteractive apt-get install jq`,
  },
};

/** Without -C a query first refreshes the lists over the network. */
function fromCache([program = 'dnf', ...head]: string[], rest: string[]): string[] {
  return [program, '-C', ...head, ...rest];
}
