import { generateKeyPairSync } from 'node:crypto';
import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { scratchHome } from '@aic/test-kit/scratch-home';
import { expect } from 'chai';
import { FINE_GRAINED_GITHUB_TOKEN, VENDOR_TOKENS } from './sample-secrets.ts';

describe('redacting secrets', () => {
  const { redactor } = scratchEngine();

  for (const [kind, token] of Object.entries(VENDOR_TOKENS)) {
    it(`destroys ${kind}, wherever it stands`, () => {
      for (const [before, after] of [
        ['', ''],
        ['use ', ' now'],
        ['"a\\n', '"'],
        ['?x%3D', '&y'],
        ['(', ')'],
        ['키는', '입니다'],
      ]) {
        expect(redactor.redact(before + token + after)).to.equal(`${before}[REDACTED:${kind}]${after}`);
      }
    });
  }

  it('sees through escapes inside a token', () => {
    const token = FINE_GRAINED_GITHUB_TOKEN;
    expect(redactor.redact(`\x1b[31m${token.slice(0, 9)}\x1b[0m${token.slice(9)}`)).to.equal('[REDACTED:github_token]');
  });

  // «…» marks what must go. All the rest must stay.
  const cases = [
    'DB_PASSWORD=«hunter2» ./migrate',
    'export PGPASSWORD="«two words»"; psql',
    'MYSQL_PWD=«abc»',
    'DB_PASSWORD_REPLICA=«hunter22»',
    'AWS_SECRET_ACCESS_KEY=«wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY»',
    'aws_secret_access_key = «wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY»',
    'SECRET_KEY_BASE=«0a1b2c3d4e5f»',
    'MAILGUN_KEY=«3ax6xnjp29jd6fds4gc373sgvjxteol0»',
    'password=«p@ss&word!» user=bob',
    'password=«$ecr3t»',
    'token=«abcdefgh» user=bob',
    'Server=db;Pwd=«pass»;Database=app',
    'GET /x?access_token=«abc123»&page=2 HTTP/1.1',
    'https://b.example/o?X-Amz-Signature=«0a1b2c3d4e5f6a7b»&x=1',
    'deploy --password «hunter2» --verbose',
    'deploy --api-key=«abcdef» --token «abc123def»',
    "args: ['--password', '«hunter2»']",
    'java -Dspring.datasource.password=«hunter2» -jar app.jar',
    '{"user":"bob","password":"«a \\" b»","port":5}',
    '{"clientSecret": "«abc»", "token": "«letters»"}',
    '{"password": «123456», "a": 1}',
    '"{\\"password\\":\\"«hunter2»\\",\\"a\\":1}"',
    '"line\\npassword=«hunter2»"',
    "{'api_key': '«abc»'}",
    "'password' => '«abc»',",
    '{"name":"DB_PASSWORD","value":"«abc»"}',
    '{"auth":"«Ym9iOmh1bnRlcjI=»"}',
    '  password: «correct horse battery» # rotate',
    '  secret: «swordfish»',
    "password: '«it''s»'",
    'login failed, password: «hunter2» user: bob',
    'password: |\n  «first line»\n  «second»\nport: 5',
    '- name: DB_PASSWORD\n  value: «abc»\n- name: PORT\n  value: "5"',
    '<password>«hunter2»</password>',
    '//registry.example/:_authToken=«abc-def»',
    'password="«cut off',
    'Authorization: Basic «Ym9iOmh1bnRlcjI=»',
    '> authorization: «abc123»',
    "curl -H 'Authorization: Bearer «abc»' -v",
    'Proxy-Authorization: Digest «username=bob, response=abc»',
    '{"Authorization":["token «abc»"]}',
    'Authorization: «SSWS 00abcDEF» failed',
    'curl -H "Authorization: «GenieKey eb24-faa2»" -v',
    'Authorization: «AWS id:c2ln=»',
    'Authorization: «Signature keyId=a, signature=b»',
    'authorization: «abc123» was refused',
    'map[Accept:[*/*] Authorization:[Bearer «abc»] X-Api-Key:[«abcdef»]]',
    'export GH_PAT=«0a1b2c3d4e» DB_PW=«hunter22»',
    'psk=«hunter22» JSESSIONID=«0A1B2C3D4E5F»',
    'API_TOKEN ?= «abcdef»',
    '3 | const password: string = "«hunter2»";',
    `let api_key: &'static str = "«abcdef»";`,
    'jdbc:oracle:thin:scott/«tiger»@db:1521:app',
    'user%5Bpassword%5D=«hunter2»&a=1',
    '<Password><![CDATA[«hunter2»]]></Password>',
    '<wsse:Password Type="text">«hunter2»</wsse:Password>',
    "curl -b '«sid=abc»' -v",
    'bindpw «hunter2»',
    '  ~ password = "«old»" -> "«new»"',
    'AWS Secret Access Key [None]: «wJalrXUtnFEMI/K7MDENG»',
    'Unseal Key 1: «4jYbl2CBIv6SpkKj6Hos9iD32k5RfGkLzlosrrq»',
    'Incorrect API key provided: «0a1b2c3d4e5f6a7b».',
    'login password: «hunter2» user = "bob"',
    '> authorization: «swordfish» was refused',
    'X-Api-Key: «abcdef»',
    'Cookie: «sid=abc; theme=dark»',
    '< Set-Cookie: «sid=abc; Path=/»',
    'sent Bearer «abcdef123456789» twice',
    'postgres://app:«p@ss:w0rd»@db.example.com:5432/app',
    'redis://:«hunter2»@cache:6379',
    'amqp://app:«a/b#c»@broker/vhost',
    'dsn app:«hunter2»@tcp(db:3306)/app',
    'mysql -u root -p«hunter2» app',
    'curl -sS -u bob:«hunter2» https://example.com',
    'sshpass -p «hunter2» ssh host',
    'docker login -u bob -p «hunter2»',
    'redis-cli -h cache -a «hunter2» ping',
    "CREATE USER bob IDENTIFIED BY '«hunter2»';",
    'set -gx API_TOKEN «hunter2»',
    'setenv DB_PASSWORD "«hunter 2»"',
    'Step 3/9 : ENV NPM_TOKEN «hunter2»',
    'GET /f?X-Amz-Signature=«0123456789abcdef0123»&x=1',
    'password\t«hunter22»',
    'Key      Value\n---      -----\ntoken    «a1b2c3d4e5»\nttl      10h',
    '| DB_PASSWORD | «hunter22» |',
    ' api_key │ «a1b2c3d4e5»',
    "define( 'DB_PASSWORD', '«swordfish»' );",
    'props.setProperty("password", "«two words»");',
    "[('user', 'bob'), ('password', '«hunter22»')]",
    '<add key="ApiKey" value="«abc»" />',
    'Your password is «hunter22».',
    'A temporary password is generated for root@localhost: «k;e9>Aq»',
    'keytool -list -storepass «changeme»',
    'ldapsearch -D cn=admin -w «hunter2» uid=bob',
    'sqlcmd -S db -U sa -P "«hunter 2»"',
    'sqlplus -s scott/«tiger»@db',
    'unzip -P «hunter2» a.zip',
    'smbclient //host/share -U bob%«hunter2»',
    'htpasswd -bc users bob «hunter2»',
    'echo «hunter2» | docker login -u bob --password-stdin',
    'echo "root:«hunter2»" | chpasswd',
    'vault login «s.abcdef»',
    'gh secret set DEPLOY --body «hunter2»',
    'kubectl create secret generic db --from-literal=a=«one» --from-literal b="«t w o»"',
    'npm config set //registry.example/:_authToken «abc-def»',
    'aic config set llm.providers.a.api_key «abcdef»',
    'git config --global user.password «hunter2»',
    `root:«$6$salt$${'Ab1./'.repeat(17)}»:19000:0:::`,
    `bob:«$2y$10$${'Ab1./'.repeat(10)}»`,
    `POST https://«discord.com/api/webhooks/123456789012345678/${'Ab1-'.repeat(16)}» 404`,
    `GET /bot123456789«:AA${'Ab1'.repeat(11)}»/getMe`,
    '비밀번호: «hunter2» 입니다',
  ];
  for (const marked of cases) {
    it(`destroys ${JSON.stringify(marked)}`, () => {
      const redacted = redactor.redact(marked.replace(/[«»]/g, ''));
      expect(redacted.replace(/\[REDACTED:\w+\]/g, '«»')).to.equal(marked.replace(/«[^»]*»?/g, '«»'));
      expect(redactor.redact(redacted), 'a second time').to.equal(redacted);
    });
  }

  describe('PEM blocks', () => {
    const pem = generateKeyPairSync('rsa', { modulusLength: 1024 }).privateKey.export({ type: 'pkcs8', format: 'pem' });
    const lines = pem.trim().split('\n');
    const forms = {
      whole: lines.join('\n'),
      'with no end': lines.slice(0, 6).join('\n'),
      'cut in a line': lines.join('\n').slice(0, 200),
      'with no start': lines.slice(4).join('\n'),
      'with CRLF': lines.join('\r\n'),
      'behind timestamps': lines.map((line) => `2026-03-01T09:15:00Z ${line}`).join('\n'),
      'inside JSON': JSON.stringify({ pem }),
      'inside JSON, cut off': JSON.stringify({ pem }).slice(0, 300),
      'on one line': lines.join(' '),
    };
    for (const [form, text] of Object.entries(forms)) {
      it(`destroys one ${form}, and keeps the lines around it`, () => {
        const input = `before\n${text}\nKilled\nerror: bad key`;
        const redacted = redactor.redact(input);
        for (const line of lines.slice(1, -1)) expect(redacted).not.to.include(line.slice(0, 8));
        expect(redacted).to.match(/^before\n.*\[REDACTED:pem\].*\nKilled\nerror: bad key$/s);
        expect(redacted.split('\n')).to.have.length(input.split('\n').length);
      });
    }
  });

  it('destroys the exact values of configured secrets, and of secret variables', () => {
    const home = scratchHome({ MY_KEY: 'from the env', DEPLOY_TOKEN: 'abc123def456' });
    home.writeConfig(`
      llm.providers.a = { api_key = "plain/words here", headers = { Accept = "application/json" } }
      llm.providers.b.api_key = "env:MY_KEY"
      llm.providers.c.api_key = "ollama"`);
    const text = 'plain/words here, plain%2Fwords%20here, from the env, abc123def456, ollama, application/json';
    expect(scratchEngine(home).redactor.redact(text)).to.equal(
      `${'[REDACTED:configured_secret], '.repeat(4)}ollama, application/json`,
    );
  });

  it("applies the user's patterns, and names one that is not valid", () => {
    const home = scratchHome();
    home.writeConfig(`redact.patterns = ['ACME-\\d+', '(a+)+$']`);
    expect(scratchEngine(home).redactor.redact(`id ACME-12\n${'a'.repeat(50)}!`)).to.match(
      /^id \[REDACTED:custom\]\na+!$/,
    );
    home.writeConfig(`redact.patterns = ['(']`);
    expect(() => scratchEngine(home).redactor.redact('x')).to.throw('pattern 1 of redact.patterns');
  });

  it('is off only for AIC_REDACT=off', () => {
    const redact = (value) => scratchEngine(scratchHome({ AIC_REDACT: value })).redactor.redact('\x1b[1mpassword=abc');
    expect(redact('off')).to.equal('password=abc');
    for (const value of ['', '0', '1']) expect(redact(value)).to.equal('password=[REDACTED:password]');
  });

  it('redacts inside JSON values', () => {
    expect(redactor.redactJson({ n: 1, args: ['password=abc'], nested: { api_key: 'abc' } })).to.deep.equal({
      n: 1,
      args: ['password=[REDACTED:password]'],
      nested: { api_key: '[REDACTED:secret]' },
    });
  });
});
