import { asks, type Action, type Family } from '../rule.ts';

const RUNS_PROJECT: Action = { does: "runs the project's own code, or fetches packages" };
const RUNS_COMMAND: Action = { verbs: 'exec|x|dlx|run', does: 'runs another program', runs: true };
export const RESETS_DATABASE: Action = {
  matching:
    /\bdb:(?:drop|reset|purge|wipe|schema:load)|\bmigrate[ :](?:reset|fresh|refresh)|\becto\.(?:drop|reset)|--force-reset|--accept-data-loss|manage\.py (?:flush|reset_db)|\bdowngrade base/,
  does: 'empties a database',
};
const PUBLISHES: Action = { verbs: 'publish|unpublish|yank', does: 'changes a public registry, for good' };

/** Languages' package managers, build tools and compilers. */
export const development: Family = {
  programs: [
    {
      names: 'npm',
      does: 'lists packages',
      env: { npm_config_update_notifier: 'false', npm_config_logs_max: '0' },
      options: '-g --global',
      safe: [
        {
          verbs: 'ls|list|explain|why',
          flags: '-alp --all --long --json --parseable --depth= --omit= --prod',
          operands: 'text*',
        },
        { verbs: 'root|prefix|-v' },
      ],
      dangerous: [
        PUBLISHES,
        { verbs: 'prune', does: 'deletes packages' },
        { verbs: 'token', does: 'prints or changes credentials' },
      ],
      confirm: [{ ...RUNS_COMMAND, verbs: 'exec|x' }, RUNS_PROJECT],
    },
    {
      names: 'pip',
      does: 'lists packages',
      env: { PIP_DISABLE_PIP_VERSION_CHECK: '1' },
      safe: [
        {
          verbs: 'list|show|freeze|check|-V',
          flags: '-fvel --files --verbose --format= --user --local --editable --not-required',
          operands: 'text*',
        },
      ],
      confirm: [{ does: 'changes packages or talks to a registry' }],
    },
    {
      names: 'gem',
      does: 'lists packages',
      safe: [{ verbs: 'list', flags: '-l --local', operands: 'text?' }],
      confirm: [RUNS_PROJECT],
    },
    {
      names: 'go',
      does: 'describes itself',
      env: { GOTOOLCHAIN: 'local' },
      safe: [{ verbs: 'version' }, { verbs: 'env', flags: '-json', operands: 'text*' }],
      style: 'words',
      confirm: [RUNS_PROJECT],
    },
    { names: 'java javac', does: 'prints its version', safe: [{ verbs: '-version' }], confirm: [RUNS_PROJECT] },
    {
      names: 'gcc g++ cc c++ clang clang++ make gmake cmake ninja rustc',
      does: 'prints its version',
      safe: [{ verbs: '--version' }],
      confirm: [RUNS_PROJECT],
    },
    {
      names: 'yarn pnpm bun cargo poetry uv pipenv pipx pdm hatch conda mamba bundle composer dotnet mix',
      dangerous: [
        PUBLISHES,
        RESETS_DATABASE,
        { verbs: 'prune, store|cache prune, env remove', does: 'deletes packages' },
      ],
      confirm: [RUNS_COMMAND, RUNS_PROJECT],
    },
    {
      names: 'npx bunx uvx rails rake prisma alembic',
      dangerous: [RESETS_DATABASE],
      confirm: [{ ...RUNS_PROJECT, runs: true }],
    },
    asks(
      'mvn gradle sbt bazel just tsc tsx eslint prettier jest vitest mocha pytest tox ruff black mypy rustup corepack nvm pyenv rbenv asdf mise swift xcodebuild',
      RUNS_PROJECT.does,
    ),
  ],
  examples: {
    safe: `
      npm ls --depth=0
      pip3 freeze
      java -version
      gcc --version`,
    confirm: `
      npm install
      npm test
      npm run shutdown
      pip install x
      cargo build --release
      make clean`,
    dangerous: `
      npm publish
      npx rimraf dist
      bundle exec rails db:reset`,
    unknown: `
      ./gradlew test`,
  },
};
