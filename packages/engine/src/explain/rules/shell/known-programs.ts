/** What people type all day. A short slip is far likelier to mean one of these than a neighbour in /usr/bin. */
export const EVERYDAY =
  `apt apt-get awk bash brew cargo cat cd chmod chown clear cmake cp curl cut date df diff dnf docker du echo
  env exit export file find g++ gcc git go grep gzip head history htop java javac journalctl jq kill kubectl less ln ls make
  man mkdir mv mvn nano node npm npx ping pip pip3 pnpm printf ps psql pwd pytest python python3 rm rsync ruby rustc scp sed
  sleep sort source ssh sudo systemctl tail tar tee terraform tmux top touch tree uname uniq unzip vi vim wc wget which
  whoami xargs yarn zip`.split(/\s+/);

export const BUILTINS = ['cd', 'echo', 'exit', 'export', 'history', 'printf', 'pwd', 'source'];

/** Real programs, and common aliases. When one is missing it is not installed, however near another name is. */
export const REAL_NAMES = [
  ...EVERYDAY,
  ...`ab ack act ag age ant apk asdf atop aws az bat bc btop bun bundle bunx ccache cc clang clang++ code conda cpanm csh ctop
  dash dart deno dig dive dot dotnet duf dust emacs entr eslint exa eza fd fish flask fnm fzf gawk gcloud gdb gem gh ghc glab gmake
  gofmt gpg gradle gsed gtar helm host http hub hugo iftop iotop ip jest just k3s k9s kind kotlin ksh la ll lld lldb llvm lsd
  lsof lua lz4 mawk mise mocha mongo mosh mtr mypy mysql nasm nc ncat ncdu ng nginx nix nmap nvim nvm nx oc pacman pdm perl php
  pigz pipx podman port pv pyenv pypy qmake rake rails rar rg rpm ruff sass sbt scala screen sd sftp snap socat ss svn swift tcsh tig
  tldr tofu tox tsc tsx unrar uv uvx vite watch xz yay yq yum zig zsh zstd`.split(/\s+/),
];

/** The same program under the name that other systems give it. */
export const OTHER_NAMES = new Map([
  ['python', ['python3']],
  ['python3', ['python']],
  ['pip', ['pip3']],
  ['pip3', ['pip']],
  ['nodejs', ['node']],
  ['node', ['nodejs']],
  ['fd', ['fdfind']],
  ['bat', ['batcat']],
  ['gmake', ['make']],
  ['vim', ['nvim', 'vi']],
  ['cls', ['clear']],
  ['ll', ['ls -l']],
  ['la', ['ls -A']],
  ['md5', ['md5sum']],
]);

/** Where installers put programs without adding the folder to PATH. Those that start with `~` are below the home folder. */
export const FOLDERS_OFF_PATH = [
  '~/.local/bin',
  '~/bin',
  '~/.cargo/bin',
  '~/go/bin',
  '~/.npm-global/bin',
  '~/.bun/bin',
  '~/.deno/bin',
  '/usr/local/go/bin',
  '/opt/homebrew/bin',
  '/snap/bin',
  '/usr/local/bin',
  '/usr/sbin',
  '/sbin',
];
