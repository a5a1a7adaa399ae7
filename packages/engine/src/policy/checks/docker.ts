import type { Objection } from '../rule.ts';

const FIELD =
  /^\.(?:(?:State|NetworkSettings|Mounts|HostConfig|GraphDriver|RootFS|Config\.(?:Image|Labels|User|Hostname|WorkingDir|ExposedPorts|Healthcheck|Volumes|Cmd|Entrypoint|StopSignal))(?:\.\w+)*|I[dD]|Name|Image|ImageName|Created|RestartCount|LogPath|Path|Args|Driver|Platform|Os|Architecture|Size|RepoTags|RepoDigests)$/;
const FUNCTION =
  /^(?:json|index|len|printf?|println|join|split|lower|upper|eq|ne|lt|gt|not|and|or|if|else|end|range|with|\d+|\$\w+(?:\.\w+)*|:=|-)$/;

/** Accepts an `inspect` template that cannot reach a container's environment. */
export function inspectTemplate(template: string): Objection | undefined {
  const actions = [...template.matchAll(/\{\{((?:"(?:\\.|[^"\\])*"|[^"}])*)\}\}/gs)].map(([, action = '']) => action);
  /** For each open block, whether `.` there is a part of a listed field and no longer the whole container. */
  const narrowed: boolean[] = [];
  const harmless = actions.every((action) => {
    const tokens = action
      .replace(/"(?:\\.|[^"\\])*"/gs, ' ')
      .replace(/\)(?:\.\w+)+/g, ')')
      .split(/[\s(),|]+/)
      .filter((token) => token !== '' && token !== '-');
    const [keyword = ''] = tokens;
    if (keyword === 'end') narrowed.pop();
    if (keyword === 'else') narrowed.splice(-1, 1, false);
    const fits = tokens.every(
      (token) => FUNCTION.test(token) || FIELD.test(token) || (narrowed.includes(true) && /^\.[\w.]*$/.test(token)),
    );
    if (/^(?:if|range|with)$/.test(keyword)) narrowed.push(keyword !== 'if');
    return fits;
  });
  if (harmless && actions.length > 0 && actions.length === template.split('{{').length - 1) return undefined;
  return {
    tier: 'confirm',
    reason:
      "This format could print a container's environment, which holds secrets. One such as '{{json .State}}' needs no approval.",
  };
}
