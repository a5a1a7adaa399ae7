import type { PatternRule } from '@aic/plugin-sdk';
import { nearestOrAll } from '../advice/prose.ts';

export const unknownHost: PatternRule = {
  id: 'network.unknown-host',
  pattern: [
    /(?:Could not resolve(?: host(?:name)?| proxy)?:?|unable to resolve host address|Temporary failure resolving|Failed to resolve|could not translate host name|Unknown (?:MySQL )?server host) ['‘"]?([\w.-]+)/,
    /(?:getaddrinfo (?:ENOTFOUND|EAI_AGAIN)|UnknownHostException:) ([\w.-]+)|lookup ([\w.-]+)(?: on \S+)?: no such host/,
    /^\w+: ([\w.-]+): (?:Name or service not known|Temporary failure in name resolution)/,
  ],
  explain({ first: host, text }, { command, local, machine, nearest, rename }) {
    // Maven and Gradle "could not resolve" dependencies.
    if (/Could not resolve [^hp']/.test(text) || /^(?:plugin|placeholder|project)$/.test(host)) return undefined;
    const hosts = (machine.read('/etc/hosts') ?? '')
      .split('\n')
      .flatMap((line) => line.replace(/#.*/, '').trim().split(/\s+/).slice(1));
    const aliases = [...(machine.read(`${machine.home}/.ssh/config`) ?? '').matchAll(/^Host +(.+)/gim)].flatMap(
      ([, names = '']) => names.split(' '),
    );
    const near = local
      ? nearest(host, [
          'localhost',
          ...hosts,
          ...(text.startsWith('ssh') ? aliases.filter((name) => !/[*?!]/.test(name)) : []),
        ])
      : [];
    const words = command?.args.filter(({ value }) => value.includes(host)) ?? [];
    const [word] = words.length === 1 ? words : [];
    const reason = /Temporary failure|EAI_AGAIN/.test(text)
      ? ' No DNS server answered, so the fault may be in the network rather than the name.'
      : ' The name is wrong, or this network cannot look it up in DNS.';
    // With a command for the host to run, a wrong guess would run it on the wrong one.
    const isSafe = !/^(?:ssh|scp|rsync)$/.test(command?.program ?? '') || command?.operands.length === 0;
    return {
      cause: `The ${text.includes('resolve proxy') ? "proxy's" : 'host'} name \`${host}\` could not be resolved.${nearestOrAll(near) || reason}`,
      fixes: isSafe
        ? near.map((name) => ({ command: rename(word, word?.value.replace(host, name)), why: `Use \`${name}\`.` }))
        : [],
    };
  },
  examples: {
    fires: [
      {
        command: 'curl http://locahost:80/a',
        output: 'curl: (6) Could not resolve host: locahost',
        fix: 'curl http://localhost:80/a',
      },
      { command: 'node a.js', output: 'Error: getaddrinfo EAI_AGAIN api.example.com', cause: 'No DNS server' },
    ],
    quiet: [{ command: 'mvn package', output: '[ERROR] Could not resolve dependencies for project a' }],
  },
};

export const unknownScheme: PatternRule = {
  id: 'network.unknown-scheme',
  pattern: /Protocol "(\w+)" not supported|Unsupported scheme ‘(\w+)’|[Uu]nable to find remote helper for '(\w+)'/,
  explain({ first: scheme }, { command, nearest, rename }) {
    const word = command?.args.find(({ value }) => value.startsWith(`${scheme}://`));
    const near = /^https?$/.test(scheme) ? [] : nearest(scheme, scheme.includes('s') ? ['https'] : ['http']);
    if (!word || near.length === 0) return undefined;
    return {
      cause: `\`${scheme}\` is not a known protocol.${nearestOrAll(near)}`,
      fixes: near.map((name) => ({ command: rename(word, word.value.replace(scheme, name)), why: `Use ${name}.` })),
    };
  },
  examples: {
    fires: [
      {
        command: 'curl htps://a',
        output: 'curl: (1) Protocol "htps" not supported or disabled in libcurl',
        fix: 'curl https://a',
      },
    ],
    quiet: [{ command: 'curl sftp://a', output: 'curl: (1) Protocol "sftp" not supported or disabled in libcurl' }],
  },
};
