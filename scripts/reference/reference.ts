// Writes docs/reference from the definitions. With --check it writes nothing, and fails if a file is out of date.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { readIfPresent } from '@aic/engine/store/private-files';
import { format, resolveConfig } from 'prettier';
import { root } from '../build/layout.ts';
import { commandSnapshot, commandsPage } from './command-pages.ts';
import { configPage } from './config-page.ts';
import { errorRulesPage, findingRulesPage, probesPage, slashCommandsPage, toolsPage } from './contribution-pages.ts';
import { loadEverything } from './load-everything.ts';

const { check } = parseArgs({ options: { check: { type: 'boolean' } } }).values;
const { commands, registry } = await loadEverything();
const files = {
  'commands.md': commandsPage(commands),
  'command-snapshot.json': commandSnapshot(commands),
  'probes.md': await probesPage(registry),
  'finding-rules.md': await findingRulesPage(registry),
  'error-rules.md': await errorRulesPage(registry),
  'tools.md': await toolsPage(registry),
  'slash-commands.md': await slashCommandsPage(registry),
  'config-keys.md': await configPage(registry),
};

const folder = join(root, 'docs/reference');
for (const [name, source] of Object.entries(files)) {
  const filepath = join(folder, name);
  const text = await format(source, { ...(await resolveConfig(filepath)), filepath });
  if (readIfPresent(filepath)?.toString() === text) continue;
  if (check) {
    console.error(`docs/reference/${name} is out of date. Run \`npm run reference\`, and review what changes.`);
    process.exitCode = 1;
  } else {
    mkdirSync(folder, { recursive: true });
    writeFileSync(filepath, text);
    console.log(`Wrote docs/reference/${name}`);
  }
}
