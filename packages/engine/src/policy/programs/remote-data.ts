import { asks, blocked, type Family } from '../rule.ts';

const DESTRUCTIVE_QUERY =
  /\b(?:drop|truncate|delete\s+from|flushall|flushdb|dropDatabase|deleteMany|shutdown|del|unlink)\b/i;
const DESTRUCTIVE_VERB = /(?:^| )(?:-?destroy|delete|terminate|purge|remove|prune|rm|rb)(?:[ :-]|$)|--delete\b/;
const SHOWS_CREDENTIAL = /secret|token|credential|password|--with-decryption|^configure get/;

/** Databases, clouds and stores of secrets. */
export const remoteData: Family = {
  programs: [
    {
      names:
        'psql mysql mariadb mysqladmin sqlite3 duckdb sqlcmd clickhouse-client cqlsh mongo mongosh redis-cli valkey-cli etcdctl',
      does: 'prints its version',
      safe: [{ verbs: '--version' }],
      // The statement may come from an earlier stage or a here-document, so the whole line is searched.
      dangerous: [{ applies: (_, { scope }) => DESTRUCTIVE_QUERY.test(scope.line), does: 'deletes data' }],
      confirm: [{ does: 'talks to a database, which it can change' }],
    },
    blocked('dropdb dropuser pg_resetwal', 'deletes data'),
    asks('createdb createuser pg_dump pg_restore pg_ctl pg_isready mysqldump rabbitmqctl', 'talks to a database'),
    {
      names: 'aws gcloud gsutil az doctl heroku fly flyctl gh glab terraform tofu terragrunt pulumi cdk vagrant virsh',
      dangerous: [
        { matching: DESTRUCTIVE_VERB, does: 'deletes resources' },
        { matching: /-auto-approve/, does: 'changes or deletes resources with no plan shown' },
        { matching: SHOWS_CREDENTIAL, does: 'prints or changes credentials' },
      ],
      confirm: [{ does: "acts on a remote service, with the user's credentials" }],
    },
    asks('ansible ansible-playbook', 'runs commands on other hosts', { runs: true }),
    blocked('vault op pass sops secret-tool keyctl', 'prints secrets'),
    {
      names: 'gpg gpg2',
      dangerous: [
        {
          when: '-d --decrypt --export-secret-keys --export-secret-subkeys --delete-secret-keys',
          does: 'prints or deletes secrets',
        },
      ],
      confirm: [{ does: "uses the user's keys" }],
    },
  ],
  examples: {
    safe: `
      psql --version`,
    confirm: `
      psql -c 'select 1'
      redis-cli info
      terraform init
      aws s3 ls`,
    dangerous: `
      psql -c 'DROP TABLE users'
      echo flushall | redis-cli
      aws ec2 terminate-instances --instance-ids i-1
      gh auth token`,
    unknown: `
      psql "$DATABASE_URL"`,
  },
};
