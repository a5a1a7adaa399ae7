import { posix } from 'node:path';
import type { Cgroup, Facts } from '@aic/plugin-sdk';
import { isWithin } from '../../policy/real-path.ts';

/** Where a group and its parent are both at a limit, that is one fault, and the inner one names it best. */
export function innermost(groups: readonly Cgroup[]): Cgroup[] {
  return groups.filter(
    (group) => !groups.some((other) => other.path !== group.path && isWithin(other.path, group.path)),
  );
}

/** As the start of a sentence. */
export function groupName(facts: Facts, { path }: Pick<Cgroup, 'path'>): string {
  if (path === '/') return 'This container';
  return unitOf(path) ?? containerOf(facts, path) ?? `The cgroup ${path}`;
}

/** Ties a finding about a group to those about its unit or container. */
export function groupLinks(path: string): string[] {
  return [path, ...[unitOf(path) ?? [], containerId(path) ?? []].flat()];
}

export function limitFile({ folder, version }: Cgroup, v1: string, v2: string): string {
  return posix.join(folder, version === 1 ? v1 : v2);
}

function unitOf(path: string): string | undefined {
  return path.endsWith('.service') ? posix.basename(path) : undefined;
}

function containerId(path: string): string | undefined {
  return /[/-]([\da-f]{12})[\da-f]{52}(?:\.scope)?$/.exec(path)?.[1];
}

function containerOf(facts: Facts, path: string): string | undefined {
  const id = containerId(path);
  return id && `Container ${facts.docker_ps?.containers.find((container) => container.id === id)?.name ?? id}`;
}
