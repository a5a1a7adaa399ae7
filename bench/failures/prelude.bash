# Run inside each case's namespaces, before its setup.
set -e
ip link set lo up
# No socket of the machine's own services is left in reach.
mount -t tmpfs tmpfs /run

# put FILE TEXT: writes a file, with backslash escapes in TEXT.
put() { mkdir -p "$(dirname "$1")" && printf '%b\n' "$2" >"$1"; }
script() { put "$1" "#!/bin/bash\n$2" && chmod +x "$1"; }
until_listening() { until ss -Hltn "sport = :$1" | grep -q .; do sleep 0.05; done; }
serve() { node -e "require('http').createServer((_, r) => r.end('served')).listen($1, '${2:-127.0.0.1}')" & until_listening "$1"; }

identity() { git config --global user.name Kim && git config --global user.email kim@example.com; }
commit() { put "$1" "$2" && git add "$1" && git commit -qm "Write $1"; }
repository() { identity && git init -qb main . && commit notes.txt one; }
# A clone of ../origin.git, and a colleague's in ../other.
clone() {
  repository && git clone -q --bare . ../origin.git && git remote add origin ../origin.git
  git push -qu origin main && git clone -q ../origin.git ../other
}
colleague_pushes() { (cd ../other && commit "$1" theirs && git push -q); }
