import { scratchEngine } from '@aic/test-kit/scratch-engine';
import { expect } from 'chai';

const EVIDENCE = String.raw`
listen 127.0.0.1:8080, 0.0.0.0:80, [::1]:443, :::3000 and ::ffff:127.0.0.1, netmask 255.255.255.0
version 10.0.1.2, v1.2.3.4, numpy==1.26.4.1, libfoo-1.2.3.4.jar, Chrome/120.0.0.0, 5.15.0.91-generic
rails (7.0.4.3), OID 1.3.6.1.4.1.311, libssl.so.1.0.2.1, typescript@5.4.2, 300.1.2.3
commit 9f2c4e01ab37d6559f2c4e01ab37d6559f2c4e01 sha256:9f2c4e01ab37d6559f2c4e01ab37d6559f2c4e01ab37d6559f2c4e01ab37d655
123e4567-e89b-12d3-a456-426614174000 and 41111111-1111-1111-1111-111111111111
getty@tty1.service, user@1000.service, logo@2x.png, git@github.com:a/b.git, aes128-gcm@openssh.com
std::vector<a::b>, Token::new, ::error::failed, 12:30:45, 02:42:ac:11:00:02, ab:cd:ef:01:23:45:67:89
2026-03-01 09:15:00 +0900, 1772356500123, 1772356500123456, 4111111111111112, 0.4111111111111111
/home/runner/work/MyApp/MyApp/src/components/Button2/IndexViewer
cat: /etc/passwd: Permission denied
passwd: Authentication token manipulation error
SyntaxError: Unexpected token: punc (})
TokenExpiredError: jwt expired
ExpiredToken: The security token included in the request is expired
Access denied for user 'app'@'localhost' (using password: YES)
FATAL: password authentication failed for user "app"
./run.sh: line 3: API_TOKEN: unbound variable
error: --password is required, or use --password-stdin, or --token <token>
--- PASS: TestToken1 (0.00s)
pass: 12, max_tokens=4096, token_count: 5, PWD=/srv/app2, OLDPWD=/srv/app1, key=value1
PASSWORD_FILE=/run/secrets/db1 secretName: db-1 PasswordAuthentication=no SSH_AUTH_SOCK=/tmp/ssh-X1/agent.2
GOOGLE_APPLICATION_CREDENTIALS=/etc/app/sa.json
PASSWORD=$DB_PASSWORD TOKEN=*** api_key = "env:MY_KEY" PASSWORD= next
function login(password: string, token?: string) {
const token = getToken(); const apiKey = process.env.API_KEY; if (password == other) {}
"jsonwebtoken": "^9.0.0", src/auth/token.ts:12:5: error
task-runner-with-a-long-name1, disk-usage-monitor-service-01, npm_config_cache=/tmp/x
http://localhost:3000/users/@me and docker run -p 8080:80 mysql, mkdir -p build
fields = ['password', 'email'], ['token', 'oauth2_token'], t("password", "Password"), get("API_TOKEN", "")
    'CURLOPT_PASSWORD', 'CURLOPT_SSL_OPTIONS', and the config token retrieval
db-password   Opaque   1   5d21h
registry-secret   kubernetes.io/dockerconfigjson   1   12d
auth    v1.12.0
token_ttl    768h0m
The password is incorrect. Your password is expired, and the password is sha256-hashed somewhere
cat token | base64 -d, echo $TOKEN | docker login --password-stdin, vault login -method=oidc role=dev
aic config set llm.providers.a.api_key env:OPENAI_API_KEY && git config --get user.password
kubectl create configmap app --from-literal=mode=fast; awk '{print $1$2}'; gzip -9 big.log; unzip a.zip -d out
repository does not exist or may require authorization: server message: insufficient_scope
map[key:[a1b2c3d4] tokens:[5]], session_id=77cd5563baf8145f, HEX_PAT=a1b2c3d4, private key: /etc/ssl/site2.key
Invalid API key: authentication-failed, curl -b cookies.txt, ~ key_name = "a" -> "b"
Authorization: required, cookie: not found
`;

describe('evidence survives redaction', () => {
  const { redactor } = scratchEngine();
  for (const line of EVIDENCE.trim().split('\n')) it(line, () => expect(redactor.redact(line)).to.equal(line));
});
