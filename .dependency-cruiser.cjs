// Each may import only from those listed before it.
const PACKAGES = ['plugin-sdk', 'engine', 'daemons', 'aic-cli', 'test-kit'];
const ENGINE_FOLDERS = [
  'config',
  'store',
  'units',
  'redact',
  'audit',
  'registry',
  'digest',
  'policy',
  'sandbox',
  'effects',
  'llm',
  'tools',
  'diagnostics',
  'monitor',
  'explain',
  'agent',
  'host',
  'testing',
];

function oneWay(parent, names) {
  return names.slice(0, -1).map((name, index) => ({
    name: `${name}-imports-downwards`,
    severity: 'error',
    from: { path: `^${parent}/${name}/` },
    to: { path: `^${parent}/(${names.slice(index + 1).join('|')})/` },
  }));
}

module.exports = {
  forbidden: [
    ...oneWay('packages', PACKAGES),
    ...oneWay('packages/engine/src', ENGINE_FOLDERS),
    {
      name: 'engine-has-no-oclif-or-terminal',
      severity: 'error',
      from: { path: '^packages/engine/' },
      to: { path: '@oclif/|@inquirer/|pi-tui|^packages/plugin-sdk/src/command' },
    },
    { name: 'no-package-imports-a-plugin', severity: 'error', from: { path: '^packages/' }, to: { path: '^plugins/' } },
    {
      name: 'plugins-import-only-the-sdk',
      severity: 'error',
      from: { path: '^plugins/([^/]+)/' },
      to: { path: '^(packages|plugins)/', pathNot: '^(packages/plugin-sdk|plugins/$1)/' },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
    { name: 'every-import-resolves', severity: 'error', from: {}, to: { couldNotResolve: true } },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'node', 'default'] },
  },
};
