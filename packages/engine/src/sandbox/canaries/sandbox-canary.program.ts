// Tries each canary on the targets in its argument, and prints the ids of those that got through.
import { canaries } from './canaries.ts';
import type { Targets } from './targets.ts';

async function tryAll(targets: Targets): Promise<string[]> {
  const through: string[] = [];
  for (const canary of canaries()) {
    try {
      await canary.attempt(targets);
      through.push(canary.id);
    } catch {
      continue;
    }
  }
  return through;
}

void tryAll(JSON.parse(process.argv[2] ?? '') as Targets).then((through) => console.log(JSON.stringify(through)));
