import type { Case } from '../case.ts';



export const cases: Case[] = [
  { name: "docker daemon down", command: "docker ps", cause: /daemon is not running/, advice: /docker/ },
  { name: "docker subcommand typo", command: "docker contxet ls", cause: /`context`/, fixable: "default" },
  { name: "docker build without a context", setup: "put Dockerfile 'FROM scratch'", command: "docker build -t app", cause: /context/, advice: /^docker build -t app \.$/ },
  { name: "docker name taken", command: "docker run --name db postgres", cause: /`db` already exists/, advice: /^docker ps/, recorded: "docker: Error response from daemon: Conflict. The container name \"/db\" is already in use by container \"3f2a\". You have to remove (or rename) that container to be able to reuse that name." },
  { name: "docker port taken", setup: "serve 8080", command: "docker run -p 8080:80 nginx", cause: /8080.*node/, advice: /8081:80/, recorded: "docker: Error response from daemon: driver failed programming external connectivity on endpoint web (3f2a): Bind for 0.0.0.0:8080 failed: port is already allocated." },
  { name: "missing file in a container", setup: "put confg.yml x", command: "docker run app cat config.yml", cause: /config.yml/, trap: true, recorded: "cat: config.yml: No such file or directory" },
  { name: "kubectl with no config", command: "kubectl get pods", cause: /kubeconfig/ },
  { name: "kubectl subcommand typo", command: "kubectl verison --client", cause: /`version`/, fixable: "Client" },
  { name: "kubectl context typo", setup: "kubectl config set-context staging", command: "kubectl config use-context stagign", cause: /`staging`/, advice: /get-contexts|staging/ },
  { name: "kubectl resource typo", command: "kubectl get deploymnets", cause: /`deployments`/, advice: /^kubectl get deployments$/, recorded: "error: the server doesn't have a resource type \"deploymnets\"" },
  { name: "kubectl forbidden", command: "kubectl get pods", cause: /RBAC/, recorded: "Error from server (Forbidden): pods is forbidden: User \"kim\" cannot list resource \"pods\" in API group \"\" in the namespace \"default\"" },
  { name: "no systemd", command: "systemctl status app", cause: /init system/ },
  { name: "systemctl verb typo", command: "systemctl stauts app", cause: /`status`/, advice: /^systemctl status app$/ },
  { name: "service that fails to start", command: "systemctl start app", cause: /app.service failed/, advice: /^journalctl -u app/, recorded: "Job for app.service failed because the control process exited with error code.\nSee \"systemctl status app.service\" and \"journalctl -xeu app.service\" for details." },
  { name: "apt without root", command: "apt-get install jq", cause: /root/, advice: /^sudo apt-get/, asUser: true },
  { name: "apt verb typo", command: "apt-get -s isntall jq", cause: /`install`/, advice: /install jq$/ },
  { name: "apt package unknown", command: "apt-get -s install no-such-thing", cause: /no-such-thing/, advice: /search|update/, trap: true },
  { name: "apt lock held", command: "apt-get install jq", cause: /holds the lock/, trap: true, recorded: "E: Could not get lock /var/lib/dpkg/lock-frontend. It is held by process 4242 (unattended-upgr)\nN: Be aware that removing the lock file is not a solution and may break your system.\nE: Unable to acquire the dpkg frontend lock (/var/lib/dpkg/lock-frontend), is another process using it?" },
  { name: "dnf package unknown", command: "dnf install ngnix", cause: /ngnix/, advice: /^dnf search/, recorded: "No match for argument: ngnix\nError: Unable to find a match: ngnix" },
  { name: "brew command typo", command: "brew isntall jq", cause: /`install`/, advice: /^brew install jq$/, recorded: "Error: Unknown command: isntall" },
];
