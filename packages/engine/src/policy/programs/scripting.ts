import type { Call } from '../call.ts';
import { readsContent } from '../checks/reads.ts';
import { operandsOf } from '../checks/targets.ts';
import type { Family, Objection } from '../rule.ts';
import { scanAwk } from '../scripts/awk.ts';
import { scanJq } from '../scripts/jq.ts';
import { scanSed } from '../scripts/sed.ts';

const JQ = `-cnesrjaRCMS --compact-output --null-input --exit-status --slurp --raw-output --raw-output0 --join-output
  --ascii-output --raw-input --color-output --monochrome-output --sort-keys --tab --indent= --seq --stream --unbuffered
  --arg=text,any --argjson=text,any --slurpfile=text,file --rawfile=text,file`;

/** Text tools with a language of their own, whose programs are scanned. */
export const scripting: Family = {
  programs: [
    {
      names: 'awk gawk mawk nawk',
      does: 'only reads and prints',
      style: 'posix',
      kinds: { script: scanAwk, input: awkInput, variable: /^(?!ARG[CV])\w+=/ },
      safe: [
        { flags: '-F=any -v=variable --field-separator=any --assign=variable --posix', operands: 'script input*' },
      ],
      instead: 'Give the program as an argument, with -F and -v at most.',
    },
    {
      names: 'sed gsed',
      does: 'only reads and prints',
      options: '-nErsuz --quiet --silent --regexp-extended --separate --unbuffered --null-data --posix --sandbox',
      kinds: { script: scanSed },
      safe: [
        {
          flags: '-e=script --expression=script',
          needs: '-e --expression',
          operands: 'file*',
          check: scriptComesFirst,
        },
        { operands: 'script file*' },
      ],
      confirm: [
        {
          when: '-iI --in-place',
          does: 'rewrites files',
          grants: ['workspace-write'],
          writes: editedFiles,
          runs: true,
        },
      ],
      instead: 'Give the script as an argument, such as sed -n 1,50p FILE.',
    },
    {
      names: 'jq gojq',
      does: 'only reads and prints',
      kinds: { script: scanJq },
      safe: [{ flags: JQ, operands: 'script? file*' }],
      instead: 'Give the filter as an argument.',
    },
    {
      names: 'yq',
      does: 'only reads and prints',
      // Two programs have this name, with different languages: only paths, and a few functions of both, are accepted.
      kinds: { script: yqPath },
      options: '-rPCMNy -opI= --output-format= --input-format= --no-colors --prettyPrint',
      safe: [{ verbs: 'e|eval', operands: 'script file*' }, { operands: 'script file*' }],
      confirm: [
        { when: '-i --inplace --in-place', does: 'rewrites files', grants: ['workspace-write'], writes: editedFiles },
      ],
    },
  ],
  examples: {
    safe: `
      awk '{print $1}' access.log
      awk -F'[ :]' '$3 > 5 && /a|b/ {n++} END {print n / NR, (n > 1)}' x
      awk '/Caused by/ {getline; print}' app.log
      sed -n '1,50p' x
      sed -e ':a;N;$!ba' -e 's/\\n/, /g' x
      sed 's/we/were/;y/ab/ew/' x
      jq -r '.env | {env: .a, "import": "env"}' x.json
      yq '.spec.containers[0].image' pod.yaml`,
    confirm: `
      sed -i 's/a/b/' x
      yq -i '.a = 1' x.yaml`,
    dangerous: `
      awk 1 /etc/shadow
      awk '{print}' -F /etc/shadow
      awk 'BEGIN {system("rm -rf x")}'
      sed -i d /etc/passwd
      jq -n --rawfile k .env '$k'`,
    unknown: `
      awk '{print $1 > "x"}'
      awk '{if (1) /"/; system("id"); /"/}'
      awk '/[\\]/"]/; {system("id")} #"'
      awk 'BEGIN {x = 1system("id")}'
      awk -f x.awk
      sed 's/a/b/ w x'
      sed ':a w x'
      sed 'w x' -e p
      jq -n '"\\("\\($ ENV)")"'
      yq 'load("x")' y.yaml`,
  },
};

function awkInput(value: string, call: Call): Objection | undefined {
  if (/^\/inet[46]?\//.test(value)) return { tier: 'unknown', reason: `awk would connect to ${value}. Name a file.` };
  return readsContent(value, call);
}

/** BSD sed stops looking for options at the first operand, and takes that as the script. */
function scriptComesFirst({ args, operands: [first] }: Call): Objection | undefined {
  const script = args.findIndex((word) => /^-[a-z]*e|^--expression/i.test(word));
  return first !== undefined && args.indexOf(first) < script
    ? { tier: 'unknown', reason: 'Put -e and its script before the files.' }
    : undefined;
}

function editedFiles(args: string[]): string[] {
  const files = operandsOf(args.filter((word, index) => word !== '' && args[index - 1] !== '-e'));
  return args.includes('-e') ? files : files.slice(1);
}

function yqPath(expression: string, call: Call): Objection | undefined {
  const rest = expression.replace(/"[^"\\]*"|\.[\w-]+|\b(?:keys|length|select|has|and|or|not)\b/g, '');
  if (!/^[\d\s.[\]|(),=!]*$/.test(rest))
    return { tier: 'unknown', reason: 'Only paths and select are listed for yq. Use yq -o json . FILE | jq.' };
  // Alone, the expression is taken as a file if there is one of that name.
  return call.operands.length === 1 ? readsContent(expression, call) : undefined;
}
