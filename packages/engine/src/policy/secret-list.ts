/** Below any user's home. */
export const HOME_SECRETS = `
  .ssh .aws .gnupg .kube .docker .azure .oci .aliyun .boto .s3cfg .gsutil .minikube .talos .pulumi/credentials.json
  .config/aic .local/state/aic .cache/aic .aic .config/gcloud .config/gh .config/hub .config/glab-cli .config/doctl
  .config/hcloud .config/rclone .config/op .config/sops .config/helm .config/argocd .config/git/credentials
  .config/containers/auth.json .config/github-copilot .config/google-chrome .config/chromium .mozilla .pki
  .git-credentials .netrc .npmrc .yarnrc.yml .pypirc .pgpass .my.cnf .mylogin.cnf .vault-token .terraformrc .terraform.d
  .cargo/credentials .cargo/credentials.toml .gem/credentials .m2/settings.xml .gradle/gradle.properties
  .composer/auth.json .config/composer/auth.json .password-store .local/share/keyrings .Xauthority .claude.json
  .claude/.credentials.json .codex/auth.json .cache/huggingface/token Library/Keychains Library/Cookies
  .history .bash_history .zsh_history .zhistory .sh_history .ash_history .zsh_sessions .bash_sessions
  .local/share/fish/fish_history .local/share/atuin .python_history .node_repl_history .psql_history .mysql_history
  .sqlite_history .rediscli_history .viminfo`;

export const SYSTEM_SECRETS = `
  /etc/shadow /etc/shadow- /etc/gshadow /etc/gshadow- /etc/master.passwd /etc/security/opasswd /etc/sudoers
  /etc/sudoers.d /etc/ssl/private /etc/pki/tls/private /etc/letsencrypt/archive /etc/letsencrypt/keys
  /etc/letsencrypt/accounts /etc/ssh/ssh_host_rsa_key /etc/ssh/ssh_host_dsa_key /etc/ssh/ssh_host_ecdsa_key
  /etc/ssh/ssh_host_ed25519_key /etc/krb5.keytab /etc/wireguard /etc/ipsec.secrets /etc/ppp/chap-secrets
  /etc/ppp/pap-secrets /etc/NetworkManager/system-connections /etc/wpa_supplicant /etc/mysql/debian.cnf
  /etc/apt/auth.conf /etc/apt/auth.conf.d /etc/credstore /etc/credstore.encrypted /etc/kubernetes/pki
  /etc/kubernetes/admin.conf /etc/kubernetes/super-admin.conf /etc/kubernetes/kubelet.conf
  /etc/kubernetes/scheduler.conf /etc/kubernetes/controller-manager.conf /etc/rancher/k3s/k3s.yaml
  /etc/rancher/rke2/rke2.yaml /var/lib/rancher/k3s/server /var/lib/kubelet/pki /var/lib/etcd /var/backups/shadow.bak
  /var/backups/gshadow.bak /run/secrets /var/run/secrets /run/credentials /var/db/dslocal /Library/Keychains`;

/** The name of a file or a folder, wherever it is. */
export const SECRET_NAME = new RegExp(
  [
    String.raw`\.(?:pem|key|p12|pfx|jks|keystore|keytab|kdbx|ppk|env|tfstate|kubeconfig)(?:\.(?:bak|backup|old|orig|gz)|~)?$`,
    String.raw`^\.env`,
    // Source files such as id_generator.py are not keys.
    String.raw`^id_(?!.*\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|php|[ch]|cpp|cs|sql|md)$)`,
    String.raw`^\.(?:ssh|aws|gnupg|kube|git-credentials|netrc|npmrc|pypirc|pgpass|my\.cnf|htpasswd|vault-token)$`,
    String.raw`^\.\w+_history$`,
    String.raw`^ssh_host_\w+_key$`,
    String.raw`^(?:kubeconfig|credentials\.(?:json|toml|ya?ml)|secrets?\.(?:json|toml|ya?ml))$`,
  ].join('|'),
  'i',
);

/** Places that no list could hold. */
export const SECRET_PLACE = new RegExp(
  [
    // A process's environment and memory, and the kernel's.
    String.raw`^/proc/(?:[^/]+/(?:task/[^/]+/)?(?:environ|mem)|kcore|vmcore)$`,
    // A raw disk holds every file.
    String.raw`^/dev/(?:k?mem|port|root|(?:sd|vd|xvd|hd)[a-z]+\d*|(?:nvme|mmcblk|dm-|md|loop|r?disk)\d.*|mapper/.+)$`,
    // What containers are handed.
    String.raw`/kubernetes\.io~(?:secret|projected)(?:/|$)|^/var/lib/docker/containers/[^/]+/config\.v2\.json$`,
    String.raw`^/run/user/\d+/(?:keyring|gnupg|containers/auth\.json)(?:/|$)`,
  ].join('|'),
);
