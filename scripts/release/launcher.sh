#!/bin/sh
# bin/aic, bin/aic-session and bin/aicd of a standalone release: each runs its script with the Node beside it.
self=$0
case $self in */*) ;; *) self=./$self ;; esac
while [ -h "$self" ]; do
  target=$(readlink "$self")
  case $target in /*) self=$target ;; *) self=${self%/*}/$target ;; esac
done
exec "${self%/*}/node" "$self.cjs" "$@"
